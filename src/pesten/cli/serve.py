"""`pesten serve`, and a bare `pesten`."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pesten.cli.options import Lang, words_for
from pesten.language.catalogue import Words

if TYPE_CHECKING:
    from pesten.server.running import Running, Setup

_PORT = 8000
_KEEP_DAYS = 90


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = _PORT,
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
    ] = _KEEP_DAYS,
    lang: Lang = None,
) -> None:
    """Run a server for online tables."""
    from pesten.server.errors import CannotServe
    from pesten.server.running import run

    words = words_for(lang)
    if db is not None and "://" in db:
        raise CannotServe("server.database-url")  # without the URL, which may hold a password
    setup = _setup(db, host or ("0.0.0.0" if lan else "127.0.0.1"), port, keep_days)
    run(setup, lambda running: _announce(words, running, lan))


def open_in_browser(words: Words) -> None:
    """What a bare `pesten` does. Nobody chose a port here, so one that is in use is no reason to stop."""
    from pesten.server.errors import CannotServe
    from pesten.server.running import run

    def ready(running: "Running") -> None:
        _announce(words, running, lan=False)
        _show(running.url)

    for port in [*range(_PORT, _PORT + 10), 0]:
        try:
            run(_setup(None, "127.0.0.1", port, _KEEP_DAYS), ready)
            return
        except CannotServe as error:
            if error.reason != "server.port-in-use" or not port:
                raise


def _setup(db: str | None, host: str, port: int, keep_days: int) -> "Setup":
    import logging

    from pesten.server.running import Setup
    from pesten.store.folder import data_folder

    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # Unlike Path's, this expanduser leaves a ~name alone that is no user's, as a shell does.
    database = data_folder() / "tables.sqlite3" if db is None else Path(os.path.expanduser(db))  # noqa: PTH111
    return Setup(database, host, port, keep_days or None)


def _show(url: str) -> None:
    import threading
    import webbrowser

    # Without a desktop, Python would start a text browser in this very terminal.
    if sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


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
