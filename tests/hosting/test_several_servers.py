"""Two real servers on a real PostgreSQL, behind a real nginx."""

import asyncio
import signal

import aiohttp
import psycopg
import pytest

import pesten
from tests.hosting.parts import PASSWORD
from tests.server.counting_players import counted_play
from tests.server.rig import PATIENCE, catch_up, eventually, on_turn, play_on


async def apart(site, **fields):
    """Anna on the first server, and Bram on the second."""
    code, (anna, bram) = await site.doors[0].playing("Anna", "Bram", **fields)
    await bram.socket.close()
    await anna.until(lambda: not present(anna, "Bram"))
    bram = await site.doors[1].hello(code, bram.secret)
    await anna.until(lambda: present(anna, "Bram"))
    await bram.until(lambda: present(bram, "Anna"))
    return code, anna, bram


def present(wire, name):
    return next(member["present"] for member in wire["table"]["members"] if member["name"] == name)


async def health_becomes(door, status):
    async with asyncio.timeout(PATIENCE):
        while (await door.get("/healthz"))[0] != status:  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def test_players_on_two_servers_see_one_game_and_a_bot_moves_once(host, database):
    site = await host(database)
    code, anna, bram = await apart(site)
    await play_on([anna, bram], 30)
    for wire, other_door in ((anna, site.doors[1]), (bram, site.doors[0])):
        newcomer = await other_door.hello(code, wire.secret)
        assert [newcomer[part] for part in ("hand", "events", "story")] == [
            wire[part] for part in ("hand", "events", "story")
        ]

    await anna.do("configure", pace=0, rounds=1000)
    for wire in (anna, bram):
        await wire.do("standin", member=wire["you"]["member"])
    goal = anna["table"]["round"] + 3
    await bram.until(lambda: bram["table"]["round"] >= goal)
    await anna.do("stop")
    summaries = [await door.summary(code) for door in site.doors]
    assert summaries[0]["moves"] == summaries[1]["moves"] > 30
    status, record = await site.front.get(f"/api/tables/{code}/record")
    assert (status, len(pesten.read_record(record).played) >= 3) == (200, True)
    assert [server.log.read_text() for server in site.servers] == ["", ""]


async def test_kills_and_a_rolling_restart_under_load_lose_and_double_nothing(host, database):
    site = await host(database)
    async with counted_play(site.front, tables=3) as some_play:
        for stop in (signal.SIGKILL, signal.SIGTERM):
            for server in site.servers:
                await some_play()
                server.process.send_signal(stop)
                assert await asyncio.to_thread(server.process.wait) == (
                    -stop if stop is signal.SIGKILL else 0
                )
                await some_play()  # on the other server alone
                await server.restart()
    assert [server.log.read_text() for server in site.servers] == ["", ""]


async def test_the_proxy_lets_everyone_in_as_soon_as_a_server_is_back(host, database):
    site = await host(database)
    code = await site.doors[0].new_table()
    for server in site.servers:
        server.kill()
    with pytest.raises(aiohttp.WSServerHandshakeError):
        await site.front.dial(code)
    await site.servers[0].restart()
    wires = await asyncio.gather(*(site.front.hello(code) for _ in range(20)))
    assert {wire["table"]["code"] for wire in wires} == {code}


async def test_a_server_that_wakes_from_a_freeze_cannot_overwrite_history(host, database):
    site = await host(database)
    code, anna, bram = await apart(site)
    while not anna.legal_moves:
        await play_on([anna, bram])
    frozen = site.servers[0].process
    frozen.send_signal(signal.SIGSTOP)
    await anna.say("play", id="in the freezer", move=anna.legal_moves[-1], step=anna["round"]["step"])
    await bram.until(lambda: not present(bram, "Anna"))
    elsewhere = await site.doors[1].hello(code, anna.secret)
    await play_on([elsewhere, bram], 5)

    frozen.send_signal(signal.SIGCONT)
    assert (await anna.answer())["reason"] == "table.stale"
    await anna.until(lambda: anna["seq"] == elsewhere["seq"])
    assert (anna["hand"], anna["events"]) == (elsewhere["hand"], elsewhere["events"])
    await elsewhere.socket.close()
    await play_on([anna, bram], 5)
    await bram.until(lambda: present(bram, "Anna"))


async def test_while_the_database_is_away_moves_are_refused_and_afterwards_all_goes_on(host, own_postgres):
    site = await host(own_postgres.url(), PESTEN_LOG_LEVEL="info")
    code, *wires = await apart(site)
    await play_on(wires, 3)
    mover = on_turn(wires)
    move, seq = mover.legal_moves[0], mover["seq"]

    own_postgres.crash()
    refused = await mover.play(move, id="the move")
    assert (refused["reason"], "Try again" in refused["text"]) == ("table.not-stored", True)
    for door in site.doors:
        assert (await door.get("/healthz"))[0] == 503
    assert (await site.front.request("POST", "/api/tables"))[1]["reason"] == "server.storage"

    # The watcher's server sleeps through the move, on a database that it has not found again.
    asleep = site.servers[1 - wires.index(mover)].process
    asleep.send_signal(signal.SIGSTOP)
    await asyncio.to_thread(own_postgres.start)
    await health_becomes(site.doors[wires.index(mover)], 200)
    assert await mover.play(move, id="the move") == {"type": "done", "id": "the move", "seq": seq + 1}
    asleep.send_signal(signal.SIGCONT)
    await catch_up(wires)
    for wire in wires:
        await wire.until(lambda wire=wire: present(wire, "Anna") and present(wire, "Bram"))
    await play_on(wires, 3)
    for door, server in zip(site.doors, site.servers, strict=True):
        await health_becomes(door, 200)
        log = server.log.read_text()
        assert "Lost touch with the database" in log
        assert not any(secret in log for secret in (PASSWORD, code, mover.secret, "Traceback"))


async def test_after_a_database_is_put_back_every_server_shows_what_it_holds(host, database, postgres):
    site = await host(database)
    code, *wires = await apart(site)
    seq = wires[0]["seq"]
    await play_on(wires, 3)
    postgres.run(
        f"""DELETE FROM pesten_entries WHERE seq > {seq}; UPDATE pesten_tables SET seq = {seq};
        SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE datname = current_database() AND pid <> pg_backend_pid()""",
        database,
    )
    for wire in wires:
        assert (await wire.answer(), wire.close_code) == (None, 1001)
    back = [await door.hello(code, wire.secret) for door, wire in zip(site.doors, wires, strict=True)]
    assert [wire["seq"] for wire in back] == [seq, seq]
    await play_on(back, 3)


async def test_a_draining_server_takes_nobody_new_and_answers_what_is_under_way(host, database, postgres):
    site = await host(database, count=1)
    [server], [door] = site.servers, site.doors
    _, wires = await door.playing("Anna", "Bram")
    mover = on_turn(wires)
    [watcher] = [wire for wire in wires if wire is not mover]
    with psycopg.connect(database) as slow:
        slow.execute("SELECT FROM pesten_tables FOR UPDATE")
        await mover.say("play", id="last", move=mover.legal_moves[0], step=mover["round"]["step"])
        await eventually(lambda: postgres.run("SELECT 1 FROM pg_locks WHERE NOT granted"))
        server.process.terminate()
        assert (await watcher.answer(), watcher.close_code) == (None, 1001)
        with pytest.raises(aiohttp.ClientConnectorError):
            await door.get("/healthz")
    assert (await mover.answer())["type"] == "done"
    assert (await mover.answer(), mover.close_code) == (None, 1001)
    assert await asyncio.to_thread(server.process.wait) == 0
