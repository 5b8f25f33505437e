"""The tables' logs, in the browser's database."""

from collections.abc import Awaitable
from typing import Protocol

import msgspec

from pesten.store import Conflict, StoreError

_decode = msgspec.json.Decoder(list[tuple[int, str]]).decode


class Database(Protocol):
    """What `web/offline/worker.js` hands over. It gives "full" or "refused" in place of raising."""

    def append(self, code: str, after: int, entry: str, checkpoint: bool, /) -> Awaitable[str]:
        """Gives "stored", or "conflict" if the log does not end at `after`."""

    def read(self, code: str, after: int | None, /) -> Awaitable[str]:
        """Gives the numbered entries as JSON."""


class BrowserStore:
    """What a table uses of a `Store`. Tabs share it as servers do: the second to write catches up."""

    pubsub = None

    def __init__(self, database: Database) -> None:
        self._database = database

    async def append(self, code: str, after: int, entry: bytes, checkpoint: bool = False) -> None:
        if _checked(await self._database.append(code, after, entry.decode(), checkpoint)) == "conflict":
            raise Conflict

    async def read(self, code: str, after: int | None = None) -> list[tuple[int, bytes]]:
        entries = _decode(_checked(await self._database.read(code, after)))
        return [(seq, entry.encode()) for seq, entry in entries]


class Excerpt:
    """The same for the entries of one table in a backup, from its last checkpoint on."""

    pubsub = None

    def __init__(self, entries: bytes) -> None:
        self._entries = _decode(entries)

    async def append(self, code: str, after: int, entry: bytes, checkpoint: bool = False) -> None:
        raise Conflict

    async def read(self, code: str, after: int | None = None) -> list[tuple[int, bytes]]:
        return [(seq, entry.encode()) for seq, entry in self._entries if seq > (after or 0)]


def _checked(answer: str) -> str:
    if answer in ("full", "refused"):
        raise StoreError(f"offline.storage.{answer}")
    return answer
