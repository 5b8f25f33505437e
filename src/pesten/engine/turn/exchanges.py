"""Giving, swapping and passing cards round. Everyone picks in secret, and then all cards move at once."""

from __future__ import annotations

from collections.abc import Sequence

from pesten.cards import Card
from pesten.engine.events import Exchange, Gave, Picked, Place
from pesten.engine.state import NO_CARDS, State
from pesten.engine.turn import piles
from pesten.engine.turn.progress import Decision, Phase

Gifts = dict[tuple[int, int | Place], list[Card]]  # by giver and receiver, and out of the giver's hand


def begin(state: State, routes: Sequence[tuple[int, int | Place]], count: int | None) -> bool:
    """Each giver hands `count` cards, or all, to a seat or a pile. False if someone has to pick first."""
    if count is None:
        _hand_over(state, _whole_hands(state, routes))
        return True
    left = [len(hand) for hand in state.hands]
    for giver, to in routes:
        cards = 0 if giver == to else min(count, left[giver])
        left[giver] -= cards
        state.progress.pending += (Decision(giver, Phase.GIVE, to),) * cards
    return _go_on(state)


def pick(state: State, card: Card) -> bool:
    if state.journal is not None:
        seat, _, to = state.progress.pending[0]
        state.journal.tell(Picked(seat, to if isinstance(to, int) else None, (card,)))
    _set_aside(state, [card])
    return _go_on(state)


def picked(state: State, seat: int | None) -> list[Card]:
    return [state.picks[at] for at, made in enumerate(state.progress.decided) if made.seat == seat]


def unpicked(state: State, seat: int) -> list[Card]:
    cards = state.hands[seat].copy()
    for card in picked(state, seat):
        cards.remove(card)
    return cards


def _set_aside(state: State, cards: list[Card]) -> None:
    progress = state.progress
    state.picks = state.picks + cards
    progress.decided += progress.pending[: len(cards)]
    progress.pending = progress.pending[len(cards) :]


def _go_on(state: State) -> bool:
    progress = state.progress
    while progress.pending:
        decision = progress.pending[0]
        cards = unpicked(state, decision.seat)
        # Everyone can count a hand, so not asking when all of it must go shows nothing.
        if decision in progress.decided or len(cards) > progress.pending.count(decision):
            progress.ask(decision.seat, decision.phase)
            return False
        _set_aside(state, cards)
    _hand_over(state, _picks(state))
    return True


def _whole_hands(state: State, routes: Sequence[tuple[int, int | Place]]) -> Gifts:
    gifts: Gifts = {}
    for giver, to in routes:
        if giver != to and state.hands[giver]:
            gifts[giver, to] = state.hands[giver].copy()
            state.hands[giver].clear()
    return gifts


def _picks(state: State) -> Gifts:
    gifts: Gifts = {}
    for at, made in enumerate(state.progress.decided):
        gifts.setdefault((made.seat, made.to), []).append(state.picks[at])
        state.hands[made.seat].remove(state.picks[at])
    state.progress.decided, state.picks = (), NO_CARDS
    return gifts


def _hand_over(state: State, gifts: Gifts) -> None:
    if not gifts:
        return
    if state.journal is not None:
        state.journal.tell(Exchange(len(gifts)))
    for (giver, to), cards in gifts.items():
        cards.sort()  # the order of a hand tells which cards were drawn last
        if isinstance(to, Place):
            piles.put(state, giver, cards, Place.HAND, to)
            continue
        state.hands[to].extend(cards)
        if state.journal is not None:
            state.journal.tell(Gave(giver, to, len(cards), tuple(cards)))
    state.progress.idle = 0
    for seat in sorted({seat for route in gifts for seat in route if isinstance(seat, int)}):
        piles.hand_changed(state, seat)
