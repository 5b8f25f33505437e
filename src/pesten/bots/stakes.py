"""What the end of a playout is worth to one seat."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from pesten.cards import Card
from pesten.engine.plan import Plan
from pesten.engine.state import State
from pesten.engine.turn.ending import points_of
from pesten.engine.turn.progress import NOBODY, OVER
from pesten.rules.points import multiplier
from pesten.rules.ruleset import Scoring

WIN: Final = 1000  # about what winning a round is worth more than losing it

_BESIDE_POINTS: Final = 250  # of that, since a win is less a matter of luck than its points are


class Stakes:
    """A view has no score, so where points count it goes by the lead that the round gives over the others."""

    def __init__(self, plan: Plan, seat: int) -> None:
        rules, players = plan.rules, int(plan.players)
        self._plan: Final = plan
        self._team: Final = rules.team_of(seat, plan.players)
        self._points: Final = points_of(plan)
        self._for_winner: Final[bool] = rules.score is Scoring.WINNER_POINTS
        self.by_points: Final[bool] = rules.score is not Scoring.ROUNDS
        # Whoever loses tends to be left with about half a hand.
        left = self._held(plan.pack) * int(plan.hand_size) / len(plan.pack) / 2
        self._usual_swing: Final[float] = max(left * players / (1 if self._for_winner else players - 1), 1.0)

    def wins(self, state: State) -> bool:
        return _winner(state) in self._team

    def worth(self, state: State) -> int:
        won = self.wins(state)
        if not self.by_points:
            return WIN if won else 0
        for_points = int((WIN - _BESIDE_POINTS) * self.lead(state) / self._usual_swing)
        return for_points + (_BESIDE_POINTS if won else 0)

    def lead(self, state: State) -> float:
        """The points by which the seat gains on its average rival."""
        winner = _winner(state)
        if winner == NOBODY:
            return 0.0
        winners, card = state.team_of(winner), state.progress.winning_card
        times = 1 if card is None else _multiplier(self._plan, card)
        held = [0 if seat in winners else times * self._held(hand) for seat, hand in enumerate(state.hands)]
        lead, rivals = 0.0, len(state.hands) - len(self._team)
        for seat in range(self._plan.players):
            if self._for_winner:
                gain = sum(held) if seat in winners else 0
            else:
                gain = -sum([held[one] for one in state.team_of(seat)])
            lead += gain / len(self._team) if seat in self._team else -gain / rivals
        return lead

    def _held(self, hand: list[Card]) -> int:
        points = 0
        for card in hand:
            points += self._points[card.index]
        return points


def _winner(state: State) -> int:
    """A playout that was cut short goes to whoever alone holds the fewest cards."""
    if state.places:
        return state.places[0]
    if state.progress.phase is OVER:
        return NOBODY
    sizes = sorted([(len(hand), seat) for seat, hand in enumerate(state.hands) if not state.out >> seat & 1])
    return sizes[0][1] if len(sizes) == 1 or sizes[0][0] < sizes[1][0] else NOBODY


@lru_cache(maxsize=1024)
def _multiplier(plan: Plan, card: Card) -> int:
    return multiplier(plan.rules, card)
