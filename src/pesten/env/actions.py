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
_CHOICES = [f"player:+{distance}" for distance in range(1, MAX_PLAYERS)]  # by distance to the left
_ROWDY = [
    *(move for naming in (*moves.THROWS_NAMING, *moves.CHEATS_NAMING) for move in naming if move.suit),
    *moves.THROWS,
    *moves.CHEATS,
    moves.CHALLENGE,
]

ACTIONS = (*map(str, _MOVES), *_CHOICES)
# Only under rules that allow throwing in or cheating. `wait` lets a chance to interrupt go by.
ROWDY_ACTIONS = (*ACTIONS, *map(str, _ROWDY), "wait")
WAIT = len(ROWDY_ACTIONS) - 1
_BY_NUMBER = dict(enumerate(_MOVES)) | dict(enumerate(_ROWDY, len(ACTIONS)))
_NUMBERS = {move: number for number, move in _BY_NUMBER.items()}


def action_of(view: View, move: Move) -> int:
    if move.seat is None:
        return _NUMBERS[move.without_knock()]
    return len(_MOVES) + (move.seat - view.turn) % view.players - 1


def move_of(view: View, action: int) -> Move | None:
    """None if no move has this number at a table of this size."""
    if action in _BY_NUMBER:
        return _BY_NUMBER[action]
    distance = action - len(_MOVES) + 1
    return (
        moves.PLAYER_CHOICES[(view.turn + distance) % view.players] if 0 < distance < view.players else None
    )
