"""What a browser sees: how to join from a terminal."""

from html import escape

from aiohttp import web

from pesten.language.catalogue import Words
from pesten.server.errors import Denied
from pesten.server.house import HOUSE, language

_PAGE = """<!doctype html>
<html lang="{lang}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<main>
<h1>{title}</h1>
<p>{text}</p>
<p><code>pesten join {link}</code></p>
<p>{note}</p>
</main>
</html>
"""


async def home(request: web.Request) -> web.Response:
    words = Words(language(request))
    return _page(words, "Pesten", words("server.page.new"), request.app[HOUSE].url(request))


async def invitation(request: web.Request) -> web.Response:
    house, words = request.app[HOUSE], Words(language(request))
    try:
        async with house.table(request) as table:
            title = words("server.page.table", code=table.code)
            return _page(words, title, words("server.page.join"), house.link(request, table.code))
    except Denied as error:
        return _page(
            words, error.explain(words.lang), words("server.page.new"), house.url(request), error.status
        )


def _page(words: Words, title: str, text: str, link: str, status: int = 200) -> web.Response:
    parts = {"title": title, "text": text, "link": link, "note": words("server.page.no-browser")}
    html = _PAGE.format(lang=words.lang, **{name: escape(part) for name, part in parts.items()})
    return web.Response(text=html, status=status, content_type="text/html")
