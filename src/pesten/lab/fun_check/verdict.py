"""The samples in plain words, beside the standard game. A warning needs more than chance to explain it."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

from pesten.lab.formatting import number
from pesten.lab.fun_check.sample import SECONDS_A_MOVE, Samples
from pesten.lab.intervals import CONFIDENCE, Estimate, quantile, share
from pesten.language.catalogue import Words

Tone = Literal["fine", "unsure", "warning"]

_FEW_ROUNDS = 30
_FEW_FOR_SEATS = 10  # wins a seat
_HANDFUL = 20  # cards
_MUCH_LONGER = 2
_FAR_TOO_LONG = 4  # for a single round, which can be long by chance
_MUCH_SHORTER = 1 / 3
_OFTEN_ENDLESS = 0.02
_CLEAR_EDGE = 1.2  # times an equal share


@dataclass(frozen=True)
class Marks:
    """What a glance is compared on."""

    moves: Estimate  # the median
    hand: Estimate  # the 95th percentile of a round's largest
    endless: Estimate
    skill: Estimate  # the attentive player's share of the wins


@dataclass(frozen=True)
class Finding:
    topic: str
    tone: Tone
    text: str


@dataclass(frozen=True)
class Verdict:
    tone: Tone
    headline: str
    findings: list[Finding]
    note: str
    rounds: int
    complete: bool  # if not, asking again adds rounds


def marks_of(samples: Samples) -> Marks:
    even, uneven = samples.even, samples.uneven
    return Marks(
        quantile(even.lengths, 0.5),
        quantile(even.largest_hands, 0.95),
        share(even.endless, even.rounds),
        share(uneven.first_seat_wins, uneven.wins.total()),
    )


@cache
def standard_marks(players: int) -> Marks:
    """Measured beforehand, which leaves all the time for the rules in question. See docs/lab.md."""
    measured = json.loads((files(__package__) / "standard.json").read_text("utf-8"))[str(players)]
    return Marks(**{name: Estimate(*figures) for name, figures in measured.items()})


def no_verdict(words: Words) -> Verdict:
    return Verdict("unsure", words("lab.fun.no-time"), [], words("lab.fun.take-longer"), 0, False)


def verdict(words: Words, samples: Samples) -> Verdict:
    rounds = samples.even.rounds
    if not rounds:
        return _unfinished(words, samples)
    ours, usual = marks_of(samples), standard_marks(samples.players)
    findings = [
        _length(words, ours.moves, usual.moves, samples),
        _hand(words, ours.hand, usual.hand),
        _endless(words, ours.endless, usual.endless, samples),
        *([_seats(words, samples)] if samples.even.wins else []),
        *([_skill(words, ours.skill, usual.skill, samples.players)] if samples.uneven.wins else []),
    ]
    tone: Tone = "unsure" if rounds < _FEW_ROUNDS else "fine"
    if any(finding.tone == "warning" for finding in findings):
        tone = "warning"
    note = words(
        "lab.fun.note",
        count=rounds,
        rounds=number(words, rounds),
        players=samples.players,
        seconds=SECONDS_A_MOVE,
    )
    if not samples.complete:
        note += " " + words("lab.fun.small-sample")
    return Verdict(tone, words(f"lab.fun.headline.{tone}"), findings, note, rounds, samples.complete)


def _unfinished(words: Words, samples: Samples) -> Verdict:
    """The worst rules give no whole round in time, but their first one tells enough."""
    (moves, cards), usual = samples.even.under_way, standard_marks(samples.players)
    findings = []
    if moves > _FAR_TOO_LONG * usual.moves.value:
        text = words("lab.fun.length.unfinished", minutes=_minutes(moves), usual=_minutes(usual.moves.value))
        findings.append(Finding("length", "warning", text))
    if (hand := _hand(words, Estimate(cards, 0, None), usual.hand)).tone == "warning":
        findings.append(hand)
    if not findings:
        return no_verdict(words)
    return Verdict(
        "warning", words("lab.fun.headline.warning"), findings, words("lab.fun.first-round"), 0, False
    )


def _minutes(moves: float) -> int:
    return round(moves * SECONDS_A_MOVE / 60)


def _length(words: Words, ours: Estimate, usual: Estimate, samples: Samples) -> Finding:
    minutes, usual_minutes = _minutes(ours.value), _minutes(usual.value)
    key = "same" if minutes == usual_minutes else "differs" if ours.excludes(usual.value) else "close"
    odd = ours.exceeds(usual.times(_MUCH_LONGER)) or usual.times(_MUCH_SHORTER).exceeds(ours)
    taking = words("lab.fun.minutes", count=minutes)
    if not 0 < minutes < 60:
        taking = words("lab.fun.an-hour" if minutes else "lab.fun.no-minute")
    text = words(
        f"lab.fun.length.{key}", time=taking, usual=words("lab.fun.usual-minutes", count=usual_minutes)
    )
    return Finding(
        "length", "warning" if odd else "unsure" if samples.even.rounds < _FEW_ROUNDS else "fine", text
    )


def _hand(words: Words, ours: Estimate, usual: Estimate) -> Finding:
    key = "same" if ours.value == usual.value else "differs"
    text = words(f"lab.fun.hand.{key}", count=int(ours.value), usual=int(usual.value))
    # That somebody held so many is a fact, however few rounds there were.
    too_many = ours.value >= max(_HANDFUL, 1.5 * usual.value)
    return Finding("hand", "warning" if too_many else "unsure" if ours.high is None else "fine", text)


def _endless(words: Words, ours: Estimate, usual: Estimate, samples: Samples) -> Finding:
    rounds, endless = samples.even.rounds, samples.even.endless
    if not endless:
        return Finding("endless", "unsure" if rounds < _FEW_ROUNDS else "fine", words("lab.fun.endless.none"))
    text = words("lab.fun.endless.some", count=endless, rounds=number(words, rounds))
    if usual.value < _OFTEN_ENDLESS / 10:
        text += " " + words("lab.fun.endless.usually-not")
    return Finding("endless", "warning" if ours.exceeds(_OFTEN_ENDLESS) else "unsure", text)


def _seats(words: Words, samples: Samples) -> Finding:
    wins, players = samples.even.wins, samples.players
    # Of ten seats one is soon lucky, so each gets only its part of the 5% (Bonferroni).
    shares = [share(wins[seat], wins.total(), 1 - (1 - CONFIDENCE) / players) for seat in range(players)]
    odd = [seat for seat in range(players) if shares[seat].excludes(1 / players)]
    if not odd or wins.total() < players:
        few = wins.total() < _FEW_FOR_SEATS * players
        return Finding(
            "seats", "unsure" if few else "fine", words(f"lab.fun.seats.{'few' if few else 'even'}")
        )
    seat = max(odd, key=lambda seat: abs(shares[seat].value - 1 / players))
    ratio = shares[seat].times(players)
    clear = ratio.low > _CLEAR_EDGE or (ratio.high or 1) < 1 / _CLEAR_EDGE
    text = words(
        f"lab.fun.seats.{'ahead' if ratio.value > 1 else 'behind'}",
        who=words(f"lab.fun.who.{min(seat, 2)}", place=seat),
        wins=round(100 * shares[seat].value),
        equal=round(100 / players),
    )
    if clear:
        return Finding("seats", "warning", text)
    return Finding("seats", "unsure", f"{text} {words('lab.fun.seats.maybe')}")


def _skill(words: Words, ours: Estimate, usual: Estimate, players: int) -> Finding:
    key = "more" if ours.exceeds(usual) else "less" if usual.exceeds(ours) else "unclear"
    text = words(
        f"lab.fun.skill.{key}",
        low=round(100 * ours.low),
        high=round(100 * (ours.high or 1)),
        usual=round(100 * usual.value),
        equal=round(100 / players),
    )
    return Finding("skill", "unsure" if key == "unclear" else "fine", text)
