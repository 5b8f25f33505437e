"""The editor's answer to "is it still fun?", for the rounds of a comparison."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from pesten.lab.entrants import SKILLED
from pesten.lab.formatting import shortened
from pesten.lab.fun_check.sample import Counts, Samples
from pesten.lab.fun_check.verdict import verdict
from pesten.lab.report import Report
from pesten.language.catalogue import Words
from pesten.language.errors import harmless
from pesten.rulefile import preset
from pesten.rulefile.trial import LONGEST_ROUND
from pesten.rules.ruleset import Rules

_FEW_ROUNDS = 40
_MARKS = {"fine": "-", "unsure": "?", "warning": "!"}


def verdicts(
    reports: Sequence[Report], rule_sets: Mapping[str, Rules], words: Words, width: int
) -> Iterator[str]:
    """Only where `normal` bots played, as in the standard game's figures that it is set beside."""
    for report in reports:
        rules = rule_sets[report.rules]
        if rules == preset("standaard") or set(report.bots) != {SKILLED.name}:
            continue
        answer = verdict(words, _as_samples(report, rules))
        name = shortened(report.rules, 60, keep_end=True)
        title = words("lab.verdict", rules=name, players=len(report.bots), headline=answer.headline)
        lines = [textwrap.fill(title, width)]
        for finding in answer.findings:
            mark = f"  {_MARKS[finding.tone]} "
            lines += textwrap.wrap(
                harmless(finding.text), width, initial_indent=mark, subsequent_indent="    "
            )
        yield "\n".join(lines)


def _as_samples(report: Report, rules: Rules) -> Samples:
    samples = Samples(rules, len(report.bots))
    lengths = Counter(report.length.histogram)
    overlong = sum(rounds for moves, rounds in lengths.items() if moves >= LONGEST_ROUND)
    samples.even = Counts(
        rounds=report.rounds,
        won=report.rounds - report.blocked - report.too_long,
        endless=min(report.blocked + overlong, report.rounds),
        lengths=lengths,
        largest_hands=Counter(report.largest_hand.histogram),
        wins=Counter({seat.after_dealer: seat.wins for seat in report.seats}),
    )
    if skill := report.skill:
        won = round(skill.wins / skill.share.value) if skill.wins else skill.rounds
        samples.uneven = Counts(rounds=skill.rounds, won=won, first_seat_wins=skill.wins)
    samples.first_look = samples.even if report.rounds >= _FEW_ROUNDS else None
    return samples
