"""`pesten serve`, and a bare `pesten`."""

import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pesten.cli.options import Lang, words_for
from pesten.language.catalogue import Words

if TYPE_CHECKING:
    from pesten.server.process.running import Running

_PORT = 8000
_KEEP_DAYS = 90


class LogFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


class LogLevel(StrEnum):
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = _PORT,
    host: Annotated[
        str | None, typer.Option(metavar="H", help="Address to listen on. By default, this computer only.")
    ] = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Listen on the home network, and show a QR code.")
    ] = False,
    db: Annotated[
        str | None,
        typer.Option(
            metavar="FILE_OR_URL",
            help="SQLite file or postgresql:// URL. By default, a file in your data folder.",
        ),
    ] = None,
    keep_days: Annotated[
        int,
        typer.Option(
            min=0, max=36500, metavar="N", help="Delete a table after this many idle days; 0 never."
        ),
    ] = _KEEP_DAYS,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Where players reach it, for links and QR codes.")
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(metavar="ADDRESS", help="Believe X-Forwarded-For from this address or network."),
    ] = None,
    limit: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="Change a limit, such as connections-per-address=5000."),
    ] = None,
    drain_seconds: Annotated[
        int,
        typer.Option(min=0, max=3600, metavar="N", help="The time for handing tables over at a stop."),
    ] = 5,
    metrics_port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="Serve Prometheus metrics on this port.")
    ] = None,
    metrics_host: Annotated[str, typer.Option(metavar="H", help="Address for the metrics.")] = "127.0.0.1",
    log_format: Annotated[
        LogFormat, typer.Option(case_sensitive=False, help="Of the log, on standard error.")
    ] = LogFormat.TEXT,
    log_level: Annotated[
        LogLevel, typer.Option(case_sensitive=False, help="info adds a line for each request.")
    ] = LogLevel.WARNING,
    lang: Lang = None,
    site: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Also offer the offline game that `pesten site` wrote.")
    ] = None,
    keep_named_days: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=36500,
            metavar="N",
            help="As --keep-days, for a table with a name. By default two years.",
        ),
    ] = None,
) -> None:
    """Run a server for online tables."""
    from pesten.server.config import Config, read_limits, read_proxies, read_public_url
    from pesten.server.errors import CannotServe
    from pesten.server.http.offline import holds_site
    from pesten.server.process.logs import log_to_stderr
    from pesten.server.process.running import run
    from pesten.store.opening import database_named

    words = words_for(lang)
    if site is not None and not holds_site(site):
        raise CannotServe("site.no-site", folder=str(site))
    setup = Config(
        database=database_named(db),
        host=host or _host(lan),
        port=port,
        keep_days=keep_days or None,
        limits=read_limits(limit or []),
        public_url=read_public_url(public_url) if public_url else None,
        proxies=read_proxies(trusted_proxy or []),
        metrics_host=metrics_host,
        metrics_port=metrics_port,
        drain_seconds=drain_seconds,
        site=site,
        keep_named_days=keep_named_days,
    )
    log_to_stderr(log_level, as_json=log_format is LogFormat.JSON)
    run(setup, lambda running: _announce(words, running, lan))


def open_in_browser(words: Words) -> None:
    """What a bare `pesten` does. Nobody chose a port here, so one that cannot be had is no reason to stop."""
    from pesten.server.config import Config
    from pesten.server.errors import CannotServe
    from pesten.server.process.logs import log_to_stderr
    from pesten.server.process.running import run
    from pesten.store.opening import database_named

    # The variable of `serve --lan`, which run.cmd and Pesten.command set.
    lan = os.environ.get("PESTEN_LAN", "").lower() in ("1", "true", "t", "yes", "y", "on")

    def ready(running: "Running") -> None:
        _announce(words, running, lan)
        _show(running.url)

    log_to_stderr(LogLevel.WARNING, as_json=False)
    for port in [*range(_PORT, _PORT + 10), 0]:
        try:
            run(Config(database_named(None), host=_host(lan), port=port, keep_days=_KEEP_DAYS), ready)
            return
        except CannotServe as error:
            if error.reason == "store.in-use" and (url := error.values["url"]):
                print(words("server.listening", url=url))
                _show(url, waits=True)
                return
            # On Windows, Hyper-V reserves ranges of ports, and those are forbidden rather than in use.
            if error.reason not in ("server.port-in-use", "server.port-forbidden") or not port:
                raise


def _host(lan: bool) -> str:
    return "0.0.0.0" if lan else "127.0.0.1"


def _show(url: str, waits: bool = False) -> None:
    import threading
    import webbrowser

    # Without a desktop, Python would start a text browser in this very terminal.
    if sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        threading.Thread(target=webbrowser.open, args=[url], daemon=not waits).start()


def _announce(words: Words, running: "Running", lan: bool) -> None:
    from pesten.server.addresses import is_loopback

    public_url = running.state.config.public_url
    for_others = public_url or running.state.lan_url or running.url
    private = not public_url and is_loopback(for_others.removeprefix("http://"))
    lines = [words("server.listening", url=running.url)]
    if running.metrics_url:
        lines.append(words("server.metrics", url=running.metrics_url))
    if public_url:
        lines.append(words("server.public", url=public_url))
    elif running.state.lan_url:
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
