"""Whether this installation's engine was compiled with mypyc."""

from pesten.engine.turn import flow

COMPILED = not str(flow.__file__).endswith((".py", ".pyc"))
BUILD = "compiled" if COMPILED else "interpreted"
