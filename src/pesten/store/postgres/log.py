"""The log in PostgreSQL. Each batch is one statement, so a server that freezes holds no lock."""

import asyncio
from collections.abc import Sequence
from typing import Any, LiteralString

from pesten.store import LAST, BookLine, Conflict
from pesten.store.batches import Batches
from pesten.store.postgres.address import Address
from pesten.store.postgres.pubsub import PostgresPubSub
from pesten.store.postgres.reconnecting import Reconnecting
from pesten.store.postgres.schema import migrate

_LARGEST_BATCH = 200
_PURGED_AT_ONCE = 100
_PATIENCE_ASIDE = 60.0

_APPEND = "SELECT pesten_append(%b::text[], %b::bigint[], %b::boolean[], %b::bytea[])"
_READ = """SELECT asked.number, found.seq, found.entry
FROM unnest(%b::text[], %b::bigint[], %b::bigint[])
WITH ORDINALITY AS asked (code, after, until, number), LATERAL (
    SELECT seq, entry FROM pesten_entries WHERE code = asked.code AND seq > coalesce(
        nullif(asked.after, -1), (SELECT checkpoint - 1 FROM pesten_tables WHERE code = asked.code)
    ) AND seq <= asked.until ORDER BY seq
) AS found ORDER BY 1, 2"""
_WRITE_BOOK = """INSERT INTO pesten_book
SELECT code, new.* FROM pesten_tables, unnest(%b::bigint[], %b::bigint[], %b::bytea[]) AS new WHERE code = %s
ORDER BY 2, 3 ON CONFLICT (code, page, line) DO UPDATE SET text = excluded.text RETURNING page"""
_READ_BOOK = """SELECT page, line, text FROM pesten_book
WHERE code = %s AND page BETWEEN %s AND %s ORDER BY page, line"""
_SET_NAMED = "UPDATE pesten_tables SET named = %s WHERE code = %s RETURNING code"
# The other servers look for the entry that this announces, and so find the table gone.
_DELETE = """WITH gone AS (DELETE FROM pesten_tables WHERE code = %s RETURNING code, seq)
SELECT pg_notify(pesten_channel(), concat_ws(' ', 'appended', code, seq + 1)) FROM gone"""
_CODES = "SELECT code FROM pesten_tables ORDER BY written DESC LIMIT %s"
_PURGE = """DELETE FROM pesten_tables WHERE code IN (
    SELECT code FROM pesten_tables WHERE written < to_timestamp(CASE WHEN named THEN %s ELSE %s END)
    LIMIT %s FOR UPDATE SKIP LOCKED
) RETURNING code"""

_Append = tuple[str, int, bool, bytes]


class PostgresStore:
    """Implements `Store`."""

    def __init__(self, address: Address) -> None:
        self.pubsub = PostgresPubSub(address)
        self._address = address
        self._writer, self._reader = Reconnecting(address), Reconnecting(address)
        self._books, self._one_book = Reconnecting(address), asyncio.Lock()
        self._appends = Batches(self._write, _LARGEST_BATCH)
        self._reads = Batches(self._read, _LARGEST_BATCH)

    @classmethod
    async def open(cls, url: str) -> "PostgresStore":
        address = Address(url)
        await migrate(address)
        return cls(address)

    async def append(self, code: str, after: int, entry: bytes, checkpoint: bool = False) -> None:
        # If only the answer was lost, the repeat conflicts with this very entry, and the writer finds it.
        if not await self._appends.ask((code, after, checkpoint, entry)):
            raise Conflict

    async def read(self, code: str, after: int | None = None, until: int = LAST) -> list[tuple[int, bytes]]:
        return await self._reads.ask((code, -1 if after is None else after, until))

    async def dates(self, code: str) -> dict[int, float]:
        return {}

    async def write_book(self, code: str, lines: list[BookLine]) -> None:
        await self._in_book(_WRITE_BOOK, *map(list, zip(*lines, strict=True)), code)

    async def read_book(self, code: str, first: int, last: int) -> list[BookLine]:
        return await self._in_book(_READ_BOOK, code, first, last)

    async def set_named(self, code: str, named: bool) -> None:
        await self._in_book(_SET_NAMED, named, code)

    async def delete(self, code: str) -> None:
        await self._aside(_DELETE, [code])

    async def codes(self, most: int) -> list[str]:
        return [code for (code,) in await self._aside(_CODES, [most])]

    async def purge(self, before: float, named_before: float = 0) -> int:
        purged = 0
        while gone := await self._aside(_PURGE, [float(named_before), float(before), _PURGED_AT_ONCE]):
            purged += len(gone)
        return purged

    async def check(self) -> None:
        await self._in_book("UPDATE pesten_version SET version = version RETURNING version")
        self._appends.check()
        self.pubsub.check()

    async def close(self) -> None:
        await self._appends.finish()
        await self._reads.finish()
        await self.pubsub.close()
        await self._writer.close()
        await self._reader.close()
        await self._books.close()

    async def _write(self, appends: list[_Append]) -> list[bool]:
        # All servers lock tables in one order, so two batches cannot deadlock.
        order = sorted(range(len(appends)), key=lambda index: appends[index][0])
        columns = list(map(list, zip(*(appends[index] for index in order), strict=True)))
        answers = await self._writer.run(_APPEND, columns)
        return [stored for _, (stored,) in sorted(zip(order, answers, strict=True))]

    async def _read(self, reads: list[tuple[str, int, int]]) -> list[list[tuple[int, bytes]]]:
        found: list[list[tuple[int, bytes]]] = [[] for _ in reads]
        for number, seq, entry in await self._reader.run(_READ, list(map(list, zip(*reads, strict=True)))):
            found[number - 1].append((seq, entry))
        return found

    async def _in_book(self, statement: LiteralString, *values: Any) -> list[Any]:
        async with self._one_book:
            return await self._books.run(statement, values)

    async def _aside(self, statement: LiteralString, values: Sequence[Any]) -> list[Any]:
        """For slow work, behind which no move should wait."""
        line = Reconnecting(self._address, _PATIENCE_ASIDE)
        try:
            return await line.run(statement, values)
        finally:
            await line.close()
