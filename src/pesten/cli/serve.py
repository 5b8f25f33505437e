"""`pesten serve`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pesten.cli.options import Lang, words_for
from pesten.language.catalogue import Words

if TYPE_CHECKING:
    from pesten.server.running import Running


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8000,
    host: Annotated[
        str | None, typer.Option(metavar="H", help="Address to listen on. By default, this computer only.")
    ] = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Listen on the home network, and show a QR code.")
    ] = False,
    db: Annotated[
        str | None, typer.Option(metavar="FILE", help="SQLite file. By default, one in your data folder.")
    ] = None,
    keep_days: Annotated[
        int,
        typer.Option(
            min=0, max=36500, metavar="N", help="Delete a table after this many idle days; 0 never."
        ),
    ] = 90,
    lang: Lang = None,
) -> None:
    """Run a server for online tables."""
    import logging

    from pesten.server.errors import CannotServe
    from pesten.server.running import Setup, run
    from pesten.store.folder import data_folder

    words = words_for(lang)
    if db is not None and "://" in db:
        raise CannotServe("server.database-url")  # without the URL, which may hold a password
    database = data_folder() / "tables.sqlite3" if db is None else Path(db).expanduser()
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    setup = Setup(database, host or ("0.0.0.0" if lan else "127.0.0.1"), port, keep_days or None)
    run(setup, lambda running: _announce(words, running, lan))


def _announce(words: Words, running: "Running", lan: bool) -> None:
    from pesten.server.addresses import is_loopback

    for_others = running.house.lan_url or running.url
    private = is_loopback(for_others.removeprefix("http://"))
    lines = [words("server.listening", url=running.url)]
    if running.house.lan_url:
        lines.append(words("server.on-the-network", url=for_others))
    if private:
        lines.append(words("server.no-network" if lan else "server.this-computer-only"))
    elif lan:
        lines.append(_qr_code(for_others))
    lines += [words("server.how-to-join", url=for_others), words("server.how-to-stop")]
    print("\n".join(filter(None, lines)), flush=True)


def _qr_code(url: str) -> str:
    """Empty where the output cannot show block characters."""
    import io

    import segno

    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True)
    try:
        drawing.getvalue().encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return ""
    return drawing.getvalue().rstrip("\n")
