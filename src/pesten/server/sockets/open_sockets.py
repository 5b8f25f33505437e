"""The open websockets of a server, and closing them."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

_BETWEEN_TABLES = 0.02  # at which pace another server takes them in without its own players noticing


class OpenSocket(Protocol):
    async def close(self) -> None:
        """Closes with the code that tells a client to connect again."""


class OpenSockets:
    def __init__(self) -> None:
        self._at: defaultdict[str | None, set[OpenSocket]] = defaultdict(set)

    def __len__(self) -> int:
        return sum(map(len, list(self._at.values())))

    @contextmanager
    def holding(self, code: str | None, socket: OpenSocket) -> Iterator[None]:
        self._at[code].add(socket)
        try:
            yield
        finally:
            self._at[code].remove(socket)
            if not self._at[code]:
                del self._at[code]

    async def close(self, code: str | None) -> None:
        await asyncio.gather(*(socket.close() for socket in self._at.get(code, ())))

    async def close_all(self, within: float = 0) -> None:
        """Table by table, spread over at most so many seconds."""
        codes = list(self._at)

        async def in_turn(number: int) -> None:
            await asyncio.sleep(number * min(_BETWEEN_TABLES, within / len(codes)))
            await self.close(codes[number])

        await asyncio.gather(*map(in_turn, range(len(codes))))
