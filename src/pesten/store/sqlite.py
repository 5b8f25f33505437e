"""The log in a SQLite file. One thread does all the work, and commits waiting entries together."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from pesten.store import LAST, BookLine, Conflict, StoreError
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
) AND seq <= ?3 ORDER BY seq"""
_TABLES = """SELECT code, (
    SELECT written FROM entries WHERE code = first.code ORDER BY seq DESC LIMIT 1
) AS last FROM entries AS first WHERE seq = 1"""
_OLD = f"SELECT code FROM ({_TABLES}) WHERE last < CASE WHEN code IN named THEN ?2 ELSE ?1 END"
_EXISTS = "EXISTS (SELECT 1 FROM entries WHERE code = ?1)"
_WRITE_BOOK = f"INSERT OR REPLACE INTO book SELECT ?1, ?2, ?3, ?4 WHERE {_EXISTS}"
_READ_BOOK = "SELECT page, line, text FROM book WHERE code = ? AND page BETWEEN ? AND ? ORDER BY page, line"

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

    async def read(self, code: str, after: int | None = None, until: int = LAST) -> list[tuple[int, bytes]]:
        return await self._ask(_READ, code, after, until)

    async def dates(self, code: str) -> dict[int, float]:
        return dict(await self._ask("SELECT seq, written FROM entries WHERE code = ? AND checkpoint", code))

    async def write_book(self, code: str, lines: list[BookLine]) -> None:
        def write() -> None:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                self._db.executemany(_WRITE_BOOK, [(code, *line) for line in lines])

        await self._run(write)

    async def read_book(self, code: str, first: int, last: int) -> list[BookLine]:
        return await self._ask(_READ_BOOK, code, first, last)

    async def set_named(self, code: str, named: bool) -> None:
        name = f"INSERT OR IGNORE INTO named SELECT ?1 WHERE {_EXISTS}"
        await self._ask(name if named else "DELETE FROM named WHERE code = ?", code)

    async def delete(self, code: str) -> None:
        await self._run(lambda: self._delete(lambda: [(code,)]))

    async def codes(self, most: int) -> list[str]:
        return [code for code, _ in await self._ask(f"{_TABLES} ORDER BY last DESC LIMIT ?", most)]

    async def purge(self, before: float, named_before: float = 0) -> int:
        return await self._run(
            lambda: self._delete(lambda: self._db.execute(_OLD, (before, named_before)).fetchall())
        )

    async def check(self) -> None:
        await self._ask("SELECT 1 FROM entries LIMIT 1")

    async def close(self) -> None:
        await self._appends.finish()
        await self._run(self._db.close)
        self._thread.shutdown()

    async def _ask(self, statement: str, *values: object) -> list[Any]:
        return await self._run(lambda: self._db.execute(statement, values).fetchall())

    def _delete(self, which: Callable[[], list[tuple[str]]]) -> int:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            codes = which()
            for table in ("entries", "book", "named"):
                self._db.executemany(f"DELETE FROM {table} WHERE code = ?", codes)
        return len(codes)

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
