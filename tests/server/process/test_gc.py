import asyncio
import gc
import sys
import weakref

from pesten.server.process import gc as server_gc
from tests.server.rig import eventually


class Cycle:
    def __init__(self):
        self.itself = self


async def test_young_cycles_go_at_once_and_old_ones_when_memory_has_grown(monkeypatch):
    blocks = 1000
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: blocks)
    monkeypatch.setattr(server_gc, "_YOUNG_EVERY", 0)
    monkeypatch.setattr(gc, "freeze", lambda: None)
    with server_gc.short_collections():
        cycle = Cycle()
        young, old = weakref.ref(Cycle()), weakref.ref(cycle)
        await eventually(lambda: young() is None)
        del cycle
        for _ in range(100):
            await asyncio.sleep(0)
        assert old() is not None
        blocks = 2000
        await eventually(lambda: old() is None)
    assert gc.isenabled()
