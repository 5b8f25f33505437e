"""The compiled copy of the package that ./run uses. As a script, it builds one at low priority.

A copy is named after all that went into it, and gets that name only when it is whole. So one that is
stale or half built is never found, and none changes under a game that runs from it.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from environment import PYTHON_KIND, ROOT
from locks import is_in_use, locked

COPIES = ROOT / "build" / "compiled"
IN_USE = "in-use.lock"
_LEVEL = os.environ.get("PESTEN_OPTIMISE", "3")
_RECIPE = ("requirements/run.txt", "scripts/compile.py", "scripts/compiled_modules.txt")


def current_copy() -> Path:
    """Where the copy of the source as it is now belongs, whether or not it was built."""
    digest = hashlib.sha256(f"{PYTHON_KIND} {_LEVEL}".encode())
    for path in sorted([*(ROOT / "src").rglob("[!.]*"), *(ROOT / name for name in _RECIPE)]):
        if "__pycache__" not in path.parts and path.is_file():
            digest.update(bytes(path.relative_to(ROOT)) + hashlib.sha256(path.read_bytes()).digest())
    return COPIES / digest.hexdigest()[:16]


def failure_log(copy: Path) -> Path:
    return copy.with_suffix(".log")


def build_in_background(python: Path) -> None:
    """Apart from the terminal, so that it outlives Ctrl-C and a closed window, and keeps no pipe open."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.IDLE_PRIORITY_CLASS
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    subprocess.Popen([python, __file__], start_new_session=True, creationflags=flags, **streams)


def build(python: Path, wait: bool) -> None:
    """Leaves the copy, or else the log of a failure. Leaves neither if it is stopped."""
    with locked(ROOT / "build" / "compile.lock", wait) as had:
        copy = current_copy()
        if not had or copy.exists():
            return
        COPIES.mkdir(exist_ok=True)
        _remove_unused()
        draft = Path(tempfile.mkdtemp(prefix="draft-", dir=COPIES))
        log = draft / "compile.log"
        worked = _compile(python, draft, log)
        if current_copy() == copy:  # or else the source was edited meanwhile
            if worked:
                draft.chmod(COPIES.stat().st_mode)  # a temporary folder is for its owner only
                draft.rename(copy)
            else:
                log.rename(failure_log(copy))
        shutil.rmtree(draft, ignore_errors=True)


def _compile(python: Path, folder: Path, log: Path) -> bool:
    steps = (
        [python, ROOT / "scripts" / "compile.py", folder, f"--optimise={_LEVEL}"],
        [python, "-m", "pesten", "--version"],  # a copy that cannot start would break every ./run
    )
    with log.open("wb") as output:
        return not any(subprocess.call(step, cwd=folder, stdout=output, stderr=output) for step in steps)


def _remove_unused() -> None:
    for path in COPIES.iterdir():
        if not path.is_dir():
            path.unlink()
        elif not is_in_use(path / IN_USE):
            # Renamed first, so that what may be left of it does not pass for a copy.
            with suppress(OSError):
                shutil.rmtree(path.rename(path.with_suffix(".old")))


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(19)
        with suppress(OSError):  # Linux may share out the processor by session first
            Path("/proc/self/autogroup").write_text("19")
    build(Path(sys.executable), wait=False)
