"""One server for each SQLite file. A second would not hear of the first one's moves."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from pesten.server.errors import CannotServe


@contextmanager
def sole_server(database: Path, url: str) -> Iterator[None]:
    """The lock is SQLite's own, on an empty file, so it works on every system and dies with the process."""
    real = database.resolve()
    address = real.with_name(f"{real.name}-url")
    with closing(
        sqlite3.connect(real.with_name(f"{real.name}-lock"), timeout=0, isolation_level=None)
    ) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            other = address.read_text("utf-8") if address.exists() else ""
            raise CannotServe(
                "store.in-use", database=str(database), url=other, where=other and f" ({other})"
            ) from None
        with suppress(OSError):  # on a full disk the tables can still be read
            address.write_text(url, "utf-8")
        yield
