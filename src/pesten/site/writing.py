"""The site's files. Those in a folder have a hash in their path, so two editions never mix."""

import base64
import hashlib
import json
import shutil
from pathlib import Path

from pesten.language.catalogue import LANGUAGES, Words, topic
from pesten.server.http import offline, pages
from pesten.server.http import site as client
from pesten.site import SiteError
from pesten.site.runtime import Runtime

_SERVICE_WORKER = "offline/service-worker.js"
_PAGES = {"index.html": ("app.js", pages.STYLES), "rules.html": ("editor/page.js", ())}
_LATE_SCRIPTS = ("offline/backend.js",)  # which every page imports once it knows that it has no server
_HEAD = f"""<meta http-equiv="Content-Security-Policy" content="{offline.POLICY}">
<link rel="manifest" href="{offline.MANIFEST}">"""
_FOR_OTHERS = ("preview.png", "licences.txt")  # the game itself never asks for these


def check_folder(folder: Path) -> None:
    """It may hold anything else, such as a CNAME, but nothing of someone else's is overwritten."""
    if folder.exists() and not folder.is_dir():
        raise SiteError("site.not-a-folder", folder=str(folder))
    if not offline.holds_site(folder):
        for name in offline.NAMES:
            if (folder / name).exists():
                raise SiteError("site.in-use", folder=str(folder), name=name)


def site_files(runtime: Runtime) -> dict[str, bytes]:
    """By path, in an order in which no file comes before those that it needs."""
    packed = {name: f"runtime/{_short(content)}-{name}.xz" for name, content in runtime.packed.items()}
    listed = {name: {"path": path, "size": len(runtime.packed[name])} for name, path in packed.items()}
    static = {path: client.content(path) for path in sorted(client.files())}
    for lang in LANGUAGES:
        for name in (*client.TOPICS, "offline"):
            static[f"words/{lang}/{name}.json"] = _json(topic(lang, name))
    static |= {"runtime.json": _json(listed), "xz-decompress.js": runtime.unpacker}

    edition = _short(b"".join([*static.values(), *_top_files("").values()]))
    worker = static.pop(_SERVICE_WORKER)
    files = {packed[name]: content for name, content in runtime.packed.items()}
    files |= {f"static/{edition}/{path}": content for path, content in static.items()}
    files |= {"licences.txt": runtime.licences.encode()} | _top_files(edition)
    hashes = {
        path: base64.b64encode(hashlib.sha256(content).digest()).decode()
        for path, content in files.items()
        if path not in _PAGES and not path.endswith(_FOR_OTHERS)
    }
    facts = _json({"EDITION": edition, "PAGES": list(_PAGES), "FILES": hashes})
    return files | {offline.WORKER: offline.MARK + b"Object.assign(self, " + facts + b");\n" + worker}


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    """The old site goes last, so a host that serves the folder meanwhile always has a whole one."""
    check_folder(folder)
    folder.mkdir(parents=True, exist_ok=True)
    if not offline.holds_site(folder):
        (folder / offline.WORKER).write_bytes(offline.MARK)  # so that a run which breaks off can be repeated
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        unfinished = folder / f"{path}.new"
        unfinished.write_bytes(content)
        unfinished.replace(folder / path)
    current = {Path(*Path(path).parts[:2]) for path in files}
    for old in [*(folder / "static").iterdir(), *(folder / "runtime").iterdir()]:
        if old.relative_to(folder) not in current:
            shutil.rmtree(old) if old.is_dir() else old.unlink()


def _top_files(edition: str) -> dict[str, bytes]:
    folder = f"static/{edition}"
    files = {offline.MANIFEST: offline.manifest(Words("nl"), folder)}
    for name, (script, styles) in _PAGES.items():
        place = client.Place(folder, flag="data-offline", head=_HEAD, scripts=_LATE_SCRIPTS)
        files[name] = client.shell(tuple(LANGUAGES), script, (*styles, "styles/offline.css"), place).encode()
    return files


def _short(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
