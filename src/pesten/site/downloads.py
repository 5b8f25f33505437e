"""Python for the browser: pinned packages, fetched by npm and pip and kept in the data folder."""

import hashlib
import shutil
import subprocess
import sys
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from pesten.site import SiteError
from pesten.store.folder import data_folder

_TOOL_SECONDS = 600
_MOST_TOLD = 600  # characters of a tool's complaint


@dataclass(frozen=True)
class Pin:
    file: str
    sha256: str
    command: tuple[str, ...]  # which writes the file to its working folder


# The wheel is for this Pyodide's Python and platform, so the two pins move together.
PYODIDE = Pin(
    "pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    ("npm", "pack", "pyodide@314.0.8"),
)
MSGSPEC = Pin(
    "msgspec-0.23.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831",
    (
        *("pip", "download", "msgspec==0.23.0", "--no-deps", "--only-binary=:all:"),
        *("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"),
    ),
)
XZ = Pin(
    "xz-decompress-0.2.3.tgz",
    "b590b7ea774bd82e812d74c572d6c9fcd4abef4da752c974e8d335439f63e69c",
    ("npm", "pack", "xz-decompress@0.2.3"),
)


def fetched(pin: Pin) -> Path:
    kept = data_folder() / "runtime" / pin.file
    if not _is_whole(kept, pin):
        kept.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=kept.parent) as folder:
            run_tool(pin.command, Path(folder))
            if not _is_whole(Path(folder, pin.file), pin):
                raise SiteError("site.wrong-hash", name=pin.file)
            Path(folder, pin.file).replace(kept)
    return kept


def run_tool(command: tuple[str, ...], folder: Path) -> None:
    tool, *arguments = command
    if tool == "pip" and find_spec("pip"):
        program = [sys.executable, "-m", "pip"]
    elif found := shutil.which(tool) or shutil.which(f"{tool}3"):
        program = [found]
    else:
        raise SiteError("site.no-tool", name=tool)
    try:
        subprocess.run(
            [*program, *arguments],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_TOOL_SECONDS,
            check=True,
        )
    except subprocess.SubprocessError as error:
        said = (getattr(error, "stderr", None) or str(error).encode()).decode(errors="replace")
        raise SiteError("site.tool-failed", name=tool, cause=said.strip()[-_MOST_TOLD:]) from None


def _is_whole(path: Path, pin: Pin) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == pin.sha256
