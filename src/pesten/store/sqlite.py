"""The log in a SQLite file. One thread does all the work, and commits waiting entries together."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from pesten.store import Conflict, StoreError
from pesten.store.batches import Batches
from pesten.store.sqlite_file import open_file

T = TypeVar("T")

# An entry whose number is taken, or whose predecessor is missing, breaks a constraint and undoes it all.
_APPEND = """WITH new (code, after, checkpoint, written, entry) AS (VALUES {rows})
INSERT INTO entries SELECT code, CASE after WHEN 0 THEN 1 ELSE (
    SELECT seq + 1 FROM entries WHERE code = new.code AND seq = new.after
) END, checkpoint, written, entry FROM new"""
_LARGEST_BATCH = 190  # five values each, and an old SQLite takes 999
_READ = """SELECT seq, entry FROM entries WHERE code = ?1 AND seq > coalesce(
    ?2, (SELECT seq - 1 FROM entries WHERE code = ?1 AND checkpoint ORDER BY seq DESC LIMIT 1), 0
) ORDER BY seq"""
_TABLES = """SELECT code, (
    SELECT written FROM entries WHERE code = first.code ORDER BY seq DESC LIMIT 1
) AS last FROM entries AS first WHERE seq = 1"""

_Row = tuple[str, int, bool, float, bytes]


class SqliteStore:
    """Implements `Store`."""

    pubsub = None

    def __init__(self, path: Path | str) -> None:
        self._path = Path(path)
        self._db = open_file(self._path)
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._appends = Batches(self._write, _LARGEST_BATCH)

    async def append(self, code: str, after: int, entry: bytes, checkpoint: bool = False) -> None:
        if not await self._appends.ask((code, after, checkpoint, time.time(), entry)):
            raise Conflict

    async def read(self, code: str, after: int | None = None) -> list[tuple[int, bytes]]:
        return await self._run(lambda: self._db.execute(_READ, (code, after)).fetchall())

    async def codes(self, most: int) -> list[str]:
        query = f"{_TABLES} ORDER BY last DESC LIMIT ?"
        return await self._run(lambda: [code for code, _ in self._db.execute(query, (most,))])

    async def purge(self, before: float) -> int:
        def delete() -> int:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                old = self._db.execute(f"SELECT code FROM ({_TABLES}) WHERE last < ?", (before,)).fetchall()
                self._db.executemany("DELETE FROM entries WHERE code = ?", old)
            return len(old)

        return await self._run(delete)

    async def check(self) -> None:
        await self._run(lambda: self._db.execute("SELECT 1 FROM entries LIMIT 1").fetchall())

    async def close(self) -> None:
        await self._appends.finish()
        await self._run(self._db.close)
        self._thread.shutdown()

    async def _run(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except sqlite3.Error as error:
            raise StoreError("store.failed", database=str(self._path), cause=str(error)) from error

    async def _write(self, rows: list[_Row]) -> list[bool]:
        return await self._run(lambda: self._commit(rows))

    def _commit(self, rows: list[_Row]) -> list[bool]:
        # One statement if it can be, since after each this thread has to wait for the interpreter's lock.
        if self._insert(rows):
            return [True] * len(rows)
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            return [self._insert([row]) for row in rows]

    def _insert(self, rows: list[_Row]) -> bool:
        statement = _APPEND.format(rows=", ".join(["(?, ?, ?, ?, ?)"] * len(rows)))
        try:
            self._db.execute(statement, [value for row in rows for value in row])
        except sqlite3.IntegrityError:
            return False
        return True
