"""Where the database is. No error that leaves here holds its password."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from pesten.store import StoreError

Connection = psycopg.AsyncConnection[Any]

_DEFAULTS = {"connect_timeout": 3, "application_name": "pesten"}
# Whatever the database's own defaults are. Every query goes by a key, but a plan that was made while
# the tables were small would scan them.
_SESSION = """
SET default_transaction_isolation = 'read committed';
SET idle_in_transaction_session_timeout = '30s';
SET enable_seqscan = off;
SET jit = off;
SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
"""


class Address:
    def __init__(self, url: str) -> None:
        try:
            self._parts: dict[str, Any] = _DEFAULTS | conninfo_to_dict(url)
        except (psycopg.Error, UnicodeError):
            raise StoreError("store.bad-url") from None  # libpq's own message quotes the URL
        host, port, name = (str(self._parts.get(part, "")) for part in ("host", "port", "dbname"))
        # A bare @ or / in a password puts the rest of it into one of these.
        if "@" in host + name or port.strip("0123456789,"):
            raise StoreError("store.bad-url")
        self.name = f"postgresql://{host}{port and ':'}{port}/{name}"

    async def connect(self) -> Connection:
        connection = await psycopg.AsyncConnection.connect(autocommit=True, **self._parts)
        try:
            await connection.execute(_SESSION)
        except BaseException:
            await connection.close()
            raise
        return connection

    @contextmanager
    def faults(self, reason: str = "store.failed") -> Iterator[None]:
        try:
            yield
        except (psycopg.Error, OSError, UnicodeError) as error:
            cause = " ".join(str(error).partition("\n")[0].split()) or type(error).__name__
            raise StoreError(reason, database=self.name, cause=cause) from None
