"""A bot that searches: it deals the unseen cards in ways that fit its view, and plays each move out."""

import math
import secrets
import time
from typing import NamedTuple

from pesten.bots.rowdy import SHARP, interruption, or_cheat
from pesten.bots.trials import Outcomes, Trials
from pesten.engine.chance import Seeded, seeded
from pesten.engine.moves import Move
from pesten.engine.views.view import View

PLAYOUTS = 4500

_DEALS_A_STEP = 32
_MOVES_A_STEP = 1200  # about a millisecond when compiled
_EFFORT_A_PLAYOUT = 50  # where the average one takes more, there are fewer of them
_INSTINCT = 100  # deals that the opinion of instinct counts for
_SURE = 1.8  # standard errors by which a move must trail to be dropped

# These are in the worth of a deal, where a win is 1000.
_WORST = 100  # the most that instinct can hold against a move
_DOUBT = 400  # how far each of instinct's deals may be off
_SAME = 10  # a difference that is not worth more playouts


class Hard:
    """Spends at most about `playouts` on a choice, and stops early after `deadline` seconds.

    Without a deadline, the same seed and view always give the same move.
    """

    def __init__(
        self, seed: int | None = None, playouts: int = PLAYOUTS, deadline: float | None = None
    ) -> None:
        if playouts < 1:
            raise ValueError(f"playouts must be at least 1, not {playouts}")
        if deadline is not None and not deadline >= 0:
            raise ValueError(f"deadline must be a number of seconds or None, not {deadline}")
        self._seed = secrets.randbits(64) if seed is None else seed
        self._playouts = playouts
        self._deadline = math.inf if deadline is None else deadline

    def choose(self, view: View) -> Move:
        if len(view.legal_moves) == 1:
            return or_cheat(view, view.legal_moves[0], SHARP)
        search = self.search(view)
        while search.step() and not search.decided:
            pass
        return or_cheat(view, search.advice()[0][0], SHARP)

    def interrupt(self, view: View) -> Move | None:
        return interruption(view, SHARP)

    def advise(self, view: View) -> list[tuple[Move, float]]:
        """Each legal move with its estimated chance of winning the round, the best first.

        Where points decide, the best move need not be the one with the highest chance.
        """
        if not view.legal_moves:
            return []
        search = self.search(view)
        while search.step():
            pass
        return search.advice()

    def search(self, view: View) -> "Search":
        """For a caller who has other things to do between the steps. The view must be on turn."""
        chance = seeded(self._seed, "hard bot", view.moves_made)
        return Search(view, chance, self._playouts, time.monotonic() + self._deadline)


class _Runner:
    def __init__(self, move: Move, head_start: int) -> None:
        self.move = move
        self.head_start = head_start
        self.outcomes = Outcomes()

    @property
    def score(self) -> int:
        return sum(self.outcomes.worths) + self.head_start


class _Gap(NamedTuple):
    """By how much a move trails the leader in the average deal."""

    worth: float
    wins: float
    move: Move


class Search:
    """A race between the legal moves, from which those that fall behind are dropped."""

    def __init__(self, view: View, chance: Seeded, playouts: int, until: float) -> None:
        self._trials = Trials(view, chance)
        merits = self._trials.merits(list(view.legal_moves))
        self._running = [
            _Runner(move, _INSTINCT * max(merit - max(merits), -_WORST))
            for move, merit in zip(view.legal_moves, merits, strict=True)
        ]
        self._dropped: list[_Gap] = []
        self._playouts = playouts
        self._until = until
        self.spent = 0

    @property
    def decided(self) -> bool:
        """Whether more steps would only refine the chances."""
        return len(self._running) == 1

    def step(self) -> bool:
        """Tries a few more deals. False when the search is done."""
        running = self._running
        affordable = math.ceil((self._playouts - self.spent) / len(running))
        moves, outcomes = [runner.move for runner in running], [runner.outcomes for runner in running]
        deals = self._trials.add(moves, outcomes, min(affordable, _DEALS_A_STEP), _MOVES_A_STEP)
        self.spent += deals * len(running)
        self._drop_stragglers()
        # A winner that is clear early still needs some deals, for its chance to mean something.
        done = self.decided and self._trials.deals >= self._playouts // 8
        affords = self.spent < self._playouts and self._trials.effort < _EFFORT_A_PLAYOUT * self._playouts
        return not done and affords and time.monotonic() < self._until

    def advice(self) -> list[tuple[Move, float]]:
        """As far as the search has come. It must have taken a step."""
        best = self._running[0].outcomes.won.bit_count() / self._trials.deals
        gaps = sorted([*map(self._gap, self._running), *self._dropped], key=lambda gap: gap.worth)
        return [(gap.move, min(max(best - gap.wins, 0.0), 1.0)) for gap in gaps]

    def _drop_stragglers(self) -> None:
        leader, *others = sorted(self._running, key=lambda runner: -runner.score)
        self._running, best = [leader], leader.score
        for runner in others:
            # Only the deals in which the two fared differently say anything about which is better.
            apart = round(math.dist(leader.outcomes.worths, runner.outcomes.worths))
            error = math.sqrt(apart**2 + _INSTINCT * _DOUBT**2)
            if best - runner.score + _SAME * self._trials.deals > _SURE * error:
                self._dropped.append(self._gap(runner))
            else:
                self._running.append(runner)

    def _gap(self, runner: _Runner) -> _Gap:
        ahead, behind = self._running[0].outcomes, runner.outcomes
        worth = max(sum(ahead.worths) - sum(behind.worths), 0) / self._trials.deals
        wins = (ahead.won.bit_count() - behind.won.bit_count()) / self._trials.deals
        # For the sake of points, the best move can be one that wins the round less often.
        return _Gap(worth, wins if self._trials.stakes.by_points else max(wins, 0.0), runner.move)
