"""`pesten compare`: what a rule does to the game."""

from typing import Annotated

import typer

from pesten.cli import experiment
from pesten.cli.options import Lang, words_for


def compare(
    rules: Annotated[
        list[str], typer.Argument(metavar="RULES RULES...", help="Two or more presets or rule files.")
    ],
    players: Annotated[
        str | None,
        typer.Option(metavar="N,...", help="How many normal bots play, such as 2,3,4. By default 4."),
    ] = None,
    bots: Annotated[str | None, typer.Option(metavar="BOT,...", help="Other bots, one a seat.")] = None,
    rounds: experiment.Rounds = 2000,
    seed: experiment.Seed = None,
    jobs: experiment.Jobs = None,
    as_json: experiment.AsJson = False,
    as_csv: experiment.AsCsv = False,
    chart: experiment.Chart = None,
    skill_rounds: experiment.SkillRounds = None,
    lang: Lang = None,
) -> None:
    """Play many rounds under each rule set, say whether it is still fun, and show the figures."""
    sizes = [] if players is None else _sizes(players)
    tables = [["normal"] * size for size in sizes or [4]] if bots is None else [experiment.bot_names(bots)]
    if len(rules) < 2:
        raise typer.BadParameter("name at least two, such as: standaard standaard+joker", param_hint="RULES")
    if bots is not None and sizes not in ([], [len(tables[0])]):
        raise typer.BadParameter("give one for each player, at one size of table", param_hint="--bots")
    asked = experiment.Experiment(rules, tables, rounds, seed, 0, skill_rounds, jobs, as_json, as_csv, chart)
    experiment.conduct(asked, words_for(lang))


def _sizes(text: str) -> list[int]:
    parts = [part.strip().lstrip("+0") for part in text.split(",")]
    if not set(parts) <= {str(size) for size in range(2, 11)}:
        raise typer.BadParameter("give numbers from 2 to 10, such as 4 or 2,3,4", param_hint="--players")
    return list(dict.fromkeys(map(int, parts)))
