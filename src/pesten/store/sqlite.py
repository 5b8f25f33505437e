"""The log in a SQLite file. One thread does all the work, and commits waiting entries together."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from pesten.store import Conflict, StoreError

T = TypeVar("T")

APPLICATION_ID = 0x50455354  # "PEST"
VERSION = 1

_SCHEMA = (
    """CREATE TABLE entries (
        code TEXT NOT NULL,
        seq INTEGER NOT NULL,
        checkpoint INTEGER NOT NULL,
        written REAL NOT NULL,
        entry BLOB NOT NULL,
        PRIMARY KEY (code, seq)
    ) WITHOUT ROWID""",
    "CREATE INDEX first_entries ON entries (code) WHERE seq = 1",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)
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

    def __init__(self, path: Path | str) -> None:
        self._path = Path(path)
        try:
            self._db = _open(self._path)
        except (sqlite3.Error, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else str(error)
            raise StoreError("store.cannot-open", path=str(path), cause=cause) from error
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._waiting: list[tuple[_Row, asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None

    async def append(self, code: str, after: int, entry: bytes, checkpoint: bool = False) -> None:
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append(((code, after, checkpoint, time.time(), entry), stored))
        if self._writer is None:
            self._writer = asyncio.create_task(self._write_waiting())
        await stored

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
        if self._writer is not None:
            await self._writer
        await self._run(self._db.close)
        self._thread.shutdown()

    async def _run(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except sqlite3.Error as error:
            raise StoreError("store.failed", path=str(self._path), cause=str(error)) from error

    async def _write_waiting(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:_LARGEST_BATCH], self._waiting[_LARGEST_BATCH:]
                await self._write(batch)
        finally:
            self._writer = None

    async def _write(self, batch: list[tuple[_Row, asyncio.Future[None]]]) -> None:
        try:
            faults = await self._run(lambda: self._commit([row for row, _ in batch]))
        except StoreError as error:
            faults = [error] * len(batch)
        for (_, stored), fault in zip(batch, faults, strict=True):
            if stored.cancelled():
                continue
            if fault is None:
                stored.set_result(None)
            else:
                stored.set_exception(fault)

    def _commit(self, rows: list[_Row]) -> list[Exception | None]:
        # One statement if it can be, since after each this thread has to wait for the interpreter's lock.
        if self._insert(rows):
            return [None] * len(rows)
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            return [None if self._insert([row]) else Conflict() for row in rows]

    def _insert(self, rows: list[_Row]) -> bool:
        statement = _APPEND.format(rows=", ".join(["(?, ?, ?, ?, ?)"] * len(rows)))
        try:
            self._db.execute(statement, [value for row in rows for value in row])
        except sqlite3.IntegrityError:
            return False
        return True


def _open(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)  # it holds everyone's cards
    db = sqlite3.connect(path, timeout=5, isolation_level=None, check_same_thread=False)
    try:
        _is_new(db, path)  # refuses someone else's file before anything is written to it
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        with db:
            db.execute("BEGIN IMMEDIATE")
            # Writing the version again makes a file that can only be read fail now, not at the first move.
            for statement in _SCHEMA if _is_new(db, path) else _SCHEMA[-1:]:
                db.execute(statement)
    except BaseException:
        db.close()
        raise
    return db


def _is_new(db: sqlite3.Connection, path: Path) -> bool:
    owner, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if version > VERSION and owner in (0, APPLICATION_ID):
        raise StoreError("store.newer", path=str(path), version=version, known=VERSION)
    if tables and owner != APPLICATION_ID:
        raise StoreError("store.foreign", path=str(path))
    return not tables
