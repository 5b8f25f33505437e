"""The lab's two questions: what happens under these rules, and how do rule sets differ?"""

import os
import secrets
from collections.abc import Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import replace

from pesten.engine.turn.dealing import check_players, check_whole
from pesten.errors import SetupError
from pesten.lab.entrants import SKILLED, UNSKILLED, BotSource, enter, pickled
from pesten.lab.report import Report, report_of
from pesten.lab.runner import LabError, Progress, RunningSeries, run_all
from pesten.lab.tasks import Series
from pesten.lab.workers import cores
from pesten.language.catalogue import Words
from pesten.rulefile import load_rules
from pesten.rules.ruleset import MAX_PLAYERS, Rules

RulesSource = Rules | str | os.PathLike[str]

FEW_SKILL_ROUNDS = 200
_LAST_ROUND = 2**62


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with a report for each rule set that has had a round."""

    def __init__(self, reports: list[Report]) -> None:
        super().__init__()
        self.reports = reports


def simulate(
    rules: RulesSource,
    bots: Sequence[BotSource],
    rounds: int = 1000,
    seed: int | None = None,
    *,
    first: int = 0,
    skill_rounds: int | None = None,
    executor: Executor | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
    lang: str | None = None,
) -> Report:
    """As `compare` for one rule set, but skill is by default measured on a few rounds only."""
    check_whole("rounds", rounds)
    return compare(
        [rules],
        bots,
        rounds,
        seed,
        first=first,
        skill_rounds=min(rounds, FEW_SKILL_ROUNDS) if skill_rounds is None else skill_rounds,
        executor=executor,
        jobs=jobs,
        progress=progress,
        lang=lang,
    )[0]


def compare(
    rule_sets: Sequence[RulesSource],
    bots: Sequence[BotSource],
    rounds: int = 1000,
    seed: int | None = None,
    *,
    first: int = 0,
    skill_rounds: int | None = None,
    executor: Executor | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
    lang: str | None = None,
) -> list[Report]:
    """Plays rounds with one bot a seat under each rule set, and as many again to measure skill.

    A bot is a name, `FILE.py:Class`, an object that is copied for each round, or a class or function that
    makes one. Without an `executor` it plays in this thread. `jobs` is how many workers the executor has,
    by default one for each core. `progress(done, total)` counts rounds.

    Raises `BotFailure` and `Interrupted`.
    """
    if isinstance(rule_sets, str) or isinstance(bots, str):
        raise TypeError('rule sets and bots must be lists, such as ["normal", "random"]')
    skill_rounds = rounds if skill_rounds is None else skill_rounds
    seed = secrets.randbelow(10**9) if seed is None else seed
    jobs = cores() if jobs is None else jobs
    check_whole("a seed", seed)
    _check_count("rounds", rounds, 1)
    _check_count("skill_rounds", skill_rounds, 0)
    _check_count("first", first, 0)
    _check_count("jobs", jobs, 1)

    words = Words(lang)
    if len(bots) > MAX_PLAYERS:
        raise SetupError("lab.error.crowd", bots=len(bots), most=MAX_PLAYERS)
    entrants = tuple(map(enter, bots))
    if isinstance(executor, ProcessPoolExecutor):
        for entrant in entrants:
            pickled(entrant)  # or the pool fails without saying whose fault it is
    uneven = (SKILLED, *[UNSKILLED] * (len(bots) - 1))
    studies = []
    for source in rule_sets:
        rules = source if isinstance(source, Rules) else load_rules(source)
        check_players(rules, len(bots))
        series = Series(rules_name(words, source), rules, entrants, seed, first, rounds, words.lang)
        skill = replace(series, entrants=uneven, rounds=skill_rounds)
        studies.append((RunningSeries(series), RunningSeries(skill)))

    def reports() -> list[Report]:
        return [
            report_of(run.series, run.counts, skill.counts, words)
            for run, skill in studies
            if run.counts.tally.rounds
        ]

    try:
        run_all([run for study in studies for run in study], executor, jobs, progress)
    except KeyboardInterrupt:
        raise Interrupted([replace(report, interrupted=True) for report in reports()]) from None
    return reports()


def _check_count(name: str, count: int, least: int) -> None:
    check_whole(name, count)
    if not least <= count < _LAST_ROUND:
        raise LabError("lab.error.count", name=name, least=least, number=count)


def rules_name(words: Words, source: RulesSource) -> str:
    """As it was asked for, since a file that extends a preset may well have kept that one's name."""
    if not isinstance(source, Rules):
        return os.fsdecode(source)
    return source.name.in_language(words.lang) if source.name else words("lab.unnamed")
