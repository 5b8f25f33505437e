"""`pesten simulate`: many rounds between bots."""

from typing import Annotated

import typer

from pesten.cli import experiment
from pesten.cli.options import Lang, words_for


def simulate(
    bots: Annotated[
        str,
        typer.Option(
            metavar="BOT,...", help="One a seat: random, longest-suit, easy, normal, hard or FILE.py:Class."
        ),
    ],
    rules: experiment.RuleSet = "standaard",
    rounds: experiment.Rounds = 1000,
    seed: experiment.Seed = None,
    jobs: experiment.Jobs = None,
    as_json: experiment.AsJson = False,
    as_csv: experiment.AsCsv = False,
    chart: experiment.Chart = None,
    first: experiment.First = 0,
    skill_rounds: experiment.SkillRounds = None,
    lang: Lang = None,
) -> None:
    """Let bots play many rounds, and report who won and how the rounds went."""
    from pesten.lab.studies import FEW_SKILL_ROUNDS

    seats = experiment.bot_names(bots)
    skill = min(rounds, FEW_SKILL_ROUNDS) if skill_rounds is None else skill_rounds
    asked = experiment.Experiment([rules], [seats], rounds, seed, first, skill, jobs, as_json, as_csv, chart)
    experiment.conduct(asked, words_for(lang))
