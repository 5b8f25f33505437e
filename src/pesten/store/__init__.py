"""A log of opaque entries for each table, and a book of opaque lines. The store knows nothing of the game."""

from typing import Protocol

from pesten.errors import PestenError

LAST = 2**53 - 1  # beyond any entry, and still exact in a browser
BookLine = tuple[int, int, bytes]  # the page, the line's number there, and what it says


class StoreError(PestenError):
    """The database cannot be opened, read or written."""


class LogLost(StoreError):
    """A table's log no longer holds what was read from it."""


class Damaged(StoreError):
    """What is stored of a table cannot be read, and trying again will not help."""


class Conflict(Exception):
    """The log does not end at the entry that the writer named."""


class Listener(Protocol):
    """Hears what happens on a shared store. None of these may block or raise."""

    def appended(self, code: str, seq: int) -> None: ...

    def said(self, server: str, code: str, note: str) -> None: ...

    def silent(self, server: str) -> None:
        """That server is gone, and what it said no longer holds."""

    def start_over(self) -> None:
        """Anything may have been missed, and the others will forget what this server has said."""


class PubSub(Protocol):
    """Between the servers that share a store. Nothing that goes through it is kept."""

    async def listen(self, listener: Listener) -> None:
        """Returns once it is listening. From then on it mends itself, until the store is closed."""

    def say(self, code: str, note: str) -> None:
        """To the other servers. A note has at most 7,000 bytes."""


class Store(Protocol):
    @property
    def pubsub(self) -> PubSub | None:
        """None if the store is for one process."""

    async def append(self, code: str, after: int, entry: bytes, checkpoint: bool = False) -> None:
        """Returns once entry number `after + 1` is on disk. A log begins with `after` 0.

        A checkpoint is an entry from which the table can be loaded without those before it.
        """

    async def read(self, code: str, after: int | None = None, until: int = LAST) -> list[tuple[int, bytes]]:
        """The numbered entries that follow `after`, or by default those from the last checkpoint on."""

    async def dates(self, code: str) -> dict[int, float]:
        """The Unix time at which each checkpoint was written, where the store knows that."""

    async def write_book(self, code: str, lines: list[BookLine]) -> None:
        """All or none, in place of any with the same numbers. Nothing is kept for a table that is gone."""

    async def read_book(self, code: str, first: int, last: int) -> list[BookLine]:
        """The lines of these pages, in order."""

    async def set_named(self, code: str, named: bool) -> None:
        """For `purge`."""

    async def delete(self, code: str) -> None:
        """With its book."""

    async def codes(self, most: int) -> list[str]:
        """The tables that were written to last, the latest first."""

    async def purge(self, before: float, named_before: float = 0) -> int:
        """Deletes the tables whose last entry is older than the Unix time for their kind, and counts them."""

    async def check(self) -> None:
        """Raises `StoreError` unless the database takes writes."""

    async def close(self) -> None: ...
