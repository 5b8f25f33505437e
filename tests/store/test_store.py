"""What every store promises, on SQLite and on a real PostgreSQL."""

import asyncio
import time

import pytest

from pesten.store import Conflict
from pesten.store.opening import database_named, open_store


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def place(request, tmp_path):
    name = tmp_path / "tables.sqlite3" if request.param == "sqlite" else request.getfixturevalue("database")
    return database_named(str(name))


@pytest.fixture
async def store(place):
    store = await open_store(place)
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


async def test_a_crowd_of_entries_is_stored_whole_and_a_conflict_in_it_costs_only_its_own(store):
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


async def test_of_two_processes_that_write_the_same_entry_exactly_one_succeeds(store, place):
    other = await open_store(place)
    codes = [f"T{number}" for number in range(30)]
    for after in range(5):
        ours = [store.append(code, after, b"ours") for code in codes]
        theirs = [other.append(code, after, b"theirs") for code in reversed(codes)]
        outcomes = await asyncio.gather(*ours, *theirs, return_exceptions=True)
        for code, our, their in zip(codes, outcomes, reversed(outcomes), strict=False):
            assert {type(our), type(their)} == {type(None), Conflict}
            assert await store.read(code, after) == [(after + 1, b"ours" if our is None else b"theirs")]
    await other.close()


async def test_any_bytes_come_back_after_reopening(store, place):
    entries = [bytes(range(256)), b"'; DROP TABLE entries; --", b"x" * 300_000, b""]
    for after, entry in enumerate(entries):
        await store.append("T", after, entry)
    again = await open_store(place)
    assert await again.read("T") == list(enumerate(entries, 1))
    await again.check()
    await again.close()


async def test_purging_goes_by_a_tables_last_entry(store):
    for code, after in [("OLD", 0), ("LIVE", 0), ("OLD", 1)]:
        await store.append(code, after, b"x")
    between = time.time()
    await store.append("LIVE", 1, b"x")
    assert await store.codes(10) == ["LIVE", "OLD"]
    assert await store.purge(before=between) == 1
    assert (await store.read("OLD"), len(await store.read("LIVE"))) == ([], 2)
    with pytest.raises(Conflict):
        await store.append("OLD", 2, b"x")


async def test_a_read_can_stop_at_an_entry(store):
    for after in range(4):
        await store.append("T", after, b"x")
    assert await store.read("T", after=1, until=3) == [(2, b"x"), (3, b"x")]


async def test_a_book_gives_its_pages_in_order_with_the_latest_of_each_line(store):
    await store.append("T", 0, b"x")
    await store.write_book("T", [(2, 1, b"c"), (0, 0, b"old"), (1, 10, b"b"), (1, 9, b"a")])
    await store.write_book("T", [(0, 0, b"new")])
    assert await store.read_book("T", 0, 1) == [(0, 0, b"new"), (1, 9, b"a"), (1, 10, b"b")]


async def test_a_named_table_has_its_own_time_and_nothing_of_a_table_outlives_it(store):
    for code in ("NAMED", "PLAIN", "DELETED"):
        await store.append(code, 0, b"x")
        await store.write_book(code, [(0, 0, b"x")])
        await store.set_named(code, code != "PLAIN")
    await store.delete("DELETED")
    await store.write_book("DELETED", [(1, 0, b"late")])
    later = time.time() + 60
    assert (await store.purge(later), await store.codes(10)) == (1, ["NAMED"])
    assert (await store.purge(0, named_before=later), await store.codes(10)) == (1, [])
    for code in ("NAMED", "PLAIN", "DELETED"):
        await store.append(code, 0, b"another table")
        assert await store.read_book(code, 0, 9) == []
    assert await store.purge(later) == 3
