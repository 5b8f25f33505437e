"""A SQLite database as a file: opening and upgrading it, backing it up, and handing its tables over."""

import sqlite3
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from pesten.store import Damaged, StoreError

APPLICATION_ID = 0x50455354  # "PEST"

# One for each version, and never changed once released.
MIGRATIONS = (
    (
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
    ),
    (
        """CREATE TABLE book (
        code TEXT NOT NULL,
        page INTEGER NOT NULL,
        line INTEGER NOT NULL,
        text BLOB NOT NULL,
        PRIMARY KEY (code, page, line)
    ) WITHOUT ROWID""",
        "CREATE TABLE named (code TEXT PRIMARY KEY) WITHOUT ROWID",
        "CREATE TABLE trial_write (filler BLOB)",
    ),
)
VERSION = len(MIGRATIONS)
_MOST_NAMED = 20
# Under another name, the log is out of reach of a server that still runs on this file.
_SEAL = "ALTER TABLE entries RENAME TO moved_entries"
_UNSEAL = "ALTER TABLE moved_entries RENAME TO entries"


class Contents(NamedTuple):
    entries: Iterator[tuple[str, int, bool, float, bytes]]  # code, seq, checkpoint, Unix time and entry
    book: Iterable[tuple[str, int, int, bytes]]
    named: list[str]


def open_file(path: Path) -> sqlite3.Connection:
    """Makes the file if it is not there."""
    with _faults("store.cannot-open", path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # it holds everyone's cards
        db = connect(path)
        try:
            _version(db, path)  # refuses someone else's file before anything is written to it
            if _is_sealed(db):
                raise StoreError("store.moved", database=str(path))
            db.execute("PRAGMA journal_mode = WAL")
            with db:
                db.execute("BEGIN IMMEDIATE")
                _migrate(db, path)
        except BaseException:
            db.close()
            raise
        return db


def back_up(path: Path, target: Path, is_sound: Callable[[bytes], object]) -> int:
    """Copies the database as it is at one instant, while a server plays on. Counts its tables.

    A copy that turns out damaged gets another name, since it may be all that there is.
    """
    with _existing(path) as db, _faults("store.cannot-back-up", target):
        if target.exists():
            raise StoreError("store.exists", database=str(target))
        # Under its own name only once it is whole.
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".pesten-") as folder:
            partial = Path(folder, "backup")
            partial.touch(mode=0o600)
            with closing(connect(partial)) as copy:
                db.backup(copy)
                try:
                    if _is_sealed(copy):
                        copy.execute(_UNSEAL)
                    copy.execute("PRAGMA journal_mode = DELETE")
                    tables, damage = _examined(copy, is_sound)
                except sqlite3.DatabaseError as error:
                    tables, damage = 0, str(error)
            kept = target.with_name(f"{target.name}.damaged") if damage else target
            partial.replace(kept)
    if damage:
        raise Damaged("store.backup-damaged", database=str(path), copy=str(kept), cause=damage)
    return tables


def _examined(db: sqlite3.Connection, is_sound: Callable[[bytes], object]) -> tuple[int, str]:
    """The number of tables, and what is wrong. SQLite checks its pages, and not what an entry says."""
    if (verdict := db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        return 0, " ".join(verdict.split())
    last: dict[str, int] = {}
    damaged: dict[str, int] = {}
    for code, seq, entry in db.execute(
        "SELECT code, seq, CAST(entry AS BLOB) FROM entries ORDER BY code, seq"
    ):
        if seq != (expected := last.get(code, 0) + 1) or not is_sound(entry):
            damaged.setdefault(code, expected)
        last[code] = seq
    return len(last), ", ".join(f"{code} #{seq}" for code, seq in list(damaged.items())[:_MOST_NAMED])


@contextmanager
def handed_over(path: Path) -> Iterator[Contents]:
    """All of a database that takes no more entries. If the block fails, it takes them again."""
    with _existing(path) as db, _faults("store.failed", path):
        sealed_before = _is_sealed(db)
        if not sealed_before:
            db.execute(_SEAL)
        try:
            with db:
                db.execute("BEGIN IMMEDIATE")
                _migrate(db, path)
            with (
                closing(db.execute("SELECT * FROM moved_entries")) as rows,
                closing(db.execute("SELECT * FROM book")) as book,
            ):
                entries = (
                    (code, seq, bool(mark), written, entry) for code, seq, mark, written, entry in rows
                )
                yield Contents(entries, book, [code for (code,) in db.execute("SELECT code FROM named")])
        except BaseException:
            if not sealed_before:
                db.execute(_UNSEAL)
            raise


@contextmanager
def _existing(path: Path) -> Iterator[sqlite3.Connection]:
    with _faults("store.cannot-open", path):
        path.stat()
        with closing(connect(path)) as db:
            if not _version(db, path):
                raise StoreError("store.foreign", database=str(path))
            yield db


@contextmanager
def _faults(reason: str, path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else str(error)
        raise StoreError(reason, database=str(path), cause=cause) from error


def connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(
        path, timeout=5, isolation_level=None, check_same_thread=False, cached_statements=256
    )
    try:
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync only reaches the drive's cache
    except BaseException:
        db.close()
        raise
    return db


def _migrate(db: sqlite3.Connection, path: Path) -> None:
    """Within a transaction."""
    for statement in chain.from_iterable(MIGRATIONS[_version(db, path) :]):
        db.execute(statement)
    # Writing the version again makes a read-only file fail now, not at the first move.
    db.execute(f"PRAGMA user_version = {VERSION}")


def _version(db: sqlite3.Connection, path: Path) -> int:
    """0 for an empty file."""
    owner, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if version > VERSION and owner in (0, APPLICATION_ID):
        raise StoreError("store.newer", database=str(path), version=version, known=VERSION)
    if tables and owner != APPLICATION_ID:
        raise StoreError("store.foreign", database=str(path))
    return int(version) if tables else 0


def _is_sealed(db: sqlite3.Connection) -> bool:
    return db.execute("SELECT 1 FROM sqlite_master WHERE name = 'moved_entries'").fetchone() is not None
