"""How a table has the `hard` bot search when it has no other process for that."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import lru_cache

from pesten.bots.hard import Hard
from pesten.engine.moves import Move
from pesten.engine.views.view import View

Chances = list[tuple[Move, float]]  # for each legal move, the best first
Search = Callable[[View, int | None, float], Awaitable[Chances]]  # with a seed, and for so many seconds


async def search_in_steps(view: View, seed: int | None, seconds: float) -> Chances:
    """Compiled code keeps the GIL, so a thread would hold up the loop too.

    Instead all searches take short steps in turn, one for each pass of the loop, however many there are.
    """
    search = Hard(seed, deadline=seconds).search(view)
    going = True
    while going:
        async with _one_at_a_time(asyncio.get_running_loop()):
            going = search.step()
            await asyncio.sleep(0)
    return search.advice()


@lru_cache(maxsize=8)
def _one_at_a_time(loop: asyncio.AbstractEventLoop) -> asyncio.Lock:
    return asyncio.Lock()
