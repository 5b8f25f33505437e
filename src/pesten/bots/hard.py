"""A bot that searches: it deals the unseen cards in ways that fit its view, and plays each move out."""

import math
import secrets
import time
from dataclasses import dataclass

from pesten.bots.rowdy import SHARP, interruption, or_cheat
from pesten.bots.trials import Trials
from pesten.engine.chance import Seeded, seeded
from pesten.engine.moves import Move
from pesten.engine.views.view import View

PLAYOUTS = 1500

_DEALS_A_STEP = 32
_MOVES_A_STEP = 2000  # under a millisecond when compiled
_HEAD_START = 4  # wins for the move that instinct suggests, which matter while there are few deals
_SURE = 1.8  # standard errors by which a move must trail to be dropped
_SAME = 0.01  # a difference in chances that is not worth more playouts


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
        return or_cheat(
            view, view.legal_moves[0] if len(view.legal_moves) == 1 else self.advise(view)[0][0], SHARP
        )

    def interrupt(self, view: View) -> Move | None:
        return interruption(view, SHARP)

    def advise(self, view: View) -> list[tuple[Move, float]]:
        """Each legal move with its estimated chance of winning the round, the best first."""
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


@dataclass
class _Runner:
    move: Move
    head_start: int
    won: int = 0  # a bit for each deal
    behind: float = 0.0  # the share of deals by which it trailed when it was dropped

    @property
    def score(self) -> int:
        return self.won.bit_count() + self.head_start


class Search:
    """A race between the legal moves, from which those that fall behind are dropped."""

    def __init__(self, view: View, chance: Seeded, playouts: int, until: float) -> None:
        self._trials = Trials(view, chance)
        favourite = self._trials.first_thought(list(view.legal_moves))
        self._running = [_Runner(move, _HEAD_START * (move is favourite)) for move in view.legal_moves]
        self._dropped: list[_Runner] = []
        self._deals = 0
        self._playouts = playouts
        self._until = until
        self.spent = 0

    def step(self) -> bool:
        """Tries a few more deals. False when the search is done."""
        running = self._running
        affordable = math.ceil((self._playouts - self.spent) / len(running))
        moves = [runner.move for runner in running]
        deals, results = self._trials.run(moves, min(affordable, _DEALS_A_STEP), _MOVES_A_STEP)
        for runner, won in zip(running, results, strict=True):
            runner.won = runner.won << deals | won
        self._deals += deals
        self.spent += deals * len(running)
        self._drop_stragglers()
        # A winner that is clear early still needs some deals, for its chance to mean something.
        decided = len(self._running) == 1 and self._deals >= self._playouts // 8
        return not decided and self.spent < self._playouts and time.monotonic() < self._until

    def advice(self) -> list[tuple[Move, float]]:
        """As far as the search has come. It must have taken a step."""
        leader = self._running[0]
        best = leader.won.bit_count() / self._deals
        behind = [(runner.move, self._lead_over(runner)) for runner in self._running]
        behind += [(runner.move, runner.behind) for runner in self._dropped]
        return [(move, max(best - gap, 0.0)) for move, gap in sorted(behind, key=lambda pair: pair[1])]

    def _drop_stragglers(self) -> None:
        leader, *others = sorted(self._running, key=lambda runner: -runner.score)
        self._running = [leader]
        for runner in others:
            # Only the deals that one of the two won say anything about which is better.
            error = math.sqrt((leader.won ^ runner.won).bit_count() + 4)
            lead = leader.won.bit_count() - runner.won.bit_count()
            if lead + _SAME * self._deals > _SURE * error:
                runner.behind = self._lead_over(runner)
                self._dropped.append(runner)
            else:
                self._running.append(runner)

    def _lead_over(self, runner: _Runner) -> float:
        return max(self._running[0].won.bit_count() - runner.won.bit_count(), 0) / self._deals
