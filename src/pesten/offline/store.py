"""The tables' logs and books, in the browser's database."""

from collections.abc import Awaitable
from typing import Protocol

import msgspec

from pesten.store import LAST, BookLine, Conflict, StoreError

_decode = msgspec.json.Decoder(list[tuple[int, str]]).decode
_decode_book = msgspec.json.Decoder(list[tuple[int, int, str]]).decode


class Database(Protocol):
    """What `web/offline/worker.js` hands over. It gives "full" or "refused" in place of raising."""

    def append(self, code: str, after: int, entry: str, checkpoint: bool, /) -> Awaitable[str]:
        """Gives "stored", or "conflict" if the log does not end at `after`."""

    def read(self, code: str, after: int | None, until: int, /) -> Awaitable[str]:
        """Gives the numbered entries as JSON."""

    def write_book(self, code: str, lines: str, /) -> Awaitable[str]:
        """Takes them as JSON."""

    def read_book(self, code: str, first: int, last: int, /) -> Awaitable[str]:
        """Gives the lines as JSON."""

    def delete(self, code: str, /) -> Awaitable[str]: ...


class BrowserStore:
    """What a table uses of a `Store`. Tabs share it as servers do: the second to write catches up."""

    pubsub = None

    def __init__(self, database: Database) -> None:
        self._database = database

    async def append(self, code: str, after: int, entry: bytes, checkpoint: bool = False) -> None:
        if _checked(await self._database.append(code, after, entry.decode(), checkpoint)) == "conflict":
            raise Conflict

    async def read(self, code: str, after: int | None = None, until: int = LAST) -> list[tuple[int, bytes]]:
        entries = _decode(_checked(await self._database.read(code, after, until)))
        return [(seq, entry.encode()) for seq, entry in entries]

    async def dates(self, code: str) -> dict[int, float]:
        return {}

    async def write_book(self, code: str, lines: list[BookLine]) -> None:
        as_text = msgspec.json.encode([(page, line, text.decode()) for page, line, text in lines])
        _checked(await self._database.write_book(code, as_text.decode()))

    async def read_book(self, code: str, first: int, last: int) -> list[BookLine]:
        lines = _decode_book(_checked(await self._database.read_book(code, first, last)))
        return [(page, line, text.encode()) for page, line, text in lines]

    async def set_named(self, code: str, named: bool) -> None:
        """A device keeps every table."""

    async def delete(self, code: str) -> None:
        _checked(await self._database.delete(code))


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
