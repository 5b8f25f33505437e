"""What all requests to one server share."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from pesten.protocol.codes import LINK_PATH, read_code
from pesten.server.addresses import is_loopback
from pesten.server.errors import Denied, language_among
from pesten.server.limits import Doorkeeper, Limits, household
from pesten.server.outbox import Post
from pesten.server.tables import OpenTables
from pesten.store import Store
from pesten.table.table import Table


class House:
    def __init__(self, store: Store, limits: Limits) -> None:
        self.store = store
        self.limits = limits
        self.door = Doorkeeper(limits)
        self.tables = OpenTables(store, limits.idle_seconds)
        self.sockets: dict[web.WebSocketResponse, str | None] = {}  # with the code of their table
        self.post = Post()
        self.lan_url: str | None = None

    def address(self, request: web.Request) -> str:
        return household(request.remote)

    def url(self, request: web.Request) -> str:
        """Where others find this server: as the client did, unless that only works on this computer."""
        if self.lan_url and is_loopback(request.host):
            return self.lan_url
        return f"{request.scheme}://{request.host}"

    def link(self, request: web.Request, code: str) -> str:
        return self.url(request) + LINK_PATH.format(code=code)

    @asynccontextmanager
    async def table(self, request: web.Request) -> AsyncIterator[Table]:
        """The table whose code is in the path. It stays in memory for as long as the block lasts."""
        address, code = self.address(request), read_code(request.match_info["code"])
        if code is None:
            raise Denied(404, "server.no-table")
        self.door.guess(address, code)
        async with self.tables.use(code) as table:
            self.door.knows(address, code)
            yield table


HOUSE = web.AppKey("house", House)


def language(request: web.Request) -> str:
    return language_among(request.headers.get("Accept-Language", ""))
