"""`pesten db backup` and `pesten db move`."""

from pathlib import Path
from typing import Annotated

import typer

from pesten.cli.options import Lang, words_for

app = typer.Typer(rich_markup_mode=None, no_args_is_help=True)

Db = Annotated[
    str | None,
    typer.Option(metavar="FILE", envvar="PESTEN_DB", help="SQLite file. By default, the server's own."),
]


@app.command()
def backup(file: Annotated[str, typer.Argument(metavar="FILE")], db: Db = None, lang: Lang = None) -> None:
    """Copy the database to a new file, and check the copy. The server can keep running."""
    from pesten.store.sqlite_file import back_up
    from pesten.table.state.entries import is_sound

    words, target = words_for(lang), _file(file)
    print(words("store.backed-up", count=back_up(_file(db), target, is_sound), database=str(target)))


@app.command()
def move(url: Annotated[str, typer.Argument(metavar="URL")], db: Db = None, lang: Lang = None) -> None:
    """Move all tables to PostgreSQL. A server that still runs on the file stores nothing more."""
    import asyncio

    from pesten.store import StoreError
    from pesten.store.opening import PostgresUrl, database_named, event_loop_for

    words, source, target = words_for(lang), _file(db), database_named(url)
    if not isinstance(target, PostgresUrl):
        raise StoreError("store.only-to-postgres")
    from pesten.store.postgres import moving

    with asyncio.Runner(loop_factory=lambda: event_loop_for(target)) as runner:
        print(words("store.moved-over", count=runner.run(moving.move(source, target.text))))


def _file(name: str | None) -> Path:
    from pesten.store import StoreError
    from pesten.store.opening import database_named

    database = database_named(name)
    if not isinstance(database, Path):
        raise StoreError("store.only-sqlite")
    return database
