import asyncio
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from pesten.store import StoreError, sqlite_file
from pesten.store.sqlite import SqliteStore


@pytest.fixture
async def store(tmp_path):
    store = SqliteStore(tmp_path / "new folder" / "tables.sqlite3")
    yield store
    await store.close()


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


async def test_a_long_log_is_deleted_whole(store):
    await asyncio.gather(
        *(store.append("T", after, b"x", checkpoint=after % 50 == 0) for after in range(2500))
    )
    assert len(await store.read("T", after=0)) == 2500
    assert (await store.purge(time.time() + 1), await store.read("T", after=0)) == (1, [])


async def test_a_file_of_the_first_version_is_upgraded_whole_or_not_at_all(tmp_path, monkeypatch):
    path = Path(shutil.copy(Path(__file__).parents[1] / "released/1/tables.sqlite3", tmp_path))

    def contents():
        with closing(sqlite3.connect(path)) as db:
            return db.execute("PRAGMA user_version").fetchone()[0], db.execute(
                "SELECT * FROM entries"
            ).fetchall()

    _, entries = contents()
    with monkeypatch.context() as failing:
        failing.setattr(sqlite_file, "MIGRATIONS", (*sqlite_file.MIGRATIONS, ("NOT SQL",)))
        with pytest.raises(StoreError):
            SqliteStore(path)
    assert contents() == (1, entries)
    await SqliteStore(path).close()
    assert contents() == (sqlite_file.VERSION, entries)
