"""Copies the package into a folder and compiles its hot modules there with mypyc.

    python scripts/compile.py FOLDER
    PYTHONPATH=FOLDER python -m pesten

The checkout itself is never compiled, since a stale extension would hide edits.
"""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent / "src" / "pesten"

LISTED = Path(__file__).with_name("compiled_modules.txt").read_text().splitlines()
HOT_MODULES = [line for line in LISTED if line and not line.startswith("#")]

# Only the compiled modules have to pass the type check, not all that the package's root can import.
BUILD = """
import sys
from mypyc.build import mypycify
from setuptools import setup

scratch, level, *modules = sys.argv[1:]
options = ["--follow-imports=silent", f"--cache-dir={scratch}/mypy"]
extensions = mypycify(
    options + modules, opt_level=level, debug_level="0", group_name="pesten.engine.native",
    target_dir=f"{scratch}/c",
)
if sys.platform != "win32":
    for extension in extensions:
        # Functions that are not exported can be called directly and inlined.
        extension.extra_compile_args = [*extension.extra_compile_args, "-fvisibility=hidden"]
setup(
    name="pesten",
    packages=[],
    ext_modules=extensions,
    script_args=["--quiet", "build_ext", "--build-lib=.", f"--build-temp={scratch}/objects"],
)
"""


def missing_tool() -> str | None:
    """What compiling needs and this computer lacks. mypyc would first work for half a minute."""
    if sys.platform == "win32":
        # setuptools asks this program where the compiler is.
        finder = Path(
            os.environ.get("PROGRAMFILES(X86)", ""), "Microsoft Visual Studio/Installer/vswhere.exe"
        )
        return None if finder.exists() or shutil.which("cl") else "The C compiler of Visual Studio"
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")[0]
    found = shutil.which(compiler)
    if found is None or _only_offers_to_install(found):
        return f"The C compiler {compiler}"
    return None if Path(sysconfig.get_path("include"), "Python.h").exists() else "Python.h"


def _only_offers_to_install(compiler: str) -> bool:
    """On a Mac without developer tools, the compilers in /usr/bin do that, in a window."""
    if sys.platform != "darwin" or not compiler.startswith("/usr/bin/"):
        return False
    return subprocess.run(["xcode-select", "-p"], capture_output=True).returncode != 0


def compile_into(folder: Path, level: str) -> int:
    """The exit status of the build."""
    if missing := missing_tool():
        print(f"{missing} was not found.", file=sys.stderr)
        return 1
    shutil.copytree(PACKAGE, folder / "pesten", ignore=shutil.ignore_patterns("__pycache__"))
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-c", BUILD, scratch, level, *HOT_MODULES]
        return subprocess.run(command, cwd=folder).returncode


def main() -> int:
    parser = argparse.ArgumentParser(description="Build a copy of the package with a compiled engine.")
    parser.add_argument("folder", type=Path, help="where the copy goes")
    parser.add_argument("--optimise", choices=list("0123"), default="3", help="the C compiler's level")
    options = parser.parse_args()
    folder = options.folder
    if (folder / "pesten").exists():
        parser.error(f"{folder / 'pesten'} exists already: remove it, or name another folder")
    return compile_into(folder, options.optimise)


if __name__ == "__main__":
    sys.exit(main())
