import asyncio
import gc
import sys
import weakref

from pesten.server.config import Config
from pesten.server.limits import Limits
from pesten.server.process import gc as server_gc
from pesten.server.process.running import serving
from tests.server.rig import eventually, play_on, visiting


class Cycle:
    def __init__(self):
        self.itself = self


async def test_young_cycles_go_at_once_and_old_ones_only_while_the_server_is_quiet(monkeypatch):
    blocks = 1000
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: blocks)
    monkeypatch.setattr(server_gc, "_YOUNG_EVERY", (0, 0))
    monkeypatch.setattr(server_gc, "_YOUNG_LOOKS", 10)
    monkeypatch.setattr(gc, "freeze", lambda: None)
    with server_gc.short_collections():
        cycle, blocks = Cycle(), 1_000_000
        young, old = weakref.ref(Cycle()), weakref.ref(cycle)
        await eventually(lambda: young() is None)
        del cycle
        for _ in range(100):
            await asyncio.sleep(0)
        assert old() is not None
        blocks = 2000
        await eventually(lambda: old() is None)
    assert gc.isenabled()


async def test_what_a_busy_server_passes_over_goes_once_it_is_quiet(monkeypatch):
    blocks, passed_over, freeze = 1000, [], gc.freeze
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: blocks)
    for name, value in {"_YOUNG_EVERY": (0, 0), "_YOUNG_LOOKS": 10, "_COSTLY": 0, "_UNSEEN": 0}.items():
        monkeypatch.setattr(server_gc, name, value)

    def freeze_with_a_cycle():
        passed_over.append(weakref.ref(Cycle()))
        freeze()

    with server_gc.short_collections():
        blocks = 1_000_000
        monkeypatch.setattr(gc, "freeze", freeze_with_a_cycle)
        for _ in range(100):  # while it finds any, it looks at all that is young
            Cycle()
            await asyncio.sleep(0)
        assert not passed_over
        await eventually(lambda: len(passed_over) > 20)
        assert passed_over[0]() is not None
        blocks = 2000
        await eventually(lambda: passed_over[0]() is None)


async def test_a_table_and_its_connections_are_freed_without_a_look_for_cycles(tmp_path):
    def of_the_server():
        modules = (
            "pesten.table",
            "pesten.server.sockets",
            "aiohttp.web_request",
            "aiohttp.web_protocol",
        )
        return [type(one).__name__ for one in gc.garbage if type(one).__module__.startswith(modules)]

    config = Config(tmp_path / "db", limits=Limits(idle_seconds=0.01))
    async with serving(config) as running:
        gc.collect()
        gc.set_debug(gc.DEBUG_SAVEALL)
        try:
            async with visiting(running.url) as visitor:
                code, wires = await visitor.playing("Anna", "Bram", "Cas")
                await wires[0].do("addbot")
                await play_on(wires, 3)
                await wires[0].ask("play", move="nonsense")
                for path in ("/nothing", "/api/tables/222222", f"/api/tables/{code}/history"):
                    await visitor.get(path)
                await wires[0].socket.close()
            await eventually(lambda: not len(running.state.tables) and not len(running.state.sockets))
            gc.collect()
            assert of_the_server() == []
        finally:
            gc.set_debug(0)
            gc.garbage.clear()
