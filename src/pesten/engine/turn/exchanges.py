"""Giving, swapping and passing cards round. Everyone picks in secret, and then all cards move at once."""

from __future__ import annotations

from pesten.cards import Card
from pesten.engine.events import Exchange, Gave, Picked
from pesten.engine.state import Phase, State
from pesten.engine.turn import piles
from pesten.engine.turn.targets import seats_of
from pesten.rules.effects import Give, PassRound, Swap, Who


def begin(state: State, effect: Give | Swap | PassRound) -> bool:
    """False if someone has to pick a card first."""
    left = [len(hand) for hand in state.hands]
    gifts: list[tuple[int, int, int]] = []
    for giver, receiver in _routes(state, effect):
        count = left[giver] if effect.count is None else min(effect.count, left[giver])
        if count and giver != receiver:
            left[giver] -= count
            gifts.append((giver, receiver, count))
    state.gifts = gifts
    return _go_on(state)


def pick(state: State, card: Card) -> bool:
    gift = open_gift(state)
    state.picks = [*state.picks, (gift, card)]
    if state.journal is not None:
        state.journal.tell(Picked(state.turn, state.gifts[gift][1], (card,)))
    return _go_on(state)


def open_gift(state: State) -> int:
    """The first gift that is short of cards, or -1."""
    picked = len(state.picks)
    for index, (_, _, count) in enumerate(state.gifts):
        if picked < count:
            return index
        picked -= count
    return -1


def unpicked(state: State, seat: int) -> list[Card]:
    cards = state.hands[seat].copy()
    for gift, card in state.picks:
        if state.gifts[gift][0] == seat:
            cards.remove(card)
    return cards


def _routes(state: State, effect: Give | Swap | PassRound) -> list[tuple[int, int]]:
    if isinstance(effect, Give):
        return [(giver, to) for giver in seats_of(state, effect.giver) for to in seats_of(state, effect.to)]
    me = seats_of(state, Who.SELF)
    if isinstance(effect, Swap):
        pairs = [(one, other) for one in me for other in seats_of(state, effect.who)]
        return pairs + [(other, one) for one, other in pairs]
    direction = state.direction if effect.to is Who.NEXT or effect.to is Who.PREVIOUS else 1
    if effect.to is Who.RIGHT or effect.to is Who.PREVIOUS:
        direction = -direction
    return [(seat, state.neighbour(seat, direction)) for seat in me + state.others(state.player)]


def _go_on(state: State) -> bool:
    while (gift := open_gift(state)) >= 0:
        giver, _, count = state.gifts[gift]
        cards = unpicked(state, giver)
        started = bool(state.picks) and state.picks[-1][0] == gift
        # Everyone can count a hand, so not asking when all of it must go shows nothing.
        if started or len(cards) > count:
            state.ask(giver, Phase.GIVE)
            return False
        state.picks = state.picks + [(gift, card) for card in cards]
    _hand_over(state)
    return True


def _hand_over(state: State) -> None:
    gifts, picks = state.gifts, state.picks
    state.gifts = []
    state.picks = []
    if not gifts:
        return
    if state.journal is not None:
        state.journal.tell(Exchange(len(gifts)))
    receivers = [receiver for _, receiver, _ in gifts]
    for gift, card in picks:
        state.hands[gifts[gift][0]].remove(card)
    for index, (giver, receiver, count) in enumerate(gifts):
        # Sorted, because the order of a hand tells which cards were drawn last.
        cards = sorted([card for gift, card in picks if gift == index])
        state.hands[receiver].extend(cards)
        if state.journal is not None:
            state.journal.tell(Gave(giver, receiver, count, tuple(cards)))
    state.idle = 0
    for seat in sorted(set(receivers + [giver for giver, _, _ in gifts])):
        piles.hand_changed(state, seat)
