"""A log of opaque entries for each table. The store knows nothing of the game."""

from typing import Protocol

from pesten.errors import PestenError


class StoreError(PestenError):
    """The database cannot be opened, read or written."""


class Conflict(Exception):
    """The log does not end at the entry that the writer named."""


class Store(Protocol):
    async def append(self, code: str, after: int, entry: bytes, checkpoint: bool = False) -> None:
        """Returns once entry number `after + 1` is on disk. A log begins with `after` 0.

        A checkpoint is an entry from which the table can be loaded without those before it.
        """

    async def read(self, code: str, after: int | None = None) -> list[tuple[int, bytes]]:
        """The numbered entries that follow `after`, or by default those from the last checkpoint on."""

    async def codes(self, most: int) -> list[str]:
        """The tables that were written to last, the latest first."""

    async def purge(self, before: float) -> int:
        """Deletes the tables whose last entry is older than this Unix time, and counts them."""

    async def check(self) -> None:
        """Raises `StoreError` if the database does not answer."""

    async def close(self) -> None: ...
