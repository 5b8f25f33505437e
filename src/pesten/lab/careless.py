"""The player without skill, against whom skill is measured."""

from pesten.engine.chance import seeded
from pesten.engine.moves import Move, MoveKind
from pesten.engine.views.view import View


class Careless:
    """Plays any card that fits, and makes any choice.

    `random` will not do: where drawing by choice is allowed it keeps drawing, so that anyone beats it.
    """

    def __init__(self, seed: int) -> None:
        self._chance = seeded(seed, "careless bot")

    def choose(self, view: View) -> Move:
        # First the card, or one that names a suit would be played four times as readily.
        cards = list(dict.fromkeys(move.card for move in view.legal_moves if move.kind is MoveKind.PLAY))
        card = cards[self._chance.below(len(cards))] if cards else None
        moves = [move for move in view.legal_moves if card is None or move.card is card]
        return moves[self._chance.below(len(moves))]
