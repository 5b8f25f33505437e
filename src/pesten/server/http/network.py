"""Letting the phones in: opening a server on this computer to the home network, and a table's QR code."""

import ipaddress
from collections.abc import Awaitable, Callable

from aiohttp import HttpVersion11, web

from pesten.api.errors import Denied
from pesten.api.qr_code import qr_svg
from pesten.protocol.codes import TABLES_PATH
from pesten.server.addresses import is_loopback
from pesten.server.app_state import APP_STATE

# Starts listening on the home network as well, and sets the state's `lan_url`.
OPEN_UP = web.AppKey[Callable[[], Awaitable[None]]]("open_up")

_PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via", "cf-connecting-ip")


def routes() -> list[web.RouteDef]:
    return [
        web.get("/api/network", _state),
        web.post("/api/network", _open),
        web.get(TABLES_PATH + "/{code}/qr.svg", _qr_code),
    ]


def _at_this_computer(request: web.Request) -> bool:
    """A proxy connects from this computer too, so any trace of one counts against the request."""
    config = request.app[APP_STATE].config
    if config.public_url or config.proxies:
        return False
    if request.remote is None or not ipaddress.ip_address(request.remote).is_loopback:
        return False
    if not is_loopback(request.host):  # also a foreign name that was made to point here
        return False
    # nginx with nothing configured adds no header, but unlike a browser it does not keep the connection.
    like_a_browser = request.version >= HttpVersion11 and request.keep_alive
    return like_a_browser and not any(name.lower().startswith(_PROXY_HEADERS) for name in request.headers)


async def _state(request: web.Request) -> web.Response:
    url = request.app[APP_STATE].url(request)
    is_open = not is_loopback(url.partition("://")[2])
    is_open = is_open or request.app[APP_STATE].lan_url is not None
    can_open = not is_open and _at_this_computer(request)
    return web.json_response({"open": is_open, "can_open": can_open, "origin": url if is_open else None})


async def _open(request: web.Request) -> web.Response:
    # That the Origin is our own has been checked. A browser always sends one.
    if not _at_this_computer(request) or "Origin" not in request.headers:
        raise Denied(403, "server.not-this-computer")
    await request.app[OPEN_UP]()
    return await _state(request)


async def _qr_code(request: web.Request) -> web.Response:
    state = request.app[APP_STATE]
    async with state.table(request) as table:
        link = state.link(request, table.code)
    try:
        async with state.limiter.in_line(state.address(request), state.for_sheets):
            picture = await state.for_sheets.run(qr_svg, link)
    except ValueError:  # from a very long Host header
        raise Denied(400, "server.unreadable") from None
    return web.Response(body=picture, content_type="image/svg+xml")
