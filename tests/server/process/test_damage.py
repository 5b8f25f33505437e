"""Damage in the database is told to the players and the host, and costs no more than it must."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from pesten.store import Damaged
from pesten.store.sqlite_file import back_up
from pesten.table.state.entries import is_sound
from tests.server.rig import play_on, run_pesten

QUICK = "hand_size = 3\nknock = 'off'\n[cards.any]\nwild = true\n"
GARBLED = "entry = x'00000000'"
UNKNOWN_KEY = "entry = CAST(replace(CAST(entry AS TEXT), 'hand_size', 'hand_sise') AS BLOB)"
DEAL = "(SELECT max(seq) FROM entries WHERE code = :code AND checkpoint)"


def change(server, statement, code):
    with closing(sqlite3.connect(server.db)) as db, db:
        assert db.execute(statement, {"code": code}).rowcount


async def in_the_second_round(visitor):
    code, wires = await visitor.playing("Anna", "Bram", rules_text=QUICK)
    await play_on(wires, 5 + 2)
    return code, wires


def wins(wire):
    return [member["wins"] for member in wire["table"]["members"]]


@pytest.mark.slow
@pytest.mark.parametrize(
    "damage",
    [
        f"UPDATE entries SET {GARBLED} WHERE code = :code AND seq = {DEAL} + 1",
        f"DELETE FROM entries WHERE code = :code AND seq = {DEAL} + 1",
        f"UPDATE entries SET {GARBLED} WHERE code = :code AND seq = {DEAL}",
        f"UPDATE entries SET {UNKNOWN_KEY} WHERE code = :code AND seq = {DEAL}",
    ],
    ids=["a move", "a missing move", "the deal", "the rules in the deal"],
)
async def test_a_damaged_round_is_dealt_again_with_the_score_kept(own_server, damage):
    server, visitor = await own_server()
    code, wires = await in_the_second_round(visitor)
    change(server, damage, code)
    await server.restart()
    back = [await visitor.hello(code, wire.secret) for wire in wires]
    if back[0]["table"]["stage"] == "between":  # the last word that the deal waited for went with it
        await back[1].do("ready", round=1)
    for wire in back:
        await wire.until(lambda wire=wire: wire["table"]["stage"] == "playing" and wire["round"])
    assert (wins(back[0]), back[0]["table"]["round"], back[0]["round"]["counts"]) == (
        wins(wires[0]),
        2,
        [3, 3],
    )
    assert "does not replay" in server.log.read_text()
    await play_on(back, 5)
    assert (await visitor.get(f"/api/tables/{code}/record"))[1].count("\nwinner ") == 2


async def test_a_table_that_cannot_be_read_says_so_while_the_others_play_on(own_server):
    server, visitor = await own_server()
    (code, wires), (other, others) = [await in_the_second_round(visitor) for _ in range(2)]
    change(server, f"UPDATE entries SET {UNKNOWN_KEY} WHERE code = :code", code)
    await server.restart()
    assert (await visitor.hello(code, wires[0].secret)).last["reason"] == "server.table-damaged"
    assert (await visitor.summary(code))["reason"] == "server.table-damaged"
    assert "A table is damaged" in server.log.read_text()
    await play_on([await visitor.hello(other, wire.secret) for wire in others])


async def test_a_record_that_would_lack_a_round_is_not_given_and_a_backup_names_the_table(
    own_server, tmp_path
):
    server, visitor = await own_server()
    code, wires = await in_the_second_round(visitor)
    await play_on(wires, 3)
    change(server, f"UPDATE entries SET {GARBLED} WHERE code = :code AND seq = {DEAL} - 9 - 3", code)
    assert (await visitor.get(f"/api/tables/{code}/record"))[1]["reason"] == "table.record-damaged"
    assert (await visitor.get(f"/api/tables/{code}/record?round=2"))[0] == 200
    assert "does not replay" in server.log.read_text()
    result = await asyncio.to_thread(run_pesten, server.folder, "db", "backup", tmp_path / "copy")
    assert (result.returncode, result.stdout, code in result.stderr) == (1, "", True)
    assert [path.name for path in tmp_path.glob("copy*")] == ["copy.damaged"]


async def test_a_damaged_book_is_worked_out_anew(own_server):
    server, visitor = await own_server()
    code, _ = await in_the_second_round(visitor)
    path = f"/api/tables/{code}/history"
    whole = await visitor.get(path)
    change(server, "UPDATE book SET text = x'00' WHERE code = :code AND page = 1", code)
    assert [(await visitor.get(path))[0], await visitor.get(path)] == [503, whole]


async def test_a_backup_of_zeroed_pages_fails_whichever_they_are(own_server, tmp_path):
    server, visitor = await own_server()
    for _ in range(3):
        await in_the_second_round(visitor)
    await asyncio.to_thread(server.stop)
    whole, size = server.db.read_bytes(), 4096
    with closing(sqlite3.connect(server.db)) as db:
        assert db.execute("PRAGMA freelist_count").fetchone() == (0,)
    for page in range(1, len(whole) // size):
        server.db.write_bytes(whole[: page * size] + bytes(size) + whole[(page + 1) * size :])
        with pytest.raises(Damaged):
            back_up(server.db, tmp_path / "copy", is_sound)
    assert not (tmp_path / "copy").exists()
