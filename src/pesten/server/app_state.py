"""What all requests to one server share."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from aiohttp import web

from pesten.api.errors import Denied, language_among
from pesten.protocol.codes import LINK_PATH, read_code
from pesten.server.addresses import is_loopback
from pesten.server.config import Config
from pesten.server.http.proxies import client_of, scheme_of
from pesten.server.limits import Limiter, household
from pesten.server.process.metrics import Metrics
from pesten.server.process.searchers import Searchers
from pesten.server.process.workers import Workers
from pesten.server.sockets.open_sockets import OpenSockets
from pesten.server.sockets.outbox import Flusher
from pesten.server.tables import OpenTables
from pesten.store import Store
from pesten.table.asides import Asides
from pesten.table.table import Table

_DOWNLOADS_AT_ONCE = 2


class AppState:
    def __init__(self, store: Store, config: Config) -> None:
        self.store = store
        self.config = config
        self.limits = limits = config.limits
        self.limiter = Limiter(limits)
        self.sockets = OpenSockets()
        self.searchers = Searchers()
        # A process for each kind of work, so that a game's rule sheet waits for no review and no analysis.
        self.for_sheets, self.for_editor, self.for_records = (
            Workers(1, niceness=5, most_jobs=limits.jobs) for _ in range(3)
        )
        self.downloads = asyncio.Semaphore(_DOWNLOADS_AT_ONCE)
        self.tables = OpenTables(
            store,
            limits.idle_seconds,
            self.searchers.search,
            self.sockets.close,
            Asides(self.for_sheets.run, self.for_records.run),
        )
        self.metrics = Metrics(self.tables, self.sockets)
        self.flusher = Flusher()
        self.lan_url: str | None = None
        self.draining = False

    async def check(self) -> None:
        """Raises unless this is a server to send players to."""
        if self.draining:
            raise Denied(503, "server.draining")
        await self.store.check()

    async def close(self) -> None:
        await self.tables.close()
        workers = self.searchers, self.for_sheets, self.for_editor, self.for_records
        await asyncio.gather(*(some.close() for some in workers))

    def address(self, request: web.Request) -> str:
        return household(client_of(request, self.config.proxies))

    def url(self, request: web.Request) -> str:
        """Where others find this server: as the client did, unless that only works on this computer."""
        if self.config.public_url:
            return self.config.public_url
        if self.lan_url and is_loopback(request.host):
            return self.lan_url
        return f"{scheme_of(request, self.config.proxies)}://{request.host}"

    def link(self, request: web.Request, code: str) -> str:
        return self.url(request) + LINK_PATH.format(code=code)

    def table(self, request: web.Request) -> AbstractAsyncContextManager[Table]:
        """The table whose code is in the path."""
        return self.table_for(self.address(request), read_code(request.match_info["code"]))

    @asynccontextmanager
    async def table_for(self, address: str, code: str | None) -> AsyncIterator[Table]:
        """It stays in memory for as long as the block lasts."""
        if code is None:
            raise Denied(404, "server.no-table")
        self.limiter.guess(address, code)
        async with self.tables.use(code) as table:
            self.limiter.knows(address, code)
            yield table


APP_STATE = web.AppKey("state", AppState)


def language(request: web.Request) -> str:
    return language_among(request.headers.get("Accept-Language", ""))
