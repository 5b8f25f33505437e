import asyncio
import sqlite3
import time
from contextlib import closing

import pytest

from pesten.store import Conflict, StoreError
from pesten.store.sqlite import SqliteStore


@pytest.fixture
async def store(tmp_path):
    store = SqliteStore(tmp_path / "new folder" / "tables.sqlite3")
    yield store
    await store.close()


async def test_entries_come_back_numbered_from_the_last_checkpoint(store):
    for after, entry in enumerate([b"a", b"b", b"c", b"d"]):
        await store.append("T", after, entry, checkpoint=entry in b"ac")
    assert await store.read("T") == [(3, b"c"), (4, b"d")]
    assert [entry for _, entry in await store.read("T", after=0)] == [b"a", b"b", b"c", b"d"]
    assert await store.read("U") == []


@pytest.mark.parametrize("after", [0, 2])
async def test_an_append_must_name_the_last_entry(store, after):
    await store.append("T", 0, b"first")
    with pytest.raises(Conflict):
        await store.append("T", after, b"other")
    assert await store.read("T") == [(1, b"first")]


async def test_a_conflict_does_not_spoil_the_entries_that_are_committed_with_it(store):
    appends = [store.append(code, 0, b"x") for code in "ABAC"]
    outcomes = await asyncio.gather(*appends, return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [type(None), type(None), Conflict, type(None)]
    assert sorted(await store.codes(10)) == ["A", "B", "C"]


async def test_purging_goes_by_a_tables_last_entry(store, monkeypatch):
    for code, after, when in [("OLD", 0, 1), ("LIVE", 0, 2), ("OLD", 1, 3), ("LIVE", 1, 100)]:
        monkeypatch.setattr(time, "time", lambda when=when: when)
        await store.append(code, after, b"x")
    assert await store.codes(10) == ["LIVE", "OLD"]
    assert await store.purge(before=50) == 1
    assert (await store.read("OLD"), len(await store.read("LIVE"))) == ([], 2)


async def test_a_full_disk_refuses_the_entry_and_the_log_goes_on_afterwards(store):
    await store.append("T", 0, b"first")
    store._db.execute("PRAGMA max_page_count = 8")
    with pytest.raises(StoreError):
        await store.append("T", 1, b"x" * 100_000)
    await store.append("T", 1, b"second")
    assert await store.read("T") == [(1, b"first"), (2, b"second")]


async def test_a_database_of_a_newer_release_is_refused_untouched(tmp_path):
    path = tmp_path / "tables.sqlite3"
    await SqliteStore(path).close()
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    assert refusal_without_a_trace(path) == "store.newer"


def test_another_programs_database_is_refused_untouched(tmp_path):
    with closing(sqlite3.connect(tmp_path / "recipes.db")) as db:
        db.execute("CREATE TABLE recipes (name)")
    assert refusal_without_a_trace(tmp_path / "recipes.db") == "store.foreign"


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    (tmp_path / "letter.txt").write_text("Lieve oma, " * 50)
    assert refusal_without_a_trace(tmp_path / "letter.txt") == "store.cannot-open"


def refusal_without_a_trace(path):
    before = path.read_bytes()
    with pytest.raises(StoreError) as refused:
        SqliteStore(path)
    assert path.read_bytes() == before
    assert str(path) in str(refused.value)
    return refused.value.reason


async def test_a_crowd_of_entries_is_stored_whole_and_a_conflict_in_it_costs_only_its_own(tmp_path):
    store = SqliteStore(tmp_path / "tables.sqlite3")
    appends = [store.append(f"T{number}", 0, b"first") for number in range(400)]
    appends += [
        store.append("T399", 1, b"second"),
        store.append("T0", 0, b"late"),
        store.append("T1", 5, b"gap"),
    ]
    results = await asyncio.gather(*appends, return_exceptions=True)
    assert [type(result) for result in results] == [type(None)] * 401 + [Conflict] * 2
    assert await store.read("T399") == [(1, b"first"), (2, b"second")]
    assert await store.read("T0") == await store.read("T1") == await store.read("T398") == [(1, b"first")]
    await store.close()
