"""Other processes for work that takes more than a moment. A thread would share the tables' interpreter."""

import asyncio
import os
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from contextlib import ExitStack, suppress
from functools import cache
from typing import Any, TypeVar

from pesten.api.errors import Denied
from pesten.lab.workers import worker_pool
from pesten.server.errors import log

Result = TypeVar("Result")

# After a kill, multiprocessing tidies up its semaphores, and would say so in the log of the next start.
_TIDY_QUIETLY = "ignore::UserWarning:multiprocessing.resource_tracker"


class Workers:
    """They start when the first job is asked for. Beyond `most_jobs` that wait or run, one is refused."""

    def __init__(self, processes: int, niceness: int, most_jobs: int = sys.maxsize) -> None:
        self._processes = processes
        self._niceness = niceness
        self._room = most_jobs
        self._open = ExitStack()
        self._pool: Executor | None = None

    async def run(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """If a process dies, its job is tried once more."""
        if not self._room:
            raise Denied(503, "server.busy")
        self._room -= 1
        try:
            with suppress(BrokenExecutor):
                return await self._ask(work, arguments)
            return await self._ask(work, arguments)
        finally:
            self._room += 1

    async def close(self) -> None:
        self._pool = None
        await asyncio.to_thread(self._open.pop_all().close)

    async def _ask(self, work: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
        if self._pool is None:
            if _TIDY_QUIETLY not in sys.warnoptions:
                sys.warnoptions.append(_TIDY_QUIETLY)  # new processes get these as options
            self._pool = self._open.enter_context(worker_pool(self._processes))
        pool = self._pool
        try:
            return await asyncio.wrap_future(pool.submit(_work, self._niceness, work, arguments))
        except BrokenExecutor:
            if pool is self._pool:
                log.warning("A worker process ended, and a new one takes its place")
                await self.close()
            raise


def _work(niceness: int, work: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
    _step_back(niceness)
    return work(*arguments)


@cache
def _step_back(niceness: int) -> None:
    if sys.platform != "win32":
        os.nice(niceness)
