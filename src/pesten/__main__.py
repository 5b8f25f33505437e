from pesten.cli import main

main()
