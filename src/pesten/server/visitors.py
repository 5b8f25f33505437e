"""The open websockets of a server, and seeing them out."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

_BETWEEN_TABLES = 0.02  # at which pace another server takes them in without its own players noticing


class Visitor(Protocol):
    async def see_out(self) -> None:
        """Closes with the code that tells a client to connect again."""


class Visitors:
    def __init__(self) -> None:
        self._at: defaultdict[str | None, set[Visitor]] = defaultdict(set)

    def __len__(self) -> int:
        return sum(map(len, list(self._at.values())))

    @contextmanager
    def staying(self, code: str | None, visitor: Visitor) -> Iterator[None]:
        self._at[code].add(visitor)
        try:
            yield
        finally:
            self._at[code].remove(visitor)
            if not self._at[code]:
                del self._at[code]

    async def see_out(self, code: str | None) -> None:
        await asyncio.gather(*(visitor.see_out() for visitor in self._at.get(code, ())))

    async def see_all_out(self, within: float = 0) -> None:
        """Table by table, spread over at most so many seconds."""
        codes = list(self._at)

        async def in_turn(number: int) -> None:
            await asyncio.sleep(number * min(_BETWEEN_TABLES, within / len(codes)))
            await self.see_out(codes[number])

        await asyncio.gather(*map(in_turn, range(len(codes))))
