"""Which seats an effect means."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from pesten.engine.state import State
from pesten.rules.effects import Who

_NEXT: Final = Who.NEXT
_OTHERS: Final = Who.OTHERS
_EVERYONE: Final = Who.EVERYONE


def seats_of(state: State, who: Who) -> list[int]:
    """In order of play. Someone who is out is never meant."""
    player = state.progress.player
    if who is _OTHERS:
        return state.others(player)
    if who is _EVERYONE:
        return state.others(player) + seats_of(state, Who.SELF)
    if who is Who.OPPONENTS:
        return [seat for seat in state.others(player) if seat not in state.team_of(player)]
    if who is Who.PARTNER:
        return [seat for seat in state.others(player) if seat in state.team_of(player)][:1]
    seat = seat_of(state, who)
    return [] if state.out >> seat & 1 else [seat]


def seat_of(state: State, who: Who) -> i64:
    player = state.progress.player
    # A penalty can be sent on, and the effects that waited with it follow it to its last victim.
    if state.progress.taken is not None and who is state.progress.taken.step.victim:
        return state.progress.taken.victim
    if who is _NEXT:
        return state.neighbour(player, state.direction)
    if who is Who.SELF:
        return player
    if who is Who.PREVIOUS:
        return state.neighbour(player, -state.direction)
    if who is Who.AFTER_NEXT:
        return state.neighbour(state.neighbour(player, state.direction), state.direction)
    if who is Who.PARTNER:  # someone without one makes a choice in their place
        return [*seats_of(state, who), player][0]
    if who is Who.CHOSEN:
        return state.progress.chosen
    return state.neighbour(player, 1 if who is Who.LEFT else -1)
