"""Sets up a virtual environment from a lock in requirements/, and does nothing when it is up to date.

`environment.py run` makes .venv-run, with Pesten installed and compiled. `environment.py check` makes
.venv, with the test tools and an editable Pesten. It needs nothing but the standard library.
"""

import fcntl
import hashlib
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PIP_ZIPAPP = "https://bootstrap.pypa.io/pip/pip.pyz"


def fingerprint(*files: Path) -> str:
    # Paths count too: a moved checkout has scripts that point at the old place.
    return hashlib.sha256(b"".join(bytes(file) + file.read_bytes() for file in files)).hexdigest()


def sources() -> list[Path]:
    found = [*(ROOT / "src").rglob("*"), *(ROOT / "scripts").iterdir()]
    return sorted(path for path in found if path.is_file() and "__pycache__" not in path.parts)


def stamped(stamp: Path, wanted: str) -> bool:
    return stamp.exists() and stamp.read_text() == wanted


def install(folder: Path, *what: str | Path) -> None:
    """Debian and Ubuntu ship Python without ensurepip, so there is more than one way to an installer."""
    import importlib.util
    import shutil
    import subprocess
    import urllib.request

    python = folder / "bin" / "python"
    pip = ["install", "--quiet", "--disable-pip-version-check"]
    try:
        if uv := shutil.which("uv"):
            command = [uv, "pip", "install", "--quiet", "--python", python, "--reinstall-package", "pesten"]
        elif importlib.util.find_spec("ensurepip"):
            subprocess.run([python, "-m", "ensurepip"], check=True, stdout=subprocess.DEVNULL)
            command = [python, "-m", "pip", *pip]
        else:
            urllib.request.urlretrieve(PIP_ZIPAPP, folder / "pip.pyz")
            command = [python, folder / "pip.pyz", *pip]
        # Standard input and output belong to the game, which may be in a pipe.
        subprocess.run([*command, *what], check=True, stdin=subprocess.DEVNULL, stdout=sys.stderr)
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"Could not set up {folder}: {error}")


def prepare(purpose: str) -> None:
    editable = purpose == "check"
    folder, lock = ROOT / (".venv" if editable else ".venv-run"), ROOT / "requirements" / f"{purpose}.txt"

    wanted = fingerprint(lock)
    if not ((folder / "bin" / "python").exists() and stamped(folder / "lock.stamp", wanted)):
        import venv

        print(f"Installing what Pesten needs in {folder.name}; this happens once.", file=sys.stderr)
        venv.create(folder, clear=True, symlinks=True)
        install(folder, "--require-hashes", "--requirement", lock)
        (folder / "lock.stamp").write_text(wanted)

    wanted = fingerprint(ROOT / "pyproject.toml", *([] if editable else sources()))
    if not stamped(folder / "pesten.stamp", wanted):
        if not editable:
            print("Building Pesten; with a C compiler this takes a minute or two.", file=sys.stderr)
        install(folder, "--no-deps", "--no-build-isolation", *(["--editable"] if editable else []), ROOT)
        (folder / "pesten.stamp").write_text(wanted)


if __name__ == "__main__":
    with Path(__file__).open() as this_script:
        fcntl.flock(this_script, fcntl.LOCK_EX)  # two first runs at once would install over each other
        prepare(sys.argv[1])
