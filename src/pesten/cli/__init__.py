"""The `pesten` command. Each command imports what it needs when it runs, so that `--help` is instant."""

import io
import os
import sys
from typing import Annotated

import typer

from pesten import __version__
from pesten.cli import db, rules
from pesten.cli.compare import compare
from pesten.cli.join import join
from pesten.cli.options import Lang, words_for
from pesten.cli.play import play
from pesten.cli.replay import replay
from pesten.cli.serve import open_in_browser, serve
from pesten.cli.simulate import simulate
from pesten.cli.site import site
from pesten.cli.tournament import tournament
from pesten.errors import PestenError

app = typer.Typer(
    rich_markup_mode=None,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(play)
app.command(context_settings={"auto_envvar_prefix": "PESTEN"})(serve)  # --keep-days is PESTEN_KEEP_DAYS
for command in (join, replay, simulate, compare, tournament, site):
    app.command()(command)
app.add_typer(rules.app, name="rules", help="List, show, check and export rule sets.")
app.add_typer(db.app, name="db", help="Back up a server's SQLite file, or move it to PostgreSQL.")


@app.callback(invoke_without_command=True)
def pesten(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and stop.")] = False,
    lang: Lang = None,
) -> None:
    """Pesten, the Dutch card game. Without a command, it serves the game and opens your browser."""
    words_for(lang)
    if version:
        from pesten.engine.build import BUILD

        print(f"pesten {__version__} ({BUILD})")
        raise typer.Exit
    if context.invoked_subcommand is None:
        open_in_browser(words_for(lang))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # On Windows a pipe gets a code page without suit signs, unless it is told otherwise.
            stream.reconfigure(encoding="utf-8" if os.name == "nt" else None, errors="replace")
    try:
        app(prog_name="pesten")
    except PestenError as error:
        sys.exit(error.explain(words_for(None).lang))
