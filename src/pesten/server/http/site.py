"""The browser client's files and words, and the page that starts it."""

import gzip
import hashlib
import json
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from html import escape
from pathlib import Path
from posixpath import dirname, join, normpath

from aiohttp import web

from pesten.language.catalogue import LANGUAGES, Words, topic
from pesten.server.app_state import APP_STATE, language

FOLDER = Path(__file__).parents[2] / "web"
TOPICS = ("cards", "web", "editor", "lab", "passing", "book", "look-back")
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png"}
_IMPORT = re.compile(r'^import\s(?:[^;]*?\sfrom\s)?"(\.[^"]+)";', re.MULTILINE)
_COMMENT = re.compile(r"<!--.*?-->|<title>.*?</title>", re.DOTALL)
_STYLE_IMPORT = re.compile(r'^@import "([\w-]+\.css)";', re.MULTILINE)
_WHOLE_LINES_OF_COMMENT = re.compile(r"^ *(?:/\*(?:(?!\*/).)*\*/|//[^\n]*)$", re.MULTILINE | re.DOTALL)
_PLAIN_HOST = re.compile(r"[A-Za-z0-9.-]+(:\d+)?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'{sockets}; "
    "manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_SHELL = """<!doctype html>
<html lang="{lang}" {flag}>
<meta charset="utf-8">
{head}
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="theme-color" content="#14336f">
<meta name="description" content="{description}">
<title>Pesten</title>
<meta property="og:title" content="Pesten">
<meta property="og:description" content="{description}">
<meta property="og:image" content="{origin}{folder}/preview.png">
<meta name="twitter:card" content="summary_large_image">
<link rel="icon" href="{folder}/icon.svg">
<link rel="apple-touch-icon" href="{folder}/touch-icon.png">
{links}
<script type="module" src="{folder}/{script}"></script>
<body>
<div class="sprite" aria-hidden="true">{pack}</div>
<noscript><p>{no_script}</p></noscript>
<p class="too-old paper">{too_old}</p>
</body>
</html>
"""


@dataclass(frozen=True)
class _Asset:
    content_type: str
    plain: bytes
    packed: bytes
    etag: str


@dataclass(frozen=True)
class Place:
    """What a page has to know of where it is served."""

    folder: str  # of the client's files
    origin: str = ""  # a chat app wants the picture's whole address
    flag: str = ""  # an attribute for scripts to find
    head: str = ""
    scripts: tuple[str, ...] = ()  # to fetch early, although nothing imports them at once


def routes() -> list[web.RouteDef]:
    return [web.get("/static/{edition}/{path:.+}", _static), web.get("/words/{lang}/{topic}.json", _words)]


def page(request: web.Request, script: str, styles: tuple[str, ...] = (), status: int = 200) -> web.Response:
    """An empty page with the pack's art, for `script` to fill. Paths are relative to the client's folder."""
    state = request.app[APP_STATE]
    place = Place(static_folder(), state.url(request), "data-site" if state.config.site else "")
    response = _send(request, _page(language(request), script, styles, place), status)
    # Older Safari does not count a websocket to this same host as 'self'.
    host = request.host
    sockets = f" ws://{host} wss://{host}" if _PLAIN_HOST.fullmatch(host) else ""
    response.headers["Content-Security-Policy"] = _POLICY.format(sockets=sockets)
    response.headers["Vary"] += ", Accept-Language"
    return response


async def _static(request: web.Request) -> web.Response:
    if (path := request.match_info["path"]) not in files():
        raise web.HTTPNotFound
    response = _send(request, _file(path))
    if request.match_info["edition"] == _edition():
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
    return response


async def _words(request: web.Request) -> web.Response:
    lang, name = request.match_info["lang"], request.match_info["topic"]
    if lang not in LANGUAGES or name not in TOPICS:
        raise web.HTTPNotFound
    return _send(request, _topic(lang, name))


def _send(request: web.Request, asset: _Asset, status: int = 200) -> web.Response:
    headers = {"ETag": f'W/"{asset.etag}"', "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if status == 200 and any(known.value == asset.etag for known in request.if_none_match or ()):
        return web.Response(status=304, headers=headers)
    body = asset.plain
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        body, headers["Content-Encoding"] = asset.packed, "gzip"
    charset = None if asset.content_type == "image/png" else "utf-8"
    return web.Response(
        body=body, status=status, headers=headers, content_type=asset.content_type, charset=charset
    )


def _asset(content_type: str, plain: bytes) -> _Asset:
    return _Asset(content_type, plain, gzip.compress(plain, mtime=0), hashlib.sha256(plain).hexdigest()[:16])


@cache
def files() -> dict[str, Path]:
    """A client's path is only ever looked up in this list."""
    return {path.relative_to(FOLDER).as_posix(): path for path in FOLDER.rglob("*") if path.suffix in TYPES}


@cache
def _edition() -> str:
    """Part of each file's address, so that browsers keep the files and yet never mix two releases."""
    return hashlib.sha256(b"".join(map(Path.read_bytes, sorted(files().values())))).hexdigest()[:10]


def static_folder() -> str:
    return f"/static/{_edition()}"


def _text(path: str) -> str:
    return files()[path].read_text("utf-8")


@cache
def _file(path: str) -> _Asset:
    return _asset(TYPES[files()[path].suffix], content(path))


def content(path: str) -> bytes:
    """As a browser gets it."""
    return _lean(path).encode() if path.endswith((".js", ".css")) else files()[path].read_bytes()


def _lean(path: str) -> str:
    """Comments and separate stylesheets are a fifth of the first load. A script keeps its line numbers."""
    text = _WHOLE_LINES_OF_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), _text(path))
    return _STYLE_IMPORT.sub(lambda sheet: _lean(join(dirname(path), sheet[1])), text)


@cache
def _topic(lang: str, name: str) -> _Asset:
    return _asset("application/json", json.dumps(topic(lang, name), ensure_ascii=False).encode())


@lru_cache(maxsize=32)
def _page(lang: str, script: str, styles: tuple[str, ...], place: Place) -> _Asset:
    return _asset("text/html", shell((lang,), script, styles, place).encode())


def shell(languages: tuple[str, ...], script: str, styles: tuple[str, ...], place: Place) -> str:
    """What it says before a script runs, it says in each of these languages."""

    def say(key: str) -> str:
        return escape(" ".join(Words(lang)(key) for lang in languages))

    sheets = ("styles/tokens.css", "styles/base.css", "styles/cards.css", *styles)
    links = [f'<link rel="stylesheet" href="{place.folder}/{path}">' for path in sheets]
    links += [
        f'<link rel="modulepreload" href="{place.folder}/{path}">'
        for path in _modules(script, *place.scripts)
    ]
    return _SHELL.format(
        lang=languages[0],
        flag=place.flag,
        head=place.head,
        description=say("web.tagline"),
        no_script=say("web.no-script"),
        too_old=say("web.too-old"),
        origin=escape(place.origin),
        links="\n".join(links),
        folder=place.folder,
        script=script,
        pack=_COMMENT.sub("", _text("cards/pack.svg")),
    )


def _modules(*scripts: str) -> list[str]:
    """All that the script imports, so that a browser need not find it out one round trip at a time."""
    found = list(scripts)
    for path in found:
        for name in _IMPORT.findall(_text(path)):
            if (module := normpath(join(dirname(path), name))) not in found:
                found.append(module)
    return found[1:]
