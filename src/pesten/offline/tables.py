"""The tables that are open in this tab, and the page's connections to them."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import cast

import msgspec

from pesten.api.errors import Denied, refusal
from pesten.api.reading import read_envelope, read_hello, read_request
from pesten.offline.errors import for_page
from pesten.offline.store import BrowserStore
from pesten.protocol.codes import new_code
from pesten.protocol.commands import Delete, Hello, Shown
from pesten.protocol.messages import AnyMessage, Settings
from pesten.store import Conflict, LogLost, Store
from pesten.table.bots.runner import BotRunner
from pesten.table.state.table_rules import TableRules
from pesten.table.table import Table

# Three times a server's, so that on a phone too `hard` finishes its search, and makes the same move.
_runner = partial(BotRunner, deadline=3.0)


class Tables:
    def __init__(self, store: BrowserStore) -> None:
        self._store = cast("Store", store)
        self._open: dict[str, Table] = {}
        self._loading = asyncio.Lock()

    async def create(self, rules: TableRules, settings: Settings) -> str:
        while True:
            code = new_code()
            try:
                self._open[code] = await Table.create(self._store, code, rules, settings, runner=_runner())
            except Conflict:
                continue
            return code

    async def find(self, code: str) -> Table:
        """As it stands in the database, where another tab may have added to it or deleted it."""
        async with self._loading:
            if code in self._open:
                try:
                    await self._open[code].catch_up()
                except LogLost:
                    await self._open.pop(code).close()
            if code not in self._open:
                if (table := await Table.load(self._store, code, runner=_runner())) is None:
                    raise Denied(404, "offline.no-game")
                self._open[code] = table
            return self._open[code]


class Session:
    """What a websocket is at a server: a hello, and then commands, each in its turn."""

    def __init__(self, tables: Tables, code: str, send: Callable[[str], object]) -> None:
        self._tables = tables
        self._code = code
        self._send = send
        self._lang = "en"
        self._table: Table | None = None
        self._inbox: asyncio.Queue[str | None] = asyncio.Queue()
        self._task = asyncio.create_task(self._run())

    def receive(self, text: str) -> None:
        self._inbox.put_nowait(text)

    def close(self) -> None:
        self._inbox.put_nowait(None)

    async def catch_up(self) -> None:
        """For when another tab has written."""
        try:
            if self._table not in (await self._tables.find(self._code), None):
                raise Denied(404, "offline.no-game")
        except Exception as error:
            self._refuse(error)

    async def _run(self) -> None:
        try:
            hello = read_hello(await self._inbox.get() or "")
            self._lang = hello.lang
            self._table = table = await self._tables.find(self._code)
            guest = await table.attach(hello, self._deliver)
        except Exception as error:
            self._refuse(error)
            return
        while (text := await self._inbox.get()) is not None:
            try:
                request = read_request(text)
                if isinstance(request, Hello):
                    raise Denied(400, "server.hello-twice")
                if isinstance(request, Shown):
                    table.shown(guest, request.seq)
                else:
                    await table.handle(guest, request)
                if isinstance(request, Delete):
                    await self.catch_up()
            except Exception as error:
                self._refuse(error, read_envelope(text).command_id)
        table.detach(guest)

    def _deliver(self, message: AnyMessage) -> None:
        self._send(msgspec.json.encode(message).decode())

    def _refuse(self, error: Exception, command_id: str | None = None) -> None:
        self._deliver(refusal(for_page(error), self._lang, command_id))
