"""The routes that read a table's book."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from pesten.api.tables import number_in
from pesten.language.catalogue import Words
from pesten.protocol.codes import TABLES_PATH
from pesten.server.app_state import APP_STATE, language
from pesten.server.http.body import json_response
from pesten.table.book.history import history
from pesten.table.book.spreadsheet import spreadsheet
from pesten.table.table import Table


def routes() -> list[web.RouteDef]:
    return [
        web.get(TABLES_PATH + "/{code}/history", _history),
        web.get(TABLES_PATH + "/{code}/history.csv", _spreadsheet),
        web.get(TABLES_PATH + "/{code}/record", _record),
    ]


async def _history(request: web.Request) -> web.Response:
    state, before = request.app[APP_STATE], number_in(request.query, "before")
    async with state.table(request) as table:
        found = await history(table.book, table.name, state.config.keeping, Words(language(request)), before)
    return json_response(found)


async def _spreadsheet(request: web.Request) -> web.Response:
    async with _in_line(request) as table:
        text = "".join([piece async for piece in spreadsheet(table.book, Words(language(request)))])
    saved_as = f'attachment; filename="pesten-{table.code}.csv"'
    return web.Response(text=text, content_type="text/csv", headers={"Content-Disposition": saved_as})


async def _record(request: web.Request) -> web.Response:
    numbers = [number_in(request.query, name) for name in ("match", "round")]
    async with _in_line(request) as table:
        return web.Response(text=await table.record(*numbers))


@asynccontextmanager
async def _in_line(request: web.Request) -> AsyncIterator[Table]:
    """What is read for these stays in memory until it is sent, so only a few are under way."""
    state = request.app[APP_STATE]
    address = state.address(request)
    async with state.table(request) as table:
        state.limiter.record(address)
        async with state.limiter.in_line(address, state.downloads), state.downloads:
            yield table
