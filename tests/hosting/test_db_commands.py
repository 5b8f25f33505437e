"""`pesten db backup` and `pesten db move`, on the file of a server that is in mid-play."""

import asyncio

from pesten.store.opening import database_named, open_store
from tests.hosting.parts import PASSWORD
from tests.server.counting_players import counted_play
from tests.server.rig import Server, on_turn, play_on, run_pesten, visiting


async def db(server, *arguments):
    return await asyncio.to_thread(run_pesten, server.folder, "db", *arguments)


async def test_a_backup_of_a_busy_server_opens_with_the_table_as_it_stood(tmp_path):
    copy = tmp_path / "copy.sqlite3"
    with Server(tmp_path / "live") as server:
        async with visiting(server.url) as visitor, counted_play(visitor, tables=1) as some_play:
            code, wires = await visitor.playing("Anna", "Bram")
            await play_on(wires, 5)
            await some_play()
            assert (await db(server, "backup", copy)).stdout == f"Backed up 2 tables to {copy}\n"
        before = copy.read_bytes()
        assert "exists already" in (await db(server, "backup", copy)).stderr
        assert copy.read_bytes() == before
    with Server(tmp_path / "restored", "--db", copy) as server:
        async with visiting(server.url) as visitor:
            back = [await visitor.hello(code, wire.secret) for wire in wires]
            assert [wire["hand"] for wire in back] == [wire["hand"] for wire in wires]
            await play_on(back)


def test_a_backup_of_what_is_not_there_makes_nothing(tmp_path):
    result = run_pesten(tmp_path, "db", "backup", tmp_path / "copy.sqlite3")
    assert (result.returncode, "cannot be opened" in result.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == []


async def test_a_live_table_moves_to_postgresql_and_the_file_takes_no_move_that_would_be_lost(
    tmp_path, database
):
    with Server(tmp_path / "old") as old:
        async with visiting(old.url) as visitor:
            code, wires = await visitor.playing("Anna", "Bram")
            while wires[0]["table"]["round"] < 2:
                await play_on(wires)
            _, record = await visitor.get(f"/api/tables/{code}/record")
            await wires[0].do("rename", name="Ons")
            _, history = await visitor.get(f"/api/tables/{code}/history")

            failed = await db(old, "move", database.replace(PASSWORD, "geheim"))
            assert (failed.returncode, "geheim" in failed.stderr) == (1, False)
            await play_on(wires)
            assert (await db(old, "move", database)).stdout.startswith("Moved 1 table.")
            mover = on_turn(wires)
            assert (await mover.play(mover.legal_moves[0]))["reason"] == "table.not-stored"
    assert "were moved to PostgreSQL" in run_pesten(old.folder, "serve", "--port", 0).stderr

    with Server(tmp_path / "new", "--db", database) as new:
        async with visiting(new.url) as visitor:
            back = [await visitor.hello(code, wire.secret) for wire in wires]
            assert [wire["hand"] for wire in back] == [wire["hand"] for wire in wires]
            assert (await visitor.get(f"/api/tables/{code}/record"))[1] == record
            assert (await visitor.get(f"/api/tables/{code}/history"))[1] == history
            store = await open_store(database_named(database))
            assert (await store.purge(2**33), len(await store.read_book(code, 0, 1))) == (0, 2)
            await store.close()
            await play_on(back, 2)
            assert (await db(old, "move", database)).stdout.startswith("Moved 0 tables.")
            await play_on(back, 2)


async def test_a_code_that_is_in_both_databases_stops_the_move_and_leaves_the_file_in_use(tmp_path, database):
    path = tmp_path / "tables.sqlite3"
    file, there = await open_store(path), await open_store(database_named(database))
    for store, code, entry in ((file, "FREE", b"x"), (file, "TAKEN", b"ours"), (there, "TAKEN", b"theirs")):
        await store.append(code, 0, entry)
    assert "TAKEN" in run_pesten(tmp_path, "db", "move", database).stderr
    assert await there.codes(5) == ["TAKEN"]
    await file.append("TAKEN", 1, b"goes on")
    await asyncio.gather(file.close(), there.close())
