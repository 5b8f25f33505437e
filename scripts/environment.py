"""Makes .venv match a lock in requirements/, and does nothing when it already does.

Usage: environment.py run|check. It needs nothing but the standard library.
"""

import fcntl
import hashlib
import importlib.util
import shutil
import subprocess
import sys
import urllib.request
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
PIP_ZIPAPP = "https://bootstrap.pypa.io/pip/pip.pyz"


def call(*command: str | Path) -> None:
    # Standard input and output belong to the game, which may be in a pipe.
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL, stdout=sys.stderr)


def installer() -> list[str | Path]:
    """Debian and Ubuntu ship Python without ensurepip, so there is more than one way to a pip."""
    if uv := shutil.which("uv"):
        return [uv, "pip", "install", "--quiet", "--python", PYTHON]
    install = ["install", "--quiet", "--disable-pip-version-check"]
    if importlib.util.find_spec("ensurepip"):
        subprocess.run([PYTHON, "-m", "ensurepip"], check=True, stdout=subprocess.DEVNULL)
        return [PYTHON, "-m", "pip", *install]
    urllib.request.urlretrieve(PIP_ZIPAPP, VENV / "pip.pyz")
    return [PYTHON, VENV / "pip.pyz", *install]


def prepare(purpose: str) -> None:
    lock = ROOT / "requirements" / f"{purpose}.txt"
    # The folder counts too: a moved checkout has scripts that point at the old place.
    wanted = hashlib.sha256(lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT))
    stamp = VENV / f"{purpose}.stamp"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted.hexdigest():
        return
    print("Setting up .venv; this happens once.", file=sys.stderr)
    if stamp.exists() or not PYTHON.exists():
        venv.create(VENV, clear=True, symlinks=True)
    install = installer()
    call(*install, "--require-hashes", "--requirement", lock)
    call(*install, "--no-deps", "--editable", ROOT)
    stamp.write_text(wanted.hexdigest())


if __name__ == "__main__":
    with Path(__file__).open() as this_script:
        fcntl.flock(this_script, fcntl.LOCK_EX)  # two first runs at once would install over each other
        try:
            prepare(sys.argv[1])
        except (subprocess.CalledProcessError, OSError) as error:
            sys.exit(f"Could not set up {VENV}: {error}")
