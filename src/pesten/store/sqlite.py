"""The log in a SQLite file. One thread commits waiting entries together, and another does the reading."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from pesten.store import LAST, BookLine, Conflict, Damaged, StoreError
from pesten.store.batches import Batches
from pesten.store.sqlite_file import connect, open_file

T = TypeVar("T")

# An entry whose number is taken, or whose predecessor is missing, breaks a constraint and undoes it all.
_APPEND = """WITH new (code, after, checkpoint, written, entry) AS (VALUES {rows})
INSERT INTO entries SELECT code, CASE after WHEN 0 THEN 1 ELSE (
    SELECT seq + 1 FROM entries WHERE code = new.code AND seq = new.after
) END, checkpoint, written, entry FROM new"""
_LARGEST_BATCH = 190  # five values each, and an old SQLite takes 999
_CHECKPOINT = "(SELECT seq FROM entries WHERE code = ?1 AND checkpoint ORDER BY seq DESC LIMIT 1)"
_READ = f"""SELECT seq, CAST(entry AS BLOB) FROM entries
WHERE code = ?1 AND seq > coalesce(?2, {_CHECKPOINT} - 1, 0) AND seq <= ?3 ORDER BY seq"""
_TABLES = """SELECT code, (
    SELECT written FROM entries WHERE code = first.code ORDER BY seq DESC LIMIT 1
) AS last FROM entries AS first WHERE seq = 1"""
_OLD = f"SELECT code, last FROM ({_TABLES}) WHERE last < CASE WHEN code IN named THEN ?2 ELSE ?1 END"
_LAST_WRITTEN = "SELECT written FROM entries WHERE code = ? ORDER BY seq DESC LIMIT 1"
_DELETED_AT_ONCE = 1000
_DELETE_HISTORY = f"""DELETE FROM entries WHERE code = ?1 AND seq IN (
    SELECT seq FROM entries WHERE code = ?1 AND seq > 1 AND seq < {_CHECKPOINT} LIMIT {_DELETED_AT_ONCE}
)"""
_EXISTS = "EXISTS (SELECT 1 FROM entries WHERE code = ?1)"
_WRITE_BOOK = f"INSERT OR REPLACE INTO book SELECT ?1, ?2, ?3, ?4 WHERE {_EXISTS}"
_READ_BOOK = "SELECT page, line, text FROM book WHERE code = ? AND page BETWEEN ? AND ? ORDER BY page, line"
# More than a deal takes, so that it fails before the games do.
_TRIAL_WRITE = ("INSERT INTO trial_write VALUES (randomblob(32768))", "DELETE FROM trial_write")

_Row = tuple[str, int, int, float, bytearray]  # for a bool or bytes, sqlite3 first looks for an adapter


class SqliteStore:
    """Implements `Store`."""

    pubsub = None

    def __init__(self, path: Path | str) -> None:
        self._path = Path(path)
        self._db, self._writer = open_file(self._path), ThreadPoolExecutor(1, "sqlite-writer")
        self._reading, self._reader = connect(self._path), ThreadPoolExecutor(1, "sqlite-reader")
        self._appends = Batches(self._append, _LARGEST_BATCH)
        self._book_lines = Batches(self._write_books, _LARGEST_BATCH)
        self._checks = Batches(self._try_writing, _LARGEST_BATCH)

    async def append(self, code: str, after: int, entry: bytes, checkpoint: bool = False) -> None:
        if not await self._appends.ask((code, after, int(checkpoint), time.time(), bytearray(entry))):
            raise Conflict

    async def read(self, code: str, after: int | None = None, until: int = LAST) -> list[tuple[int, bytes]]:
        return await self._read(_READ, code, after, until)

    async def dates(self, code: str) -> dict[int, float]:
        return dict(await self._read("SELECT seq, written FROM entries WHERE code = ? AND checkpoint", code))

    async def write_book(self, code: str, lines: list[BookLine]) -> None:
        await self._book_lines.ask([(code, *line) for line in lines])

    async def read_book(self, code: str, first: int, last: int) -> list[BookLine]:
        return await self._read(_READ_BOOK, code, first, last)

    async def set_named(self, code: str, named: bool) -> None:
        name = f"INSERT OR IGNORE INTO named SELECT ?1 WHERE {_EXISTS}"
        statement = name if named else "DELETE FROM named WHERE code = ?"
        await self._write(lambda: self._db.execute(statement, (code,)).rowcount)

    async def delete(self, code: str) -> None:
        await self._delete(code, None)

    async def codes(self, most: int) -> list[str]:
        return [code for code, _ in await self._read(f"{_TABLES} ORDER BY last DESC LIMIT ?", most)]

    async def purge(self, before: float, named_before: float = 0) -> int:
        old = await self._read(_OLD, before, named_before)
        return sum([await self._delete(code, written) for code, written in old])

    async def check(self) -> None:
        await self._checks.ask(None)
        self._appends.check()

    async def close(self) -> None:
        for batches in (self._appends, self._book_lines, self._checks):
            await batches.finish()
        for thread, db in ((self._reader, self._reading), (self._writer, self._db)):
            await self._run(thread, db.close)
            thread.shutdown()

    async def _read(self, statement: str, *values: object) -> list[Any]:
        try:
            return await self._run(self._reader, lambda: self._reading.execute(statement, values).fetchall())
        except StoreError as error:
            if getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_CORRUPT:
                raise Damaged(error.reason, **error.values) from error
            raise

    async def _write(self, work: Callable[[], T]) -> T:
        return await self._run(self._writer, lambda: self._in_transaction(work))

    async def _run(self, thread: ThreadPoolExecutor, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(thread, work)
        except sqlite3.Error as error:
            raise StoreError("store.failed", database=str(self._path), cause=str(error)) from error

    def _in_transaction(self, work: Callable[[], T]) -> T:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            return work()

    async def _delete(self, code: str, last_written: float | None) -> bool:
        """Unless it was written to since. A long log goes in parts, between the other tables' moves."""

        def delete_part() -> bool | None:
            if last_written and self._db.execute(_LAST_WRITTEN, (code,)).fetchall() != [(last_written,)]:
                return False
            if self._db.execute(_DELETE_HISTORY, (code,)).rowcount == _DELETED_AT_ONCE:
                return None
            for table in ("entries", "book", "named"):
                self._db.execute(f"DELETE FROM {table} WHERE code = ?", (code,))
            return True

        while (deleted := await self._write(delete_part)) is None:
            pass
        return deleted

    async def _write_books(self, books: list[list[tuple[str, int, int, bytes]]]) -> list[None]:
        await self._write(lambda: self._db.executemany(_WRITE_BOOK, chain.from_iterable(books)).rowcount)
        return [None] * len(books)

    async def _try_writing(self, checks: list[None]) -> list[None]:
        await self._read("SELECT 1 FROM entries LIMIT 1")
        for statement in _TRIAL_WRITE:
            await self._write(partial(self._db.execute, statement))
        return checks

    async def _append(self, rows: list[_Row]) -> list[bool]:
        return await self._run(self._writer, lambda: self._commit(rows))

    def _commit(self, rows: list[_Row]) -> list[bool]:
        # One statement if it can be, since after each this thread has to wait for the interpreter's lock.
        if self._insert(rows):
            return [True] * len(rows)
        return self._in_transaction(lambda: [self._insert([row]) for row in rows])

    def _insert(self, rows: list[_Row]) -> bool:
        statement = _APPEND.format(rows=", ".join(["(?, ?, ?, ?, ?)"] * len(rows)))
        try:
            self._db.execute(statement, list(chain.from_iterable(rows)))
        except sqlite3.IntegrityError:
            return False
        return True
