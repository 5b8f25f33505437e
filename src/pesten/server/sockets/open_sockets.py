"""The open websockets of a server, and closing them."""

import asyncio
from collections import defaultdict
from functools import partial
from typing import Protocol

_BETWEEN_TABLES = 0.02  # at which pace another server takes them in without its own players noticing
_PATIENCE = 5  # seconds, for a command that is under way


class OpenSocket(Protocol):
    async def run(self) -> None: ...

    def close(self) -> None:
        """Ends `run`, with the code that tells a client to connect again."""


class OpenSockets:
    def __init__(self) -> None:
        self._at: defaultdict[str | None, dict[asyncio.Task[None], OpenSocket]] = defaultdict(dict)

    def __len__(self) -> int:
        return sum(map(len, list(self._at.values())))

    def serve(self, code: str | None, socket: OpenSocket) -> None:
        task = asyncio.create_task(socket.run())
        self._at[code][task] = socket
        task.add_done_callback(partial(self._forget, code))

    async def close(self, code: str | None) -> None:
        if sockets := dict(self._at.get(code, {})):
            for socket in sockets.values():
                socket.close()
            _, stuck = await asyncio.wait(sockets, timeout=_PATIENCE)
            for task in stuck:
                task.cancel()

    async def close_all(self, within: float = 0) -> None:
        """Table by table, spread over at most so many seconds."""
        codes = list(self._at)

        async def in_turn(number: int) -> None:
            await asyncio.sleep(number * min(_BETWEEN_TABLES, within / len(codes)))
            await self.close(codes[number])

        await asyncio.gather(*map(in_turn, range(len(codes))))

    def _forget(self, code: str | None, task: asyncio.Task[None]) -> None:
        del self._at[code][task]
        if not self._at[code]:
            del self._at[code]
