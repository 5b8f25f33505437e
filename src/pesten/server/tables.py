"""The tables that are in memory: one object for each code, for as long as someone uses it."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any

from pesten.api.errors import Denied
from pesten.protocol.codes import new_code
from pesten.protocol.messages import Settings
from pesten.server.errors import log
from pesten.store import Conflict, LogLost, Store, StoreError
from pesten.table.asides import IN_THREADS, Asides
from pesten.table.bots.runner import BotRunner
from pesten.table.bots.search import Search, search_in_steps
from pesten.table.schedule.pacing import give_way
from pesten.table.schedule.scheduler import RETRY_AFTER
from pesten.table.state.table_rules import TableRules
from pesten.table.table import Table

_CHECKED_AT_ONCE = 20


class _Place:
    """Exists before its table is loaded and until it is closed, so that there are never two."""

    __slots__ = ("following", "lock", "table", "timer", "users", "wanted")

    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.table: Table | None = None
        self.timer: asyncio.TimerHandle | None = None
        self.users = 0
        self.following = False
        self.wanted: int | None = 0  # the entry to catch up with, or None for whatever there is


class OpenTables:
    """Implements `Listener`."""

    def __init__(
        self,
        store: Store,
        idle_seconds: float,
        search: Search = search_in_steps,
        close_sockets: Callable[[str], Coroutine[Any, Any, None]] | None = None,
        asides: Asides = IN_THREADS,
    ) -> None:
        """`close_sockets` is for the guests of a table whose log is lost. They find out on reconnecting."""
        self._store = store
        self._idle_seconds = idle_seconds
        self._search = search
        self._asides = asides
        self._close_sockets = close_sockets
        self._places: dict[str, _Place] = {}
        self._tasks: set[asyncio.Task[object]] = set()

    def __len__(self) -> int:
        return len(self._places)

    async def create(self, rules: TableRules, settings: Settings) -> str:
        while True:
            code, runner = new_code(), BotRunner(search=self._search)
            if code in self._places:
                continue
            async with self._place(code) as place, place.lock:
                try:
                    place.table = await Table.create(
                        self._store, code, rules, settings, runner=runner, asides=self._asides
                    )
                except Conflict:
                    continue
                return code

    @asynccontextmanager
    async def use(self, code: str) -> AsyncIterator[Table]:
        async with self._place(code) as place:
            if place.table is not None and self._store.pubsub is not None:
                # A client may come from a server that has shown it more than this one has heard of yet.
                await self._catch_up(code, place.table, None)
            async with place.lock:
                if place.table is None:
                    place.table = await Table.load(
                        self._store, code, runner=BotRunner(search=self._search), asides=self._asides
                    )
            if place.table is None:
                raise Denied(404, "server.no-table")
            yield place.table

    def check_all(self) -> None:
        """Brings every table in line with the store, which may have more of it or nothing at all."""
        self._start(self._check_in_turn())

    async def _check_in_turn(self) -> None:
        for number, code in enumerate(list(self._places), 1):
            if code in self._places:
                self.check(code)
            if not number % _CHECKED_AT_ONCE:
                await give_way()

    def check(self, code: str) -> None:
        self._follow(code, self._places[code], None)

    def appended(self, code: str, seq: int) -> None:
        if (place := self._places.get(code)) is not None and (place.table is None or place.table.seq < seq):
            self._follow(code, place, seq)

    def said(self, server: str, code: str, note: str) -> None:
        if (place := self._places.get(code)) is not None and place.table is not None:
            place.table.hear(server, note)

    def silent(self, server: str | None) -> None:
        for place in self._places.values():
            if place.table is not None:
                place.table.lose_touch(server)

    def start_over(self) -> None:
        self.silent(None)
        self.check_all()

    async def close(self) -> None:
        await asyncio.gather(*(self._close(code, place.table) for code, place in self._places.items()))
        await asyncio.gather(*self._tasks)

    def _follow(self, code: str, place: _Place, seq: int | None) -> None:
        place.wanted = None if seq is None or place.wanted is None else max(seq, place.wanted)
        if not place.following:
            place.following = True
            self._start(self._keep_following(code, place))

    async def _keep_following(self, code: str, place: _Place) -> None:
        try:
            async with place.lock:
                pass  # a load that is under way may just have missed the entry
            while place.wanted != 0 and place.table is not None:
                wanted, place.wanted = place.wanted, 0
                try:
                    await self._catch_up(code, place.table, wanted)
                except StoreError as error:
                    log.error("A table could not catch up", extra={"cause": error.explain("en")})
                    place.wanted = None
                    await asyncio.sleep(RETRY_AFTER)
        except Exception:
            log.exception("A table could not catch up")
        finally:
            place.following = False

    async def _catch_up(self, code: str, table: Table, seq: int | None) -> None:
        try:
            await table.catch_up(seq)
        except LogLost:
            if await self._close(code, table) and self._close_sockets is not None:
                self._start(self._close_sockets(code))

    @asynccontextmanager
    async def _place(self, code: str) -> AsyncIterator[_Place]:
        place = self._places.setdefault(code, _Place())
        place.users += 1
        if place.timer:
            place.timer.cancel()
            place.timer = None
        try:
            yield place
        finally:
            place.users -= 1
            if not place.users and place.table is None:
                del self._places[code]
            elif not place.users:
                loop = asyncio.get_running_loop()
                place.timer = loop.call_later(self._idle_seconds, self._put_away, code, place.table)

    def _put_away(self, code: str, table: Table | None) -> None:
        self._start(self._close(code, table, only_if_idle=True))

    def _start(self, work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _close(self, code: str, table: Table | None, *, only_if_idle: bool = False) -> bool:
        # Whoever comes while it closes waits for the lock, and then loads it anew.
        async with self._place(code) as place, place.lock:
            if table is None or place.table is not table or (only_if_idle and place.users > 1):
                return False
            place.table = None
            try:
                await table.close()
            except Exception:
                log.exception("A table did not close")
            return True
