"""The site that `pesten site` wrote, served beside the tables so that a phone can play on without them."""

import asyncio
import json
from pathlib import Path

from aiohttp import web

from pesten.language.catalogue import Words
from pesten.server.app_state import APP_STATE, language
from pesten.server.http import site

PATH = "/offline/"
MANIFEST = "manifest.webmanifest"
WORKER = "service-worker.js"
# All that a site has at its top. Whatever else is in its folder is not served.
NAMES = ("index.html", "rules.html", "licences.txt", MANIFEST, WORKER, "static", "runtime")
MARK = b"// Written by pesten site\n"
# The worker unpacks Python's scripts itself, and so runs them from a blob.
POLICY = (
    "default-src 'none'; script-src 'self' blob: 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'"
)
_TYPES = site.TYPES | {
    ".html": "text/html",
    ".json": "application/json",
    ".txt": "text/plain",
    ".webmanifest": "application/manifest+json",
}


def holds_site(folder: Path) -> bool:
    return (folder / WORKER).is_file() and (folder / WORKER).read_bytes().startswith(MARK)


def manifest(words: Words, folder: str) -> bytes:
    """Its addresses count from where it is. `folder` has the icons."""
    icons = [("icon-512.png", "512x512"), ("touch-icon.png", "180x180")]
    described = {
        "name": "Pesten",
        "description": words("web.tagline"),
        "start_url": "./",
        "display": "standalone",
        "background_color": "#14336f",
        "theme_color": "#14336f",
        "icons": [{"src": f"{folder}/{name}", "sizes": sizes, "type": "image/png"} for name, sizes in icons],
    }
    return json.dumps(described).encode()


def routes() -> list[web.RouteDef]:
    return [
        web.get(f"/{MANIFEST}", _own_manifest),
        web.get(PATH.rstrip("/"), _to_folder),
        web.get(PATH + "{path:.*}", _file),
    ]


async def _own_manifest(request: web.Request) -> web.Response:
    body = manifest(Words(language(request)), site.static_folder())
    return web.Response(body=body, content_type=_TYPES[".webmanifest"])


async def _to_folder(request: web.Request) -> web.Response:
    return web.Response(status=302, headers={"Location": PATH})


async def _file(request: web.Request) -> web.Response:
    folder, path = request.app[APP_STATE].config.site, request.match_info["path"] or "index.html"
    assert folder is not None
    body, suffix = await asyncio.to_thread(_read, folder, path), Path(path).suffix
    if suffix == ".html":
        body = body.replace(b"data-offline", b"data-offline data-server", 1)
    response = web.Response(body=body, content_type=_TYPES.get(suffix, "application/octet-stream"))
    response.headers["Content-Security-Policy"] = f"{POLICY}; frame-ancestors 'none'"
    response.headers["Cache-Control"] = "max-age=31536000, immutable" if "/" in path else "no-cache"
    if path == WORKER:
        response.headers["Service-Worker-Allowed"] = "/"  # so that the home page opens with no signal too
    if suffix not in (".xz", ".png"):
        response.enable_compression()
    return response


def _read(folder: Path, path: str) -> bytes:
    try:
        file = (folder / path).resolve()
        if file.relative_to(folder.resolve()).parts[0] in NAMES:
            return file.read_bytes()
    except (OSError, ValueError, IndexError):
        pass
    raise web.HTTPNotFound
