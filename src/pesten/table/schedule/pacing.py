"""Work that takes more than a move does goes one piece at a time, with the other tables' moves in between."""

import asyncio
from functools import lru_cache

SLICE = 0.003  # seconds, for work that can be cut into pieces
_REST = 0.008


async def give_way(heavy: bool = False) -> None:
    """However many call this at once, one goes on in each pass of the event loop.

    A move takes several passes, so `heavy` pieces also leave a rest for that. They have a queue of their own.
    """
    async with _queue(asyncio.get_running_loop(), heavy):
        await asyncio.sleep(_REST if heavy else 0)


@lru_cache(maxsize=8)
def _queue(loop: asyncio.AbstractEventLoop, heavy: bool) -> asyncio.Lock:
    return asyncio.Lock()
