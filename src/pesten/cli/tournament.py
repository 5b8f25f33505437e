"""`pesten tournament`: a ranking of any number of bots."""

import os
import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

from pesten.cli import experiment
from pesten.cli.options import Lang, words_for


def tournament(
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT_OR_FOLDER...", help="Folders of bot files, FILE.py, FILE.py:Class or built-in bots."
        ),
    ],
    rules: experiment.RuleSet = "standaard",
    players: Annotated[
        int | None, typer.Option(metavar="N", min=2, max=10, help="At a table. By default 2, or 4 in teams.")
    ] = None,
    rounds: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="For each bot. By default 1,000, down to 200 for thirty bots."),
    ] = None,
    move_seconds: Annotated[
        float, typer.Option(metavar="S", min=0.01, max=600, help="Processor time for a move.")
    ] = 1,
    megabytes: Annotated[
        int, typer.Option(metavar="MB", min=100, max=1_000_000, help="Memory for a bot.")
    ] = 1000,
    seed: experiment.Seed = None,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="J", min=1, max=1024, help="Tables at once. By default, one for each core."),
    ] = None,
    as_json: experiment.AsJson = False,
    as_csv: experiment.AsCsv = False,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write a page to hand out.")] = None,
    viewer: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Where the page's games open. By default http://localhost:8000/."),
    ] = None,
    deal: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, help="Play only this deal, with the bots seated as given."),
    ] = None,
    lang: Lang = None,
) -> None:
    """Rank bots on duplicate deals. A broken one forfeits, but this is no sandbox: their code runs as you."""
    from pesten import lab
    from pesten.lab.tournaments.page import LOCAL_VIEWER, check_viewer
    from pesten.language.errors import harmless

    words, viewer = words_for(lang), viewer or LOCAL_VIEWER
    experiment.check_format(as_json, as_csv)
    check_viewer(viewer)
    if html is not None and not _can_hold_page(html):
        raise lab.LabError("tournament.error.page-place", path=str(html))
    experiment.warn_if_slow(bots, words)
    try:
        with experiment.progress_bar(words, before=words("tournament.loading")) as progress:
            result = lab.tournament(
                bots,
                rules,
                players=players,
                rounds=rounds,
                move_seconds=move_seconds,
                megabytes=megabytes,
                seed=seed,
                deal=deal,
                jobs=jobs,
                progress=progress,
                lang=words.lang,
            )
    except lab.TournamentInterrupted as stop:
        experiment.ignore_ctrl_c()
        if stop.result is None:
            print(words("tournament.nothing-yet"), file=sys.stderr)
            raise typer.Exit(experiment.STOPPED) from None
        result = stop.result

    if as_json:
        print(result.as_json())
    elif as_csv:
        print(result.as_csv(), end="")
    else:
        print(result.as_table(words.lang, shutil.get_terminal_size().columns))
    if html is not None:
        try:
            html.write_text(result.as_html(words.lang, viewer), encoding="utf-8")
        except OSError as error:
            raise lab.LabError("tournament.error.page-failed", path=str(html), cause=error.strerror) from None
        print(words("tournament.written", path=harmless(str(html))), file=sys.stderr)
    if result.interrupted:
        raise typer.Exit(experiment.STOPPED)


def _can_hold_page(path: Path) -> bool:
    """The ending is checked so that `--html *.py` does not overwrite a bot."""
    in_folder = os.path.isdir(path.parent) and not os.path.isdir(path)  # noqa: PTH112 (it never raises)
    return in_folder and path.suffix.lower() in (".html", ".htm")
