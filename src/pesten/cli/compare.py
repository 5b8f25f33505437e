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
        int | None, typer.Option(metavar="N", min=2, max=10, help="How many normal bots play. By default 4.")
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
    """Play many rounds under each rule set, and show the figures side by side."""
    seats = ["normal"] * (players or 4) if bots is None else experiment.bot_names(bots)
    if len(rules) < 2:
        raise typer.BadParameter("name at least two, such as: standaard standaard+joker", param_hint="RULES")
    if players not in (None, len(seats)):
        raise typer.BadParameter(f"give one for each of the {players} players", param_hint="--bots")
    asked = experiment.Experiment(rules, seats, rounds, seed, 0, skill_rounds, jobs, as_json, as_csv, chart)
    experiment.conduct(asked, words_for(lang))
