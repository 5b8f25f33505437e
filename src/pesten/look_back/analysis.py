"""A seat's chance at each of its turns, and the moves that demonstrably cost some of it.

First a *survey* tries each turn's moves on the same deals. The best of several noisy results flatters
itself, so the survey only names suspects. A *check* then tries each suspect against that one rival on fresh
deals, and only the check can call a move a mistake.

The work comes in batches with seeds of their own, so the result does not depend on how it is sliced.
"""

import math
import time
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from pesten.bots.trials import Trials
from pesten.engine.build import COMPILED
from pesten.engine.chance import seeded
from pesten.engine.moves import Move
from pesten.engine.plan import plan_for
from pesten.errors import BadRequest
from pesten.look_back.turns import Turn

FALSE_ALARMS = 0.05  # at most this share of the rounds without a mistake is told of one
LEAST_COST = 0.02  # below this, a difference says more about the playouts' habits than about the move
MOST_MISTAKES = 3

_SURVEY_BATCHES = 45
_CHECK_BATCHES = 50
_FEWEST_DEALS = 24  # for a turn, however many there are
_SUSPECTS = 4
_FAIR_HEARING = 4  # batches, after which a suspect that does no worse than its rival is let go
# Where a batch stops. Time would be simpler, but then asking again would give another answer.
_DEALS = 400 if COMPILED else 25  # of one pack; compiled it is over ten times as quick
_MOVES = 30_000 if COMPILED else 3000
_LIVE_MOVES = 5000 if COMPILED else 700  # where every card's conditions are looked up in play

Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class Survey(Struct, array_like=True):
    won: list[Count]  # by each of the turn's moves
    deals: Count = 0
    batches: Count = 0


class Check(Struct, array_like=True):
    won: Count = 0  # by the move that was made
    gained: Count = 0  # deals that only its rival won
    lost: Count = 0  # and that only its rival lost
    deals: Count = 0
    batches: Count = 0


class Progress(Struct, forbid_unknown_fields=True):
    """All that is known so far. The page holds it between requests, and so can only fool itself."""

    surveys: list[Survey] = []
    checks: list[Check] = []


class Estimate(NamedTuple):
    turn: Turn
    chance: float
    margin: float  # of a 95% interval


class Mistake(NamedTuple):
    estimate: Estimate  # of the move that was made
    better: Move
    cost: float


class _Suspect(NamedTuple):
    turn: Turn
    rival: int  # among the turn's moves


class Analysis:
    def __init__(self, turns: list[Turn], progress: Progress) -> None:
        self._turns = turns
        self._width = sum(turn.width for turn in turns)
        self.progress = progress
        if not self._fits():
            raise BadRequest("look-back.refused.progress")

    def work(self, seconds: float) -> None:
        """One batch, and more until the time is up."""
        until = time.monotonic() + seconds
        while (self._survey() or self._check()) and time.monotonic() < until:
            pass

    @property
    def done(self) -> bool:
        return self._surveyed == len(self._turns) and not self._unsettled()

    @property
    def share(self) -> float:
        """Of the work, roughly."""
        if self.done:
            return 1.0
        surveyed = sum(turn.width for turn in self._turns[: self._surveyed]) / self._width
        return (surveyed + sum(check.batches for check in self.progress.checks) / _CHECK_BATCHES) / 2

    def estimates(self) -> list[Estimate]:
        """After each move that was made, as far as the survey has come."""
        checked = {mistake.estimate.turn.position: mistake.estimate for mistake in self.mistakes()}
        return [
            checked.get(turn.position) or _estimate(turn, survey.won[0], survey.deals)
            for turn, survey in zip(self._turns[: self._surveyed], self.progress.surveys, strict=False)
        ]

    def mistakes(self) -> list[Mistake]:
        """The dearest first. None until it is done, since each look is a chance of a false alarm."""
        if not self.done:
            return []
        suspects = self._suspects()
        found = [
            Mistake(_estimate(turn, check.won, check.deals), turn.moves[rival], _cost(check))
            for (turn, rival), check in zip(suspects, self.progress.checks, strict=True)
            if _cost(check) >= LEAST_COST and _by_luck(check) <= FALSE_ALARMS / len(suspects)
        ]
        return sorted(found, key=lambda mistake: -mistake.cost)[:MOST_MISTAKES]

    def _survey(self) -> bool:
        at, surveys = self._surveyed, self.progress.surveys
        if at == len(self._turns):
            return False
        turn = self._turns[at]
        if at == len(surveys):
            surveys.append(Survey([0] * turn.width))
        survey = surveys[at]
        deals, results = _batch(turn, turn.moves, "survey", survey.batches)
        survey.won = [won + bits.bit_count() for won, bits in zip(survey.won, results, strict=True)]
        survey.deals += deals
        survey.batches += 1
        return True

    def _check(self) -> bool:
        if not (unsettled := self._unsettled()):
            return False
        (turn, rival), check = min(unsettled, key=lambda pair: pair[1].batches)
        deals, (made, other) = _batch(turn, [turn.moves[0], turn.moves[rival]], "check", check.batches)
        check.won += made.bit_count()
        check.gained += (other & ~made).bit_count()
        check.lost += (made & ~other).bit_count()
        check.deals += deals
        check.batches += 1
        return True

    @property
    def _surveyed(self) -> int:
        """How many turns have had their share."""
        for at, (turn, survey) in enumerate(zip(self._turns, self.progress.surveys, strict=False)):
            if survey.deals < _FEWEST_DEALS or survey.batches < round(
                _SURVEY_BATCHES * turn.width / self._width
            ):
                return at
        return len(self.progress.surveys)

    def _suspects(self) -> list[_Suspect]:
        leads = [
            (
                (max(survey.won) - survey.won[0]) / survey.deals,
                _Suspect(turn, survey.won.index(max(survey.won))),
            )
            for turn, survey in zip(self._turns, self.progress.surveys, strict=True)
        ]
        return [suspect for lead, suspect in sorted(leads, key=lambda pair: -pair[0])[:_SUSPECTS] if lead > 0]

    def _unsettled(self) -> list[tuple[_Suspect, Check]]:
        """A check stops early only to acquit. Stopping at the first good look would convict by luck."""
        suspects, checks = self._suspects(), self.progress.checks
        checks += [Check() for _ in suspects[len(checks) :]]
        if sum(check.batches for check in checks) >= _CHECK_BATCHES:
            return []
        return [
            (suspect, check)
            for suspect, check in zip(suspects, checks, strict=True)
            if check.batches < _FAIR_HEARING or check.gained > check.lost
        ]

    def _fits(self) -> bool:
        surveys, checks = self.progress.surveys, self.progress.checks
        widths = [turn.width for turn in self._turns[: len(surveys)]]
        if [len(survey.won) for survey in surveys] != widths:
            return False
        if any(max(survey.won) > survey.deals or not survey.deals for survey in surveys):
            return False
        if any(check.won + check.gained > check.deals or check.lost > check.won for check in checks):
            return False
        return not checks or (self._surveyed == len(self._turns) and len(checks) == len(self._suspects()))


def _batch(turn: Turn, moves: list[Move], stage: str, number: int) -> tuple[int, list[int]]:
    view = turn.view
    plan = plan_for(view.rules, view.players)
    trials = Trials(view, seeded("look back", stage, turn.position, number))
    deals = max(1, _DEALS // view.rules.packs.at(view.players))
    return trials.run(moves, deals, _LIVE_MOVES if plan.has_live_placing else _MOVES)


def _estimate(turn: Turn, won: int, deals: int) -> Estimate:
    middle = (won + 2) / (deals + 4)  # Agresti and Coull, which leaves a margin at 0% and 100% too
    return Estimate(turn, won / deals, 1.96 * math.sqrt(middle * (1 - middle) / (deals + 4)))


def _cost(check: Check) -> float:
    return (check.gained - check.lost) / max(check.deals, 1)


def _by_luck(check: Check) -> float:
    """The chance that an equal rival gets this far ahead: McNemar's test, one-sided."""
    return math.erfc((check.gained - check.lost - 1) / math.sqrt(2 * (check.gained + check.lost))) / 2
