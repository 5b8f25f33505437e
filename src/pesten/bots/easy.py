"""A bot that a child can beat."""

import secrets

from pesten.bots.normal import ranked
from pesten.bots.rowdy import DREAMY, interruption, or_cheat
from pesten.engine.chance import seeded
from pesten.engine.moves import DRAW, PASS, Move
from pesten.engine.views.view import View

_GLANCES = 3
_FORGETS_ONE_IN = 4


class Easy:
    """Plays a card whenever it can, so that it does not seem to give the game away, but picks a poor one."""

    def __init__(self, seed: int | None = None) -> None:
        self._chance = seeded(secrets.randbits(64) if seed is None else seed, "easy bot")

    def choose(self, view: View) -> Move:
        return or_cheat(view, self._honest(view), DREAMY)

    def interrupt(self, view: View) -> Move | None:
        return interruption(view, DREAMY)

    def _honest(self, view: View) -> Move:
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        moves = ranked(view)
        # What ranks below drawing is a card with a price.
        declines = [at for at, move in enumerate(moves) if move is DRAW or move is PASS]
        sensible = max(declines[0], 1) if declines else len(moves)
        return moves[max(self._chance.below(sensible) for _ in range(_GLANCES))]


def forgets_to_knock(*occasion: object) -> bool:
    """Now and then, and always the same for the same occasion."""
    return seeded("easy bot forgets", *occasion).below(_FORGETS_ONE_IN) == 0
