"""Worker processes that leave Ctrl-C to their parent, and never outlive it."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

_MOST_ON_WINDOWS = 61  # all that it can wait for at once
_GRACE_SECONDS = 0.3

Result = TypeVar("Result")


def cores() -> int:
    """Those that this process may use, which in a container can be fewer than the computer has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def worker_pool(jobs: int | None = None) -> Iterator[Executor]:
    """A process for each core, or `jobs` of them. Leaving the block also stops a bot that never answers."""
    jobs = jobs or cores()
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pool = _Pool(jobs, context, initializer=_begin, initargs=(lifeline,))
    try:
        yield pool
    finally:
        held.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()


class _Pool(ProcessPoolExecutor):
    def submit(self, task: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        if sys.platform == "win32":
            return super().submit(task, *args, **kwargs)
        # Workers start in here. They inherit the mask, so that Ctrl-C during their imports does no harm.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return super().submit(task, *args, **kwargs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _begin(lifeline: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(lifeline,), daemon=True).start()


def _end_with(lifeline: Any) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()  # nothing is ever sent: it ends when the parent lets go or dies
    time.sleep(_GRACE_SECONDS)  # in which an idle worker is told to stop in the ordinary way
    os._exit(1)
