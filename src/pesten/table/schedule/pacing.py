"""Work that takes more than a move does goes one piece for each pass of the event loop."""

import asyncio
from functools import lru_cache

SLICE = 0.003  # seconds, for work that can be cut into pieces


async def give_way() -> None:
    """However many call this at once, the other tables' moves go in between each two of them."""
    async with _queue(asyncio.get_running_loop()):
        await asyncio.sleep(0)


@lru_cache(maxsize=8)
def _queue(loop: asyncio.AbstractEventLoop) -> asyncio.Lock:
    return asyncio.Lock()
