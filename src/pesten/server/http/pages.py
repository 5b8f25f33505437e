"""The pages of the game: the home page, a table and the rule editor."""

from aiohttp import web

from pesten.api.errors import Denied
from pesten.protocol.codes import LINK_PATH
from pesten.server.app_state import APP_STATE
from pesten.server.http import site

STYLES = ("styles/game.css",)
EDITOR_PATH = "/rules"


async def home(request: web.Request) -> web.Response:
    return site.page(request, "app.js", STYLES)


async def editor(request: web.Request) -> web.Response:
    return site.page(request, "editor/page.js")


async def invitation(request: web.Request) -> web.Response:
    """The same for everyone who has the link. If there is no such table, the page says so."""
    try:
        async with request.app[APP_STATE].table(request) as table:
            code = table.code
    except Denied as error:
        return site.page(request, "app.js", STYLES, error.status)
    if code != request.match_info["code"]:
        # A device keeps its secret under the code, so each table must have one address.
        query = "?screen" if "screen" in request.query else ""
        return web.Response(status=302, headers={"Location": LINK_PATH.format(code=code) + query})
    return await home(request)
