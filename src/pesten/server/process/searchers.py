"""Processes for the `hard` bot, at the lowest priority, so that no table waits for another's search."""

import asyncio
import os
import sys
import time
from concurrent.futures import BrokenExecutor, Executor
from contextlib import ExitStack, suppress
from functools import cache

from pesten.bots.hard import Hard
from pesten.engine.views.view import View
from pesten.lab.workers import cores, worker_pool
from pesten.server.errors import log
from pesten.table.bots.search import Chances, search_in_steps

_MOST_PROCESSES = 4
_OVERDUE = 1.0
# After a kill, multiprocessing tidies up its semaphores, and would say so in the log of the next start.
_TIDY_QUIETLY = "ignore::UserWarning:multiprocessing.resource_tracker"


class Searchers:
    """They start when the first search is asked for."""

    def __init__(self) -> None:
        self._open = ExitStack()
        self._pool: Executor | None = None

    async def search(self, view: View, seed: int | None, seconds: float) -> Chances:
        """The wait for a free process counts, so under load the searches get shorter and none gets later."""
        until = time.time() + seconds
        try:
            async with asyncio.timeout(seconds + _OVERDUE):
                with suppress(BrokenExecutor):
                    return await self._ask(view, seed, until)
                return await self._ask(view, seed, until)
        except TimeoutError:  # the machine has no time to spare for them
            return await search_in_steps(view, seed, 0)

    async def close(self) -> None:
        self._pool = None
        await asyncio.to_thread(self._open.pop_all().close)

    async def _ask(self, view: View, seed: int | None, until: float) -> Chances:
        if self._pool is None:
            if _TIDY_QUIETLY not in sys.warnoptions:
                sys.warnoptions.append(_TIDY_QUIETLY)  # new processes get these as options
            self._pool = self._open.enter_context(worker_pool(min(max(cores() - 1, 1), _MOST_PROCESSES)))
        pool = self._pool
        try:
            return await asyncio.wrap_future(pool.submit(_search, view, seed, until))
        except BrokenExecutor:
            if pool is self._pool:
                log.warning("A process of the bots ended, and a new one takes its place")
                await self.close()
            raise


def _search(view: View, seed: int | None, until: float) -> Chances:
    _step_back()
    return Hard(seed, deadline=max(until - time.time(), 0)).advise(view)


@cache
def _step_back() -> None:
    if sys.platform != "win32":
        os.nice(19)
