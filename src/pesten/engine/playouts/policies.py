"""Ways of choosing that are quick enough for a playout. Of the hands, each sees only the one on turn."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from mypy_extensions import i64

from pesten.cards import Card
from pesten.engine.chance import Seeded
from pesten.engine.moves import Move, MoveKind
from pesten.engine.plan import Plan
from pesten.engine.state import State

_GIVE: Final = MoveKind.GIVE


class Policy:
    """Any legal move, with equal chances. Other policies derive from it."""

    def __init__(self, plan: Plan) -> None:
        self.plan: Final = plan

    def choose(self, state: State, legal: list[Move], count: i64, chance: Seeded) -> Move:
        """One of the first `count` moves. Only asked when there is more than one."""
        return legal[chance.below(count)]


class LongestSuitPolicy(Policy):
    def choose(self, state: State, legal: list[Move], count: i64, chance: Seeded) -> Move:
        return longest_suit(state.hands[state.progress.turn], legal, count)


def longest_suit(hand: list[Card], legal: list[Move], count: i64) -> Move:
    """The first of the moves that leave most cards of their suit, and then name the longest suit."""
    best = legal[0]
    most = _by_length(hand, best)
    for at in range(1, count):
        merit = _by_length(hand, legal[at])
        if merit > most:
            best, most = legal[at], merit
    return best


def held(hand: list[Card], cards: i64) -> i64:
    """How many of these cards are in the hand."""
    count: i64 = 0
    for card in hand:
        if card.bit & cards:
            count += 1
    return count


def _by_length(hand: list[Card], move: Move) -> i64:
    card = move.card
    if card is None:
        return (0 if move.suit is None else held(hand, move.asks)) - 1000
    own = held(hand, card.suit_bits)
    if move.kind is _GIVE:
        return -own
    left = own - 1 if own else own
    return 1000 * left + (left if move.suit is None else held(hand, move.asks))


FAST_POLICIES: Final[dict[str, Callable[[Plan], Policy]]] = {
    "random": Policy,
    "longest-suit": LongestSuitPolicy,
}
