"""`pesten play`: a match on this computer."""

from pathlib import Path
from typing import Annotated

import typer

from pesten.cli.options import Lang, Plain, words_for
from pesten.cli.screens import at_terminal


def play(
    bots: Annotated[
        str | None,
        typer.Option(
            metavar="BOT,...",
            help="The opponents: easy, normal, hard, random, longest-suit or FILE.py:Class. "
            "By default three normal ones, or none if several people play.",
        ),
    ] = None,
    humans: Annotated[
        str | None, typer.Option(metavar="NAME,...", help="The people at this keyboard.")
    ] = None,
    rules: Annotated[
        str | None,
        typer.Option(metavar="R", help="A preset, such as standaard or standaard+10, or a rule file."),
    ] = None,
    rounds: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=1000, help="By default, play until you stop.")
    ] = None,
    oldest: Annotated[str | None, typer.Option(metavar="NAME", help="Who deals first.")] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="S", min=-(2**63), max=2**63 - 1, help="Makes the match repeatable.")
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the match that was left last.")
    ] = False,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where to write the match's record.")
    ] = None,
    pace: Annotated[
        float | None, typer.Option(metavar="SECONDS", min=0, max=10, help="How long a bot takes over a move.")
    ] = None,
    plain: Plain = False,
    lang: Lang = None,
) -> None:
    """Play in the terminal, against bots or each other."""
    from pesten.cli.local_match import Wishes, run

    says_how = any(option is not None for option in (bots, humans, rules, rounds, oldest, seed))
    if resume and says_how:
        raise typer.BadParameter(
            "a resumed match keeps its players, rules, rounds and seed", param_hint="--resume"
        )
    wishes = Wishes(
        humans=_listed(humans),
        bots=_listed(bots),
        rules="standaard" if rules is None else rules,
        rounds=rounds,
        oldest=oldest,
        seed=seed,
        resume=resume,
        offer_resume=at_terminal() and not says_how and not plain,
        record=record,
        pace=pace,
        plain=plain or not at_terminal(),
    )
    run(wishes, words_for(lang))


def _listed(text: str | None) -> list[str] | None:
    return None if text is None else [" ".join(item.split()) for item in text.split(",") if item.strip()]
