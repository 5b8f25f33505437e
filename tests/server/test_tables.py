"""What cannot be seen from outside the process: these tests run the server inside their own."""

import asyncio
import gc
import weakref
from contextlib import asynccontextmanager

import pytest

import pesten
from pesten.api.errors import Denied
from pesten.protocol.messages import Settings
from pesten.server import tables
from pesten.server.limits import Limits
from pesten.server.process import running
from pesten.server.process.running import Config, serving
from pesten.server.tables import OpenTables
from pesten.store import StoreError
from pesten.store.sqlite import SqliteStore
from pesten.table.table import Table
from tests.server.rig import eventually, on_turn, play_on, visiting

RULES = pesten.load_rules("standaard")


@pytest.fixture
async def store(tmp_path):
    store = SqliteStore(tmp_path / "tables.sqlite3")
    yield store
    await store.close()


@asynccontextmanager
async def inside(folder, **setup):
    async with serving(Config(folder / "tables.sqlite3", **setup)) as server, visiting(server.url) as visitor:
        yield server.state, visitor


async def test_many_who_come_at_once_get_the_same_table(store):
    await Table.create(store, "222222", RULES)
    open_tables = OpenTables(store, idle_seconds=60)

    async def visit():
        async with open_tables.use("222222") as table:
            return table

    assert len(set(await asyncio.gather(*(visit() for _ in range(20))))) == 1
    await open_tables.close()


async def test_whoever_comes_while_a_table_is_put_away_waits_and_gets_a_new_one(store, monkeypatch):
    closing, closed = asyncio.Event(), []

    async def slow_close(table):
        closing.set()
        await asyncio.sleep(0.02)
        closed.append(table)

    monkeypatch.setattr(Table, "close", slow_close)
    open_tables = OpenTables(store, idle_seconds=0)
    code = await open_tables.create(RULES, Settings())
    await closing.wait()
    async with open_tables.use(code) as table:
        assert len(closed) == 1
        assert table not in closed
    await open_tables.close()


async def test_a_code_that_is_taken_is_not_given_out_again(store, monkeypatch):
    await Table.create(store, "222222", RULES)
    monkeypatch.setattr(tables, "new_code", iter(["222222", "333333", "333333", "444444"]).__next__)
    open_tables = OpenTables(store, idle_seconds=60)
    assert [await open_tables.create(RULES, Settings()) for _ in range(2)] == ["333333", "444444"]
    await open_tables.close()


async def test_a_wrong_code_leaves_nothing_in_memory(store):
    open_tables = OpenTables(store, idle_seconds=60)
    with pytest.raises(Denied):
        async with open_tables.use("222222"):
            pass
    assert len(open_tables) == 0


async def test_an_idle_table_leaves_memory_and_resumes_where_it_stood(tmp_path, request):
    gc.disable()  # a server looks for old cycles only now and then
    request.addfinalizer(gc.enable)
    async with inside(tmp_path, limits=Limits(idle_seconds=0)) as (house, visitor):
        code, wires = await visitor.playing("Anna", "Bram")
        await play_on(wires, 4)
        async with house.tables.use(code) as table:
            remembered = weakref.ref(table.book)  # which it holds; a compiled class has no weak references
        del table
        for wire in wires:
            await wire.socket.close()
        await eventually(lambda: len(house.tables) == 0)
        await eventually(lambda: remembered() is None)

        back = [await visitor.hello(code, wire.secret) for wire in wires]
        assert (back[1]["hand"], back[1]["story"]) == (wires[1]["hand"], wires[1]["story"])
        await play_on(back)


async def test_a_running_server_deletes_old_tables_and_sends_their_guests_away(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "_PURGE_EVERY", 0.01)
    async with inside(tmp_path, keep_days=1) as (_, visitor):
        code = await visitor.new_table()
        forgotten_tab = await visitor.hello(code)
        monkeypatch.setattr(running, "_DAY", 0)
        assert await forgotten_tab.hear() is None
        assert (await visitor.summary(code))["reason"] == "server.no-table"


async def test_a_fault_in_one_command_is_logged_and_answered_and_disturbs_nobody(
    tmp_path, monkeypatch, caplog
):
    def broken(*_):
        raise KeyError("an inner detail")

    async with inside(tmp_path) as (_, visitor):
        _, wires = await visitor.playing("Anna", "Bram")
        mover = on_turn(wires)
        with monkeypatch.context() as patch:
            patch.setattr("pesten.table.state.match.MatchState.seat_of", broken)
            patch.setattr(Table, "summary", broken)
            answer = await mover.play(mover.legal_moves[0], id="unlucky")
            status, refused = await visitor.get(f"/api/tables/{mover['table']['code']}")
        assert (answer["id"], answer["reason"]) == ("unlucky", "server.fault")
        assert (status, refused["reason"]) == (500, "server.fault")
        assert "an inner detail" in caplog.text
        assert "an inner detail" not in answer["text"]
        assert mover.secret not in caplog.text
        await play_on(wires, 2)
        assert mover["round"]["moves_made"] == 2


async def test_a_server_whose_database_is_away_is_not_healthy(tmp_path, monkeypatch):
    async def away():
        raise StoreError("store.failed", database="tables.sqlite3", cause="away")

    async with inside(tmp_path) as (house, visitor):
        monkeypatch.setattr(house.store, "check", away)
        status, refused = await visitor.get("/healthz")
        assert (status, refused["reason"]) == (503, "server.storage")


async def test_on_a_home_network_a_link_made_on_this_computer_works_for_others(tmp_path):
    async with inside(tmp_path) as (house, visitor):
        house.lan_url = "http://192.168.1.20:8000"
        _, made = await visitor.request("POST", "/api/tables")
        assert made["link"] == f"http://192.168.1.20:8000/t/{made['code']}"
