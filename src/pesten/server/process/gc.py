"""Looking for cycles by the clock, in place of Python's own garbage collection.

Python counts new objects less freed ones. A move frees as many as it makes, so the young objects pile up
unseen, and with 2,000 tables one look at them takes a fifth of a second.
"""

import asyncio
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_YOUNG_EVERY = 0.2
_YOUNG_LOOKS = 25  # between two weighings
_GROWTH = 1.25  # since the last look at everything, which stops the whole server for a moment


@contextmanager
def short_collections() -> Iterator[None]:
    gc.freeze()
    gc.disable()
    task = asyncio.create_task(_collect())
    try:
        yield
    finally:
        task.cancel()
        gc.enable()


async def _collect() -> None:
    kept = sys.getallocatedblocks()
    while True:
        for _ in range(_YOUNG_LOOKS):
            await asyncio.sleep(_YOUNG_EVERY)
            gc.collect(1)
        blocks = sys.getallocatedblocks()
        kept = min(kept, blocks)
        if blocks >= kept * _GROWTH:  # always, with an allocator that does not count
            gc.collect()
            kept = sys.getallocatedblocks()
