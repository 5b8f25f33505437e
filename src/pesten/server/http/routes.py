"""The routes, and what holds for all of them."""

import time

from aiohttp import web
from aiohttp.typedefs import Handler

from pesten.api.errors import Denied, refusal, status_of
from pesten.api.tables import wanted_table
from pesten.errors import PestenError
from pesten.protocol.codes import LINK_PATH, SOCKET_PATH, TABLES_PATH
from pesten.protocol.http import MAX_MESSAGE_BYTES, Invitation
from pesten.protocol.schema import schema_text
from pesten.server.addresses import same_origin
from pesten.server.app_state import APP_STATE, AppState, language
from pesten.server.errors import for_client, log
from pesten.server.http import book_routes, network, offline, pages, questions, site
from pesten.server.http.body import json_response, read_body
from pesten.server.http.fun_check import add_fun_check
from pesten.server.process.listening import SPOKEN
from pesten.server.sockets.session import table_socket

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",  # a table's link is all that it takes to get in
    "X-Content-Type-Options": "nosniff",
}
_HTTP_REASONS = {404: "server.no-route", 405: "server.method"}


def application(state: AppState) -> web.Application:
    app = web.Application(middlewares=[_count, _guard], client_max_size=MAX_MESSAGE_BYTES)
    app[APP_STATE], app[SPOKEN] = state, set()
    app.add_routes(
        [
            web.get("/", pages.home),
            web.get(LINK_PATH, pages.invitation),
            web.get(pages.EDITOR_PATH, pages.editor),
            *site.routes(),
            *network.routes(),
            *(offline.routes() if state.config.site else ()),
            web.get("/healthz", _health),
            web.get("/api/schema", _schema),
            web.post(TABLES_PATH, _new_table),
            web.get(TABLES_PATH + "/{code}", _summary),
            *book_routes.routes(),
            *questions.routes(),
            web.get(SOCKET_PATH, table_socket, allow_head=False),
        ]
    )
    app.on_shutdown.append(lambda _: state.sockets.close_all())  # those who slipped in while it drained
    add_fun_check(app)
    return app


def metrics_application(state: AppState) -> web.Application:
    """For a port of its own, so that no proxy in front of the game passes it on."""

    async def metrics(request: web.Request) -> web.Response:
        try:
            await state.check()
            state.metrics.healthy.set(1)
        except PestenError:
            state.metrics.healthy.set(0)
        return state.metrics.page()

    app = web.Application()
    app.router.add_get("/metrics", metrics)
    return app


@web.middleware
async def _count(request: web.Request, handler: Handler) -> web.StreamResponse:
    """By the pattern of the route, since the path may hold a table's code."""
    request.app[SPOKEN].add(request.protocol)
    began = time.monotonic()
    response = await handler(request)
    resource = request.match_info.route.resource
    route = "other" if resource is None else resource.canonical
    request.app[APP_STATE].metrics.request(route, response.status)
    seconds = round(time.monotonic() - began, 3)
    log.info(
        "Request",
        extra={"method": request.method, "route": route, "status": response.status, "seconds": seconds},
    )
    return response


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        _check_origin(request)
        response = await handler(request)
    except web.HTTPException as error:
        response = _refuse(
            request, Denied(error.status, _HTTP_REASONS.get(error.status, "server.unreadable"))
        )
        if "Allow" in error.headers:
            response.headers["Allow"] = error.headers["Allow"]
        error.__traceback__ = None  # the request keeps the error, and that would make a cycle
    except Exception as error:
        response = _refuse(request, error)
    if not response.prepared:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
    return response


def _check_origin(request: web.Request) -> None:
    """Browsers say which site's page is asking. Other programs say nothing, and need not."""
    origin = request.headers.get("Origin")
    acts = request.method == "POST" or "Upgrade" in request.headers
    if acts and origin is not None and not same_origin(origin, request.host):
        scheme, _, host = (request.app[APP_STATE].config.public_url or "").partition("://")
        if not (origin.startswith(f"{scheme}://") and same_origin(origin, host)):
            raise Denied(403, "server.origin")


def _refuse(request: web.Request, error: Exception) -> web.Response:
    if isinstance(error, ConnectionError):  # the client left, which is no fault of ours
        error = Denied(400, "server.unreadable")
    told = for_client(error)
    return json_response(refusal(told, language(request)), status_of(told))


async def _health(request: web.Request) -> web.Response:
    await request.app[APP_STATE].check()
    return web.Response(text="ok\n")


async def _schema(request: web.Request) -> web.Response:
    text = await request.app[APP_STATE].for_editor.run(schema_text)
    return web.Response(text=text, content_type="application/schema+json")


async def _new_table(request: web.Request) -> web.Response:
    state = request.app[APP_STATE]
    address = state.address(request)
    state.limiter.new_table(address)
    code = await state.tables.create(*await wanted_table(await read_body(request), state.for_sheets.run))
    state.limiter.knows(address, code, guessed=False)
    return json_response(Invitation(code, state.link(request, code)))


async def _summary(request: web.Request) -> web.Response:
    async with request.app[APP_STATE].table(request) as table:
        return json_response(table.summary())
