import asyncio
import signal
import sys

import pytest

from tests.server.counting_players import counted_play
from tests.server.rig import catch_up, on_turn, play_on

KILLS = 5


@pytest.mark.slow
async def test_every_move_that_anyone_saw_survives_kill_after_kill(own_server, monkeypatch):
    monkeypatch.setattr("pesten.client.remote._LONGEST_PAUSE", 0.1)
    server, visitor = await own_server()
    async with counted_play(visitor) as some_play:
        for _ in range(KILLS):
            await some_play()
            await server.restart()
    assert server.log.read_text() == ""


async def test_a_command_sent_again_after_a_restart_gets_the_same_answer_and_does_nothing(own_server):
    server, visitor = await own_server()
    code, wires = await visitor.playing("Anna", "Bram")
    mover = on_turn(wires)
    answers = [await mover.play(mover.legal_moves[0]), await wires[0].do("addbot", bot="random")]
    commands = [
        (mover, next(said for said in mover.said if said["type"] == "play")),
        (wires[0], wires[0].said[-1]),
    ]
    await catch_up(wires)

    await server.restart()
    back = {wire: await visitor.hello(code, wire.secret) for wire in wires}
    for (wire, command), answer in zip(commands, answers, strict=True):
        await back[wire].socket.send_json(command)
        assert await back[wire].answer() == answer
    for wire in wires:
        await back[wire].settle()
        assert back[wire].known == wire.known


async def test_a_knock_that_falls_due_while_the_server_is_down_costs_nothing(own_server):
    server, visitor = await own_server()
    code, wires = await visitor.playing("Anna", "Bram", rules_text="hand_size = 2\n[cards.any]\nwild = true")
    await wires[0].do("configure", grace=2)
    debtor = on_turn(wires)
    await debtor.play(debtor.legal_moves[0])
    await debtor.say("shown", seq=debtor["seq"])
    await asyncio.gather(server.restart(), asyncio.sleep(2))

    back = await visitor.hello(code, debtor.secret)
    assert back["round"]["owing"] == [back["you"]["seat"]]
    await back.do("play", move="knock")
    assert len(back["hand"]["cards"]) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit the files of a running process")
async def test_a_full_disk_refuses_the_move_and_the_table_goes_on_afterwards(own_server):
    import resource

    server, visitor = await own_server()
    code, wires = await visitor.playing("Anna", "Bram")
    await play_on(wires, 3)
    before = [dict(wire.known) for wire in wires]

    # The next write stops half-way.
    room = server.db.with_name("tables.sqlite3-wal").stat().st_size + 1000
    allowed = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, allowed[1]))
    assert (await visitor.get("/healthz"))[0] == 503
    mover = on_turn(wires)
    move = mover.legal_moves[0]
    for _ in range(3):
        assert (await mover.play(move, id="the move"))["reason"] == "table.not-stored"
    status, refused = await visitor.request("POST", "/api/tables")
    assert (status, refused["reason"]) == (503, "server.storage")
    assert str(server.folder) not in refused["text"]
    for wire in wires:
        await wire.settle()
    assert [wire.known for wire in wires] == before
    assert (await visitor.hello(code, mover.secret)).known == mover.known

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, allowed)
    assert (await mover.play(move, id="the move"))["type"] == "done"
    assert (await visitor.get("/healthz"))[0] == 200
    await catch_up(wires)
    await play_on(wires, 3)
    await server.restart()
    assert (await visitor.summary(code))["moves"] == 7
    assert (await visitor.hello(code, mover.secret))["hand"] == mover["hand"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
async def test_a_signal_stops_the_server_cleanly(own_server, number):
    server, visitor = await own_server()
    code, wires = await visitor.playing("Anna", "Bram")
    silent = await visitor.dial(code)
    await play_on(wires, 2)
    server.process.send_signal(number)
    for wire in (*wires, silent):
        assert await wire.answer() is None
        assert wire.close_code == 1001
    assert await asyncio.to_thread(server.process.wait) == 0
    assert server.log.read_text() == ""
    assert not server.db.with_name("tables.sqlite3-wal").exists()
