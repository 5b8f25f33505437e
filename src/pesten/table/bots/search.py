"""How a table has the `hard` bot search when it has no other process for that."""

from collections.abc import Awaitable, Callable

from pesten.bots.hard import Hard
from pesten.engine.moves import Move
from pesten.engine.views.view import View
from pesten.errors import PestenError
from pesten.table.schedule.pacing import give_way

Chances = list[tuple[Move, float]]  # for each legal move, the best first
Search = Callable[[View, int | None, float], Awaitable[Chances]]  # with a seed, and for so many seconds


class NoTime(PestenError):
    """A search that came to nothing this once."""


async def search_in_steps(view: View, seed: int | None, seconds: float) -> Chances:
    """Compiled code keeps the GIL, so a thread would hold up the loop too.

    Instead all searches take short steps in turn.
    """
    search = Hard(seed, deadline=seconds).search(view)
    going = True
    while going:
        await give_way()
        going = search.step()
    return search.advice()
