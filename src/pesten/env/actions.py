"""Moves as numbers. They are the same for all rules and table sizes, so a policy can move between them."""

from pesten.engine import moves
from pesten.engine.moves import Move
from pesten.engine.views.view import View
from pesten.rules.ruleset import MAX_PLAYERS

_MOVES = [
    *moves.PLAYS,
    moves.DRAW,
    moves.PASS,
    *(move for naming in moves.PLAYS_NAMING for move in naming if move.suit is not None),
    *moves.SUIT_CHOICES.values(),
    *moves.RANK_CHOICES.values(),
    *moves.GIVES,
]
_NUMBERS = {move: number for number, move in enumerate(_MOVES)}

# A player is chosen by their distance to the left, as the observation lists them.
ACTIONS = (*map(str, _MOVES), *(f"player:+{distance}" for distance in range(1, MAX_PLAYERS)))


def action_of(view: View, move: Move) -> int:
    if move.seat is None:
        return _NUMBERS[move.without_knock()]
    return len(_MOVES) + (move.seat - view.turn) % view.players - 1


def move_of(view: View, action: int) -> Move | None:
    """None if no move has this number at a table of this size."""
    if 0 <= action < len(_MOVES):
        return _MOVES[action]
    distance = action - len(_MOVES) + 1
    return (
        moves.PLAYER_CHOICES[(view.turn + distance) % view.players] if 0 < distance < view.players else None
    )
