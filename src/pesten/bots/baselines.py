"""Two simple bots to measure others against."""

import secrets

from pesten.engine.chance import seeded
from pesten.engine.moves import Move
from pesten.engine.playouts.policies import longest_suit
from pesten.engine.views.view import View


class Random:
    """Any legal move, with equal chances."""

    def __init__(self, seed: int | None = None) -> None:
        self._chance = seeded(secrets.randbits(64) if seed is None else seed, "random bot")

    def choose(self, view: View) -> Move:
        return view.legal_moves[self._chance.below(len(view.legal_moves))]


class LongestSuit:
    """Plays the card that leaves most cards of its suit, names its longest suit, and plays when it can."""

    def choose(self, view: View) -> Move:
        return longest_suit(list(view.hand), list(view.legal_moves), len(view.legal_moves))
