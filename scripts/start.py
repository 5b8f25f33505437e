"""What ./run, run.cmd and Pesten.command do: set up, and run Pesten without waiting for the compiler.

PESTEN_BUILD=interpreted neither builds nor uses a compiled engine. PESTEN_BUILD=compiled waits for one,
and makes a failure fatal.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

import compiled_copy
from compile import missing_tool
from environment import ROOT, prepare
from locks import mark_in_use


def tell(news: str) -> None:
    if sys.stderr.isatty():
        print(news, file=sys.stderr)


def package_folder(python: Path, wanted: str) -> Path:
    if wanted == "interpreted":
        return ROOT / "src"
    copy = compiled_copy.current_copy()
    log = compiled_copy.failure_log(copy)
    if wanted == "compiled" and not copy.exists():
        tell("Compiling the engine; this takes a few minutes.")
        compiled_copy.build(python, wait=True)
        if not copy.exists():
            cause = log.read_text(errors="replace") if log.exists() else "The source changed meanwhile."
            sys.exit(f"The engine could not be compiled. {cause.strip()}")

    if copy.exists():
        mark_in_use(copy / compiled_copy.IN_USE)
        return copy
    if log.exists():
        tell(f"The engine runs as plain Python, since compiling failed. To try again, delete {log}")
    elif not missing_tool():
        tell("A faster engine is being compiled in the background, for a later start.")
        compiled_copy.build_in_background(python)
    return ROOT / "src"


def main() -> None:
    wanted = os.environ.get("PESTEN_BUILD", "")
    if wanted not in ("", "compiled", "interpreted"):
        sys.exit(f"PESTEN_BUILD must be compiled or interpreted, not {wanted!r}")
    python = prepare("run")
    # In the environment, so that the processes that Pesten starts find the same package.
    folders = [os.environ.get("PYTHONPATH"), str(package_folder(python, wanted))]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, folders))

    command = [str(python), "-P", "-m", "pesten", *sys.argv[1:]]
    if sys.platform != "win32":
        os.execv(python, command)
    # Windows has no real exec. Ctrl-C reaches Pesten too, which decides when to stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
