"""Looking for cycles by the clock, in place of Python's own garbage collection.

Python counts new objects less freed ones. A move frees as many as it makes, so the young objects pile up
unseen, and with 2,000 tables one look at them takes a fifth of a second. A look at all objects takes
longer still, so that waits for a quiet hour. Tables and connections leave no cycles behind, so a busy
server that keeps finding none looks at only a sample of its young objects.
"""

import asyncio
import gc
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

_PAUSE = 0.02  # seconds that a look at the young ones should take
_YOUNG_EVERY = (0.1, 0.5)  # at least and at most
_YOUNG_LOOKS = 120  # between two weighings
_COSTLY = 0.003  # seconds for a look, from which on they are worth saving
_IN_VAIN = 20  # looks in a row
_UNSEEN = 1.0  # seconds between two samples
_QUIET = 100_000  # blocks of memory since the start, or some 100 tables


@contextmanager
def short_collections() -> Iterator[None]:
    gc.freeze()
    gc.disable()
    task = asyncio.create_task(_collect(sys.getallocatedblocks()))
    try:
        yield
    finally:
        task.cancel()
        gc.enable()


async def _collect(at_the_start: int) -> None:
    wait, longest = _YOUNG_EVERY
    in_vain, passed_over = 0, False
    while True:
        for _ in range(_YOUNG_LOOKS):
            await asyncio.sleep(wait)
            began = time.thread_time()
            in_vain = 0 if gc.collect(1) else in_vain + 1
            took = max(time.thread_time() - began, 1e-6)
            wait = min(max(wait * _PAUSE / took, _YOUNG_EVERY[0]), longest)
            if in_vain >= _IN_VAIN and took >= _COSTLY:
                await asyncio.sleep(_UNSEEN)
                gc.freeze()
                wait, passed_over = _YOUNG_EVERY[0], True
        if sys.getallocatedblocks() - at_the_start < _QUIET:
            _look_at_all(passed_over)
            passed_over = False


def _look_at_all(frozen_too: bool) -> None:
    if frozen_too:
        gc.unfreeze()
    gc.collect()
    if frozen_too:
        gc.freeze()
