"""The tables that are in memory: one object for each code, for as long as someone uses it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from pesten.protocol.codes import new_code
from pesten.protocol.messages import Settings
from pesten.rules.ruleset import Rules
from pesten.server.errors import Denied, log
from pesten.store import Conflict, Store
from pesten.table.table import Table


class _Place:
    """Exists before its table is loaded and until it is closed, so that there are never two."""

    __slots__ = ("lock", "table", "timer", "users")

    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.table: Table | None = None
        self.timer: asyncio.TimerHandle | None = None
        self.users = 0


class OpenTables:
    def __init__(self, store: Store, idle_seconds: float) -> None:
        self._store = store
        self._idle_seconds = idle_seconds
        self._places: dict[str, _Place] = {}
        self._closing: set[asyncio.Task[None]] = set()

    def __len__(self) -> int:
        return len(self._places)

    async def create(self, rules: Rules, settings: Settings) -> str:
        while True:
            code = new_code()
            if code in self._places:
                continue
            async with self._place(code) as place, place.lock:
                try:
                    place.table = await Table.create(self._store, code, rules, settings)
                except Conflict:
                    continue
                return code

    @asynccontextmanager
    async def use(self, code: str) -> AsyncIterator[Table]:
        async with self._place(code) as place:
            async with place.lock:
                if place.table is None:
                    place.table = await Table.load(self._store, code)
            if place.table is None:
                raise Denied(404, "server.no-table")
            yield place.table

    async def drop_deleted(self) -> set[str]:
        """Closes the tables that the store no longer has, and gives their codes."""
        loaded = [code for code, place in self._places.items() if place.table is not None]
        gone = {code for code in loaded if not await self._store.read(code)}
        for code in gone:
            await self._close(code, in_use_too=True)
        return gone

    async def close(self) -> None:
        await asyncio.gather(*self._closing, *(self._close(code, in_use_too=True) for code in self._places))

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
                place.timer = loop.call_later(self._idle_seconds, self._put_away, code)

    def _put_away(self, code: str) -> None:
        task = asyncio.create_task(self._close(code))
        self._closing.add(task)
        task.add_done_callback(self._closing.discard)

    async def _close(self, code: str, *, in_use_too: bool = False) -> None:
        # Whoever comes while it closes waits for the lock, and then loads it anew.
        async with self._place(code) as place, place.lock:
            if place.table is not None and (place.users == 1 or in_use_too):
                table, place.table = place.table, None
                try:
                    await table.close()
                except Exception:
                    log.exception("A table did not close")
