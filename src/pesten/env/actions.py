"""Moves as numbers. They are the same for all rules and table sizes, so a policy can move between them."""

import operator
from functools import cache
from typing import SupportsIndex

from pesten.engine import moves
from pesten.engine.moves import Move
from pesten.errors import IllegalMove
from pesten.rules.ruleset import MAX_PLAYERS, Rules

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


class Numbering:
    """The actions of a table while one seat is on turn, since players are counted from there."""

    def __init__(self, rowdy: bool, players: int, turn: int) -> None:
        self.names = ROWDY_ACTIONS if rowdy else ACTIONS
        chosen = [moves.PLAYER_CHOICES[(turn + distance) % players] for distance in range(1, players)]
        self.moves: dict[int, Move | None] = dict(enumerate(_MOVES + chosen))
        if rowdy:
            self.moves.update(enumerate([*_ROWDY, None], len(ACTIONS)))
        self.numbers = {move: number for number, move in self.moves.items()}

    def move_for(self, action: SupportsIndex | None) -> Move | None:
        """None is `wait`."""
        try:
            return self.moves[-1 if action is None else operator.index(action)]
        except KeyError:
            raise no_such_action(action) from None
        except TypeError:
            raise TypeError(f"an action must be a whole number, not {action!r}") from None

    def action_for(self, move: Move | str | None) -> int:
        try:
            return self.numbers[None if move is None else Move.parse(str(move)).without_knock()]
        except KeyError:
            raise no_such_action("wait" if move is None else move) from None


def numbering(rules: Rules, players: int, turn: int) -> Numbering:
    return _numbering(rules.allows_throwing_in or rules.allows_cheating, players, turn)


_numbering = cache(Numbering)


def no_such_action(action: object) -> IllegalMove:
    return IllegalMove("lab.error.no-action", action=str(action))
