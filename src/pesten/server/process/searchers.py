"""Processes for the `hard` bot, at the lowest priority, so that no table waits for another's search."""

import asyncio
import time

from pesten.bots.hard import Hard
from pesten.engine.views.view import View
from pesten.lab.workers import cores
from pesten.server.process.workers import Workers
from pesten.table.bots.search import Chances, NoTime

_MOST_PROCESSES = 4
_OVERDUE = 1.0


class Searchers(Workers):
    def __init__(self) -> None:
        super().__init__(min(max(cores() - 1, 1), _MOST_PROCESSES), niceness=19)

    async def search(self, view: View, seed: int | None, seconds: float) -> Chances:
        """The wait for a free process counts, so under load the searches get shorter and none gets later."""
        try:
            async with asyncio.timeout(seconds + _OVERDUE):
                return await self.run(_search, view, seed, time.time() + seconds)
        except TimeoutError:  # the machine has no time to spare, or the rules make even one step take long
            raise NoTime("server.busy") from None


def _search(view: View, seed: int | None, until: float) -> Chances:
    return Hard(seed, deadline=max(until - time.time(), 0)).advise(view)
