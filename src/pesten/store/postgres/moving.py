"""Moving the tables of a SQLite file into PostgreSQL: all of them, or none."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import LiteralString

from pesten.store import StoreError
from pesten.store.postgres.address import Address, Connection
from pesten.store.postgres.schema import migrate
from pesten.store.sqlite_file import handed_over

_STAGE = """CREATE TEMPORARY TABLE moving (
    code text COLLATE "C", seq bigint, checkpoint boolean, written float8, entry bytea
) ON COMMIT DROP"""
_STAGE_BOOK = "CREATE TEMPORARY TABLE moving_book (LIKE pesten_book) ON COMMIT DROP"
_CLASH = """SELECT code FROM moving WHERE code IN (SELECT code FROM pesten_tables) AND NOT EXISTS (
    SELECT FROM pesten_entries WHERE (code, seq, entry) = (moving.code, moving.seq, moving.entry)
) LIMIT 1"""
_SKIP_MOVED = "DELETE FROM moving WHERE code IN (SELECT code FROM pesten_tables)"
_TABLES = """INSERT INTO pesten_tables
SELECT code, max(seq), coalesce(max(seq) FILTER (WHERE checkpoint), 1), to_timestamp(max(written)),
    code = ANY(%s)
FROM moving GROUP BY code"""
_ENTRIES = "INSERT INTO pesten_entries SELECT code, seq, entry FROM moving"
_BOOK = "INSERT INTO pesten_book SELECT * FROM moving_book WHERE code IN (SELECT code FROM moving)"


async def move(path: Path, url: str) -> int:
    """Counts the tables that were new there, so a move that was cut short can be made again."""
    address = Address(url)
    await migrate(address)
    with address.faults():
        async with await address.connect() as db:
            await db.execute("RESET enable_seqscan")
            with handed_over(path) as contents:
                async with db.transaction():
                    await _stage(db, _STAGE, "COPY moving FROM STDIN", contents.entries)
                    await _stage(db, _STAGE_BOOK, "COPY moving_book FROM STDIN", contents.book)
                    if clash := await (await db.execute(_CLASH)).fetchone():
                        raise StoreError("store.clash", database=address.name, code=clash[0])
                    await db.execute(_SKIP_MOVED)
                    moved = (await db.execute(_TABLES, [contents.named])).rowcount
                    await db.execute(_ENTRIES)
                    await db.execute(_BOOK)
    return moved


async def _stage(
    db: Connection, create: LiteralString, fill: LiteralString, rows: Iterable[Sequence[object]]
) -> None:
    await db.execute(create)
    async with db.cursor().copy(fill) as copy:
        for row in rows:
            await copy.write_row(row)
