"""Sets up a virtual environment from a lock in requirements/, and does nothing when it is up to date.

`environment.py run` makes .venv-run, and `environment.py check` makes .venv, which has the test tools
too. Both get an editable Pesten. It needs nothing but the standard library.
"""

import hashlib
import shutil
import subprocess
import sys
import sysconfig
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from locks import locked

ROOT = Path(__file__).resolve().parent.parent
PIP_ZIPAPP = "https://bootstrap.pypa.io/pip/pip.pyz"
PYTHON_KIND = EXTENSION_SUFFIXES[0]  # names the version and the processor


def fingerprint(file: Path) -> str:
    # The path counts too: a moved checkout has scripts that point at the old place.
    return hashlib.sha256(bytes(file) + file.read_bytes()).hexdigest()


def stamped(stamp: Path, wanted: str) -> bool:
    return stamp.exists() and stamp.read_text() == wanted


def place_in(folder: Path, name: str) -> Path:
    return Path(sysconfig.get_path(name, "venv", {"base": str(folder)}))


def program_in(folder: Path, name: str) -> Path:
    return place_in(folder, "scripts") / (f"{name}.exe" if sys.platform == "win32" else name)


def succeeds(*command: str | Path) -> bool:
    # Standard input and output belong to the game, which may be in a pipe.
    return subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode == 0


def add_pip(folder: Path) -> None:
    """Unpacks it, where ensurepip takes seconds. Debian and Ubuntu may have no pip to unpack."""
    import urllib.request

    bundled = Path(sysconfig.get_path("stdlib"), "ensurepip", "_bundled")
    shared = Path(sysconfig.get_config_var("WHEEL_PKG_DIR") or bundled)
    wheels = [*bundled.glob("pip-*.whl"), *shared.glob("pip-*.whl")]
    archive = wheels[0] if wheels else urllib.request.urlretrieve(PIP_ZIPAPP, folder / "pip.pyz")[0]
    shutil.unpack_archive(archive, place_in(folder, "purelib"), "zip")


def pip_install(folder: Path, *what: str | Path) -> bool:
    options = ["--quiet", "--disable-pip-version-check", "--no-compile"]
    return succeeds(program_in(folder, "python"), "-P", "-m", "pip", "install", *options, *what)


def install(folder: Path, *what: str | Path) -> None:
    """With uv if that works. It does not know of a mirror or a proxy that is set up for pip."""
    uv = shutil.which("uv") or shutil.which(program_in(folder, "uv"))
    if uv and succeeds(uv, "pip", "install", "--quiet", "--python", program_in(folder, "python"), *what):
        return
    if not pip_install(folder, *what):
        raise OSError("the installer failed")


def create(folder: Path, lock: Path) -> None:
    import venv

    print("Pesten wordt eenmalig klaargezet; dat duurt even.", file=sys.stderr)
    print(f"Installing what Pesten needs in {folder.name}; this happens once.", file=sys.stderr)
    (folder / "lock.stamp").unlink(missing_ok=True)  # first, since clearing can be cut short
    venv.create(folder, clear=True, symlinks=sys.platform != "win32")
    add_pip(folder)
    if not shutil.which("uv"):
        # Fetching uv and letting it install takes less than half of pip's time.
        pip_install(folder, "--only-binary=:all:", "--requirement", lock.with_name("installer.txt"))
    install(folder, "--require-hashes", "--requirement", lock)


def update(folder: Path, purpose: str) -> None:
    lock = ROOT / "requirements" / f"{purpose}.txt"
    # The game's compiled engine is kept by the kind of this Python, so its environment follows that too.
    wanted = fingerprint(lock) + (PYTHON_KIND if purpose == "run" else "")
    if not (program_in(folder, "python").exists() and stamped(folder / "lock.stamp", wanted)):
        create(folder, lock)
        (folder / "lock.stamp").write_text(wanted)

    wanted = fingerprint(ROOT / "pyproject.toml")
    if not stamped(folder / "pesten.stamp", wanted):
        install(folder, "--no-deps", "--no-build-isolation", "--editable", ROOT)
        (folder / "pesten.stamp").write_text(wanted)


def prepare(purpose: str) -> Path:
    """The environment's Python."""
    folder = ROOT / (".venv" if purpose == "check" else ".venv-run")
    try:
        # Two first runs at once would install over each other.
        with locked(ROOT / "build" / f"{purpose}.lock", wait=True):
            update(folder, purpose)
    except (OSError, ValueError) as error:
        sys.exit(
            f"Could not set up {folder}: {error}\n"
            "Klaarzetten vraagt internet, en een map waarin je mag schrijven. Start daarna opnieuw.\n"
            "Setting up takes the internet, and a folder that you may write in. Then start again."
        )
    return program_in(folder, "python")


if __name__ == "__main__":
    prepare(sys.argv[1])
