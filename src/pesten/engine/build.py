"""Whether this installation's engine was compiled with mypyc."""

from pesten.engine import turns

COMPILED = not str(turns.__file__).endswith(".py")
BUILD = "compiled" if COMPILED else "interpreted"
