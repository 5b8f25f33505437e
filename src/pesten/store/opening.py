"""From what a user names as the database to an open store."""

import asyncio
import os
import re
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

from pesten.errors import MissingExtra
from pesten.store import Store, StoreError
from pesten.store.folder import data_folder
from pesten.store.sqlite import SqliteStore

_POSTGRES = ("postgresql://", "postgres://")
# As a file's name, a mistyped URL would make a new, empty database with a password in its name.
_NO_FILE = re.compile(r"://|^\s*postgres(ql)?:|\b(host|dbname|password)\s*=", re.IGNORECASE)


@dataclass(frozen=True)
class PostgresUrl:
    text: str = field(repr=False)  # it may hold a password


Database = Path | PostgresUrl


def database_named(text: str | None) -> Database:
    """Without a name, the server's file in the data folder."""
    if not text:
        return data_folder() / "tables.sqlite3"
    if text.strip().startswith(_POSTGRES):
        if find_spec("psycopg") is None:
            raise MissingExtra("store.needs-extra")
        return PostgresUrl(text.strip())
    if _NO_FILE.search(text):
        raise StoreError("store.unknown-url")
    # Unlike Path's, this expanduser leaves a ~name alone that is no user's, as a shell does.
    return Path(os.path.expanduser(text))  # noqa: PTH111


def event_loop_for(database: Database | None) -> asyncio.AbstractEventLoop:
    """psycopg cannot use the usual loop of Windows, which SQLite keeps since it holds more sockets."""
    return asyncio.SelectorEventLoop() if isinstance(database, PostgresUrl) else asyncio.new_event_loop()


async def open_store(database: Database) -> Store:
    if isinstance(database, Path):
        return SqliteStore(database)
    from pesten.store.postgres.log import PostgresStore

    return await PostgresStore.open(database.text)
