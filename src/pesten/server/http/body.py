"""Reading a request's body, within its limits."""

import asyncio

import msgspec
from aiohttp import web

from pesten.api.errors import Denied
from pesten.api.reading import too_large
from pesten.protocol.http import MAX_MESSAGE_BYTES
from pesten.server.app_state import APP_STATE


async def read_body(request: web.Request, most: int = MAX_MESSAGE_BYTES) -> bytes:
    try:
        async with asyncio.timeout(request.app[APP_STATE].limits.hello_seconds):
            return await request.clone(client_max_size=most).read()
    except TimeoutError:
        raise Denied(408, "server.too-slow") from None
    except web.HTTPRequestEntityTooLarge:
        raise too_large(most) from None
    except web.RequestPayloadError:
        raise Denied(400, "server.unreadable") from None


def json_response(body: object, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(body), status=status, content_type="application/json")
