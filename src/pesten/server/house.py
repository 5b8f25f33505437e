"""What all requests to one server share."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from pesten.protocol.codes import LINK_PATH, read_code
from pesten.server.addresses import is_loopback
from pesten.server.errors import Denied, language_among
from pesten.server.limits import Doorkeeper, household
from pesten.server.metrics import Metrics
from pesten.server.outbox import Post
from pesten.server.proxies import client_of, scheme_of
from pesten.server.searchers import Searchers
from pesten.server.setup import Setup
from pesten.server.tables import OpenTables
from pesten.server.visitors import Visitors
from pesten.store import Store
from pesten.table.table import Table


class House:
    def __init__(self, store: Store, setup: Setup) -> None:
        self.store = store
        self.setup = setup
        self.limits = limits = setup.limits
        self.door = Doorkeeper(limits)
        self.visitors = Visitors()
        self.searchers = Searchers()
        self.tables = OpenTables(store, limits.idle_seconds, self.searchers.search, self.visitors.see_out)
        self.metrics = Metrics(self.tables, self.visitors)
        self.post = Post()
        self.lan_url: str | None = None
        self.draining = False

    async def check(self) -> None:
        """Raises unless this is a server to send players to."""
        if self.draining:
            raise Denied(503, "server.draining")
        await self.store.check()

    async def close(self) -> None:
        await self.tables.close()
        await self.searchers.close()

    def address(self, request: web.Request) -> str:
        return household(client_of(request, self.setup.proxies))

    def url(self, request: web.Request) -> str:
        """Where others find this server: as the client did, unless that only works on this computer."""
        if self.setup.public_url:
            return self.setup.public_url
        if self.lan_url and is_loopback(request.host):
            return self.lan_url
        return f"{scheme_of(request, self.setup.proxies)}://{request.host}"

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
