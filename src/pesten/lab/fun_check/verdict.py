"""The samples in plain words, beside the standard game.

The headline goes by the first look alone, so asking again sharpens the figures and never turns it round.
"""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

from pesten.lab.formatting import number
from pesten.lab.fun_check.sample import SECONDS_A_MOVE, Counts, Samples
from pesten.lab.intervals import CONFIDENCE, Estimate, quantile, share
from pesten.language.catalogue import Words

Tone = Literal["fine", "unsure", "warning"]

_FEW_FOR_SEATS = 10  # wins a seat
_HANDFUL = 20  # cards
_MUCH_LONGER = 2
_MUCH_SHORTER = 1 / 3
_OFTEN_ENDLESS = 0.02
_OFTEN = 0.2  # of the rounds in the first look
_CLEAR_EDGE = 1.2  # times an equal share


@dataclass(frozen=True)
class Marks:
    """What a sample is compared on."""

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
        share(uneven.first_seat_wins, uneven.won),
    )


@cache
def standard_marks(players: int) -> Marks:
    """Measured beforehand, to leave all the time for the rules in question. See docs/programmers/lab.md."""
    measured = json.loads((files(__package__) / "standard.json").read_text("utf-8"))[str(players)]
    return Marks(**{name: Estimate(*figures) for name, figures in measured.items()})


def no_verdict(words: Words) -> Verdict:
    return Verdict("unsure", words("lab.fun.no-time"), [], words("lab.fun.take-longer"), 0, False)


def verdict(words: Words, samples: Samples) -> Verdict:
    if samples.endless:
        finding = Finding("endless", "warning", samples.endless.text(words, samples.rules))
        return Verdict("warning", _headline(words, ["never-ends"]), [finding], "", 0, True)
    if not (rounds := samples.even.rounds):
        return no_verdict(words)
    first, usual = samples.first_look, standard_marks(samples.players)
    ours, causes = marks_of(samples), _causes(words, first, samples) if first else []

    def tone(*about: str) -> Tone:
        return "warning" if set(about) & set(causes) else "fine" if first else "unsure"

    findings = [
        Finding("length", tone("long", "short"), _length(words, ours.moves, usual.moves)),
        Finding("hand", tone("hands"), _hand(words, ours.hand, usual.hand)),
        _endless(words, tone("unfinished"), ours.endless, usual.endless, samples.even),
        *([_seats(words, samples.even, samples.sides)] if samples.even.wins else []),
        *([_skill(words, ours.skill, usual.skill, samples)] if samples.uneven.won else []),
    ]
    note = words(
        "lab.fun.note",
        count=rounds,
        rounds=number(words, rounds),
        players=samples.players,
        seconds=SECONDS_A_MOVE,
    )
    if not samples.complete:
        note += " " + words("lab.fun.small-sample")
    headline = _headline(words, causes) if causes else words(f"lab.fun.headline.{tone()}")
    return Verdict(tone(*causes), headline, findings, note, rounds, samples.complete)


def _causes(words: Words, first: Counts, samples: Samples) -> list[str]:
    usual, often = standard_marks(samples.players), _OFTEN * first.rounds
    length = quantile(first.lengths, 0.5).value / usual.moves.value
    handful = max(_HANDFUL, 1.5 * usual.hand.value)
    found = {
        "unfinished": first.endless >= often,
        "long": length > _MUCH_LONGER,
        "short": length < _MUCH_SHORTER,
        "hands": sum(rounds for cards, rounds in first.largest_hands.items() if cards >= handful) >= often,
        "seats": bool(first.wins) and _seats(words, first, samples.sides).tone == "warning",
    }
    return [cause for cause, holds in found.items() if holds]


def _headline(words: Words, causes: list[str]) -> str:
    return words(
        "lab.fun.headline.warning", causes=words.join([words(f"lab.fun.cause.{one}") for one in causes])
    )


def _minutes(moves: float) -> int:
    return round(moves * SECONDS_A_MOVE / 60)


def _length(words: Words, ours: Estimate, usual: Estimate) -> str:
    minutes, usual_minutes = _minutes(ours.value), _minutes(usual.value)
    key = "same" if minutes == usual_minutes else "differs" if ours.excludes(usual.value) else "close"
    taking = words("lab.fun.minutes", count=minutes)
    if not 0 < minutes < 60:
        taking = words("lab.fun.an-hour" if minutes else "lab.fun.no-minute")
    return words(
        f"lab.fun.length.{key}", time=taking, usual=words("lab.fun.usual-minutes", count=usual_minutes)
    )


def _hand(words: Words, ours: Estimate, usual: Estimate) -> str:
    key = "same" if ours.value == usual.value else "differs"
    return words(f"lab.fun.hand.{key}", count=int(ours.value), usual=int(usual.value))


def _endless(words: Words, tone: Tone, ours: Estimate, usual: Estimate, counts: Counts) -> Finding:
    if not counts.endless:
        return Finding("endless", tone, words("lab.fun.endless.none"))
    text = words("lab.fun.endless.some", count=counts.endless, rounds=number(words, counts.rounds))
    if usual.value < _OFTEN_ENDLESS / 10:
        text += " " + words("lab.fun.endless.usually-not")
    often = tone == "warning" or ours.exceeds(_OFTEN_ENDLESS)
    return Finding("endless", "warning" if often else "unsure", text)


def _seats(words: Words, counts: Counts, sides: int) -> Finding:
    """Partners win alike, so the first seat of each side stands for all of it."""
    wins = counts.wins
    # Of ten seats one is soon lucky, so each gets only its part of the 5% (Bonferroni).
    shares = [share(wins[seat], counts.won, 1 - (1 - CONFIDENCE) / sides) for seat in range(sides)]
    odd = [seat for seat in range(sides) if shares[seat].excludes(1 / sides)]
    if not odd or counts.won < sides:
        few = counts.won < _FEW_FOR_SEATS * sides
        return Finding(
            "seats", "unsure" if few else "fine", words(f"lab.fun.seats.{'few' if few else 'even'}")
        )
    seat = max(odd, key=lambda seat: abs(shares[seat].value - 1 / sides))
    ratio = shares[seat].times(sides)
    clear = ratio.low > _CLEAR_EDGE or (ratio.high or 1) < 1 / _CLEAR_EDGE
    text = words(
        f"lab.fun.seats.{'ahead' if ratio.value > 1 else 'behind'}",
        who=words(f"lab.fun.who.{min(seat, 2)}", place=seat),
        wins=round(100 * shares[seat].value),
        equal=round(100 / sides),
    )
    if clear:
        return Finding("seats", "warning", text)
    return Finding("seats", "unsure", f"{text} {words('lab.fun.seats.maybe')}")


def _skill(words: Words, ours: Estimate, usual: Estimate, samples: Samples) -> Finding:
    key = "more" if ours.exceeds(usual) else "less" if usual.exceeds(ours) else "unclear"
    if samples.sides < samples.players:
        key = "team"  # whose share says nothing beside that of a player alone
    text = words(
        f"lab.fun.skill.{key}",
        low=round(100 * ours.low),
        high=round(100 * (ours.high or 1)),
        usual=round(100 * usual.value),
        equal=round(100 / samples.sides),
    )
    return Finding("skill", "unsure" if key == "unclear" else "fine", text)
