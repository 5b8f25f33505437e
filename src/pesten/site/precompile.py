"""Runs inside Pyodide: finds out which modules the game imports, and packs them as bytecode.

The same source always gives the same bytes, so that an update fetches only what has changed.
"""

import ast
import marshal
import pickle
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType
from typing import Any
from zipfile import ZipFile, ZipInfo

SOURCE, PACKED = Path("/build/source"), Path("/build/packed")
ENTRIES = ("pesten.offline.warm_up", "pesten.offline.routes")
# What Python and the libraries import only at the moment that they need it.
LATE = ("importlib.readers", "importlib.resources._adapters", "difflib", "_pylong", "msgspec._utils")
# The worker unpacks msgspec and the packages, which find their files by path. It imports the rest as it is.
OWN_ARCHIVE = ("pesten", "msgspec", "chardet")
DATA = (".toml", ".json", ".bin", ".so")
# The game asks Babel for plurals, lists and numbers. Its names of countries, dates and units stay behind.
OF_BABEL = (
    *("parent_exceptions", "plural_form", "list_patterns"),
    *("decimal_formats", "number_symbols", "numbering_systems", "default_numbering_system"),
)
UNCHECKED = b"\x01\0\0\0" + bytes(8)  # the header of bytecode that has no source beside it


def import_all() -> None:
    import encodings

    for name in (*ENTRIES, *LATE):
        import_module(name)
    for _, name, _ in iter_modules(encodings.__path__):
        if name not in ("mbcs", "oem", "_win_cp_codecs"):  # those of Windows
            import_module(f"encodings.{name}")
    seen: set[str] = set()
    while ours := {name for name in sys.modules if name.startswith("pesten.")} - seen:
        seen |= ours
        for name in ours:
            for late in imported_in_functions(source_of(sys.modules[name])):
                import_module(late)


def imported_in_functions(source: bytes) -> Iterator[str]:
    for function in ast.walk(ast.parse(source)) if b"    import " in source or b"    from " in source else ():
        if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef):
            for node in ast.walk(function):
                if isinstance(node, ast.Import):
                    yield from (alias.name for alias in node.names)
                elif isinstance(node, ast.ImportFrom) and node.module:
                    yield node.module


def source_of(module: ModuleType) -> bytes:
    loader: Any = module.__loader__
    return bytes(loader.get_data(module.__file__))


def bytecode() -> Iterator[tuple[str, bytes]]:
    for _, module in sorted(sys.modules.items()):
        spec = getattr(module, "__spec__", None)
        if spec is not None and str(spec.origin).endswith(".py"):
            path = spec.name.replace(".", "/") + (
                "/__init__.py" if spec.submodule_search_locations else ".py"
            )
            # Pyodide reads its own docstrings. Elsewhere they are only bytes to fetch.
            code = compile(source_of(module), path, "exec", optimize=0 if "pyodide" in path else 2)
            yield path + "c", MAGIC_NUMBER + UNCHECKED + marshal.dumps(code)


def data() -> Iterator[tuple[str, bytes]]:
    from babel import localedata

    from pesten.language.catalogue import LANGUAGES, Words

    for lang in LANGUAGES:
        Words(lang).join("ab")  # which makes Babel load this locale and those that it builds on
    for path in ("babel/global.dat", *(f"babel/locale-data/{name}.dat" for name in localedata._cache)):
        whole = pickle.loads((SOURCE / path).read_bytes())
        yield path, pickle.dumps({key: whole[key] for key in OF_BABEL if key in whole})
    for file in SOURCE.rglob("*"):
        if file.suffix in DATA:
            yield file.relative_to(SOURCE).as_posix(), file.read_bytes()


def archive_for(path: str) -> str:
    package = path.partition("/")[0].removesuffix(".pyc")
    if package in OWN_ARCHIVE:
        return package
    return "packages" if (SOURCE / package).is_dir() else "stdlib"


def main() -> None:
    sys.path.insert(0, str(SOURCE))
    import_all()
    files = dict(data()) | dict(bytecode())
    PACKED.mkdir()
    for name in set(map(archive_for, files)):
        # Not compressed: the whole archive is, which is smaller, and quicker to import from.
        with ZipFile(PACKED / f"{name}.zip", "w") as archive:
            for path in sorted(files):
                if archive_for(path) == name:
                    archive.writestr(ZipInfo(path), files[path])


if __name__ == "__main__":
    main()
