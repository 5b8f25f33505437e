"""The files from which a browser starts Python: Pyodide, and the modules that the game needs, precompiled."""

import json
import lzma
import shutil
import tarfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from pesten.site.downloads import MSGSPEC, PYODIDE, XZ, fetched, run_tool

# Pure Python, so they are copied as they are installed here. msgspec is not, and comes from its wheel.
_PACKAGES = ("babel", "chardet", "confusable_homoglyphs", "mypy_extensions")
_LOCK = "pyodide-lock.json"
_OF_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", _LOCK)
_NATIVE = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd")
_HERE = Path(__file__).parent
_AS_MODULE = b"""const root = {};
(function () {
%s
}).call(root);
export const { XzReadableStream } = root["xz-decompress"];
"""
_PYODIDE_NOTICE = (
    "Pyodide is under the Mozilla Public License 2.0, and the Python in it under the Python Software\n"
    "Foundation License. Its source is at https://github.com/pyodide/pyodide.\n"
    "xz-decompress is under the MIT licence, and names its authors at the top of its script.\n"
)


@dataclass(frozen=True)
class Runtime:
    packed: dict[str, bytes]  # by name, each compressed with xz
    unpacker: bytes  # a module of JavaScript
    licences: str


def build_runtime() -> Runtime:
    pyodide, wheel, xz = map(fetched, (PYODIDE, MSGSPEC, XZ))
    with TemporaryDirectory() as scratch, ThreadPoolExecutor() as threads:
        folder = Path(scratch)
        for name, content in _members(pyodide, *_OF_PYODIDE, "python_stdlib.zip").items():
            (folder / name).write_bytes(content)
        # Pyodide's list of the packages that it could fetch. It is to fetch none.
        (folder / _LOCK).write_text(json.dumps(json.loads((folder / _LOCK).read_bytes()) | {"packages": {}}))
        packing = {name: threads.submit(_packed, folder / name) for name in _OF_PYODIDE}
        _precompile(folder, wheel)
        packing |= {
            path.name: threads.submit(_packed, path) for path in sorted((folder / "packed").iterdir())
        }
        packed = {name: job.result() for name, job in packing.items()}
    [script] = _members(xz, "dist/package/xz-decompress.js").values()
    return Runtime(packed, _AS_MODULE % script, _licences())


def _members(package: Path, *names: str) -> dict[str, bytes]:
    with tarfile.open(package) as archive:
        return {name: file.read() for name in names if (file := archive.extractfile(f"package/{name}"))}


def _packed(file: Path) -> bytes:
    unaligned = {"id": lzma.FILTER_LZMA2, "pb": 0}
    return lzma.compress(file.read_bytes(), check=lzma.CHECK_CRC32, filters=[unaligned])


def _precompile(folder: Path, wheel: Path) -> None:
    with ZipFile(wheel) as archive:
        archive.extractall(folder / "source")
    for name in (*_PACKAGES, "pesten"):
        _copy(name, folder / "source")
    # The lab's front imports its processes and charts, of which the fun check needs none.
    (folder / "source/pesten/lab/__init__.py").write_text("")
    for name in ("precompile.mjs", "precompile.py"):
        shutil.copy(_HERE / name, folder)
    run_tool(("node", "precompile.mjs"), folder)


def _copy(name: str, folder: Path) -> None:
    spec = find_spec(name)
    assert spec is not None
    assert spec.origin is not None
    if spec.submodule_search_locations:
        shutil.copytree(Path(spec.origin).parent, folder / name, ignore=_NATIVE)
    else:
        shutil.copy(spec.origin, folder)


def _licences() -> str:
    texts = [_PYODIDE_NOTICE]
    for name in ("pesten", "msgspec", *_PACKAGES):
        found = [file for file in distribution(name).files or () if file.name.startswith("LICENSE")]
        texts += [f"{name}\n\n{file.read_text('utf-8')}" for file in found]
    return "\n\n========\n\n".join(texts)
