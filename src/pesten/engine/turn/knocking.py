"""Knocking, forgetting and catching."""

from __future__ import annotations

from pesten.engine.events import Caught, Cause, knocked
from pesten.engine.moves import FORGET, KNOCK, Move
from pesten.engine.state import State
from pesten.engine.turn import piles
from pesten.rules.ruleset import Knock


def call(state: State, seat: int, move: Move) -> None:
    if move is KNOCK:
        knock(state, seat)
    elif move is FORGET:
        if owes(state, seat) and state.plan.rules.knock is Knock.CLOCK:
            _punish(state, seat)
    elif move.seat is not None:
        if state.journal is not None:
            state.journal.tell(Caught(move.seat, seat))
        _punish(state, move.seat)


def owes(state: State, seat: int) -> bool:
    return bool(state.owing >> seat & 1)


def knock(state: State, seat: int) -> None:
    rules = state.plan.rules
    if pay(state, seat) or not rules.false_knock_penalty or not rules.knocks_by_hand:
        return
    if len(state.hands[seat]) > 1 and not state.out >> seat & 1:
        piles.draw(state, seat, rules.false_knock_penalty, Cause.FALSE_KNOCK)


def pay(state: State, seat: int) -> bool:
    """Knocks if that is owed."""
    if not owes(state, seat):
        return False
    state.owing &= ~(1 << seat)
    state.knocked |= 1 << seat
    if state.journal is not None:
        state.journal.tell(knocked(seat))
    return True


def before_last_card(state: State, seat: int, announced: bool) -> None:
    """Punishes a player who parts with their last card without the knocks that the rules want."""
    rules = state.plan.rules
    must_announce = rules.knock_going_out and rules.knocks_by_hand
    if (owes(state, seat) and rules.knock is not Knock.CATCH) or (must_announce and not announced):
        _punish(state, seat)
    elif must_announce and state.journal is not None:
        state.journal.tell(knocked(seat))


def _punish(state: State, seat: int) -> None:
    state.owing &= ~(1 << seat)
    piles.draw(state, seat, state.plan.rules.knock_penalty, Cause.MISSED_KNOCK)
