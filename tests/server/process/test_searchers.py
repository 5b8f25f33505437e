import asyncio
import multiprocessing
import os
import signal

import pesten
from pesten.bots.hard import Hard
from pesten.server.process.searchers import Searchers
from pesten.table.bots.runner import BotRunner
from tests.server.rig import on_turn


async def test_a_search_runs_in_a_humble_process_that_may_stall_or_die():
    game = pesten.Round.from_position(
        pesten.load_rules("standaard"),
        hands=["7H 9H 7S", "KC"],
        discard="6H",
        stock="3C 5C QS",
        turn=0,
        seed=1,
    )
    view, searchers, others = game.view(0), Searchers(), set(multiprocessing.active_children())
    try:
        assert await searchers.search(view, 3, 600) == Hard(3).advise(view)
        [process] = set(multiprocessing.active_children()) - others
        assert os.getpriority(os.PRIO_PROCESS, process.pid) == 19
        os.kill(process.pid, signal.SIGSTOP)
        runner = BotRunner(deadline=0, search=searchers.search)
        assert await runner.choose("hard", view, 3) is pesten.load_bot("normal", 3).choose(view)
        process.kill()
        assert await searchers.search(view, 3, 600) == Hard(3).advise(view)
    finally:
        await searchers.close()
    assert set(multiprocessing.active_children()) == others


async def test_a_server_gives_a_hint_and_its_processes_end_quietly_when_it_is_killed(own_server):
    server, visitor = await own_server()
    _, wires = await visitor.playing("Anna", "Bram")
    await wires[0].do("configure", hints=True)
    mover = on_turn(wires)
    while (answer := await mover.ask("hint", step=mover["round"]["step"])).get("reason") == "server.busy":
        pass  # it searches only with time to spare
    assert answer["advice"]["move"] in mover.legal_moves
    server.process.kill()
    await asyncio.to_thread(server.process.stdout.read)  # until the last process that shares it has ended
    assert server.log.read_text() == ""
