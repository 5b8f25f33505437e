"""Two simple bots to measure others against."""

import secrets

from pesten.cards import Suit
from pesten.engine.chance import seeded
from pesten.engine.moves import Move, MoveKind
from pesten.engine.view import View


class Random:
    """Any legal move, with equal chances."""

    def __init__(self, seed: int | None = None) -> None:
        self._chance = seeded(secrets.randbits(64) if seed is None else seed, "random bot")

    def choose(self, view: View) -> Move:
        return view.legal_moves[self._chance.below(len(view.legal_moves))]


class LongestSuit:
    """Plays the card that leaves most cards of its suit, names its longest suit, and plays when it can."""

    def choose(self, view: View) -> Move:
        suits = [card.suit for card in view.hand]

        def length(suit: Suit | None) -> int:
            return 0 if suit is None else suits.count(suit)

        def merit(move: Move) -> tuple[int, int]:
            if move.card is None:
                return -1, length(move.suit)
            own = move.card.suit
            if move.kind is MoveKind.GIVE:
                return 0, -length(own)
            named = move.suit or own
            return max(length(own) - 1, 0), length(named) - (named is own)

        return max(view.legal_moves, key=merit)
