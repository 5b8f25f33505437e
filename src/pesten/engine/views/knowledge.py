"""What follows for certain from the events that a seat has seen.

A *slot* is the set of cards, as bits, that one card in a hand may turn out to be. Slots only ever rule out
what is impossible, so the true deal always fits them.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING

from pesten.cards import ALL_BITS, CARDS, Card, bits_of, cards_in
from pesten.engine.events import Dealt, Drew, Exchange, Gave, Passed, Played, Reshuffled, Revealed
from pesten.engine.plan import plan_for

if TYPE_CHECKING:
    from pesten.engine.views.view import View


class Knowledge:
    """What a view's history proves about the cards that it hides."""

    def __init__(self, view: View) -> None:
        self.slots: list[list[int]] = [[] for _ in range(view.players)]
        self._pack = Counter(plan_for(view.rules, view.players).pack)
        self._stock = self._pack  # a reshuffled stock holds only what was on the discard
        self._read = 0
        self.catch_up(view)

    def surely_holds(self, seat: int) -> list[Card]:
        """Cards that are in that hand for certain, because they were shown or passed on."""
        return sorted(CARDS[slot.bit_length() - 1] for slot in self.slots[seat] if slot.bit_count() == 1)

    def may_hold(self, seat: int) -> list[Card]:
        """Each kind of card that the hand can have in it."""
        if seat == self._view.seat:
            return sorted(set(self._view.hand))
        return cards_in(reduce(or_, self.slots[seat], 0) & bits_of(self.unseen))

    @property
    def unseen(self) -> list[Card]:
        """The cards that are neither in the seat's own hand nor on the discard."""
        return sorted((self._pack - Counter(self._view.discard + self._view.hand)).elements())

    @property
    def stock(self) -> list[Card]:
        """The cards of which the stock is a part."""
        return sorted((Counter(self.unseen) & self._stock).elements())

    def catch_up(self, view: View) -> None:
        """Goes on to a later view of the same seat and round, and reads only the events that are new."""
        events = iter(view.history[self._read :])
        self._view, self._read = view, len(view.history)
        for event in events:
            if isinstance(event, Played):
                _take_out(self.slots[event.seat], event.card)
            elif isinstance(event, Drew | Passed | Dealt):
                self._turn(event)
            elif isinstance(event, Revealed) and event.cards is not None:
                self.slots[event.seat] = _exactly(event.cards)
            elif isinstance(event, Reshuffled):
                self._reshuffle(event.cards)
            elif isinstance(event, Exchange):
                gifts = [next(events) for _ in range(event.gifts)]
                self._exchange([gift for gift in gifts if isinstance(gift, Gave)])

    def _turn(self, event: Drew | Passed | Dealt) -> None:
        hand = self.slots[event.seat]
        if not isinstance(event, Dealt) and event.lacked:
            lacked = bits_of(event.lacked)
            hand[:] = [slot & ~lacked for slot in hand]
        if isinstance(event, Passed):
            return
        reshuffled = self._stock is not self._pack
        if event.cards is None:
            hand += [bits_of(self._stock) if reshuffled else ALL_BITS] * event.count
        else:
            hand += _exactly(event.cards)
            if reshuffled:
                self._stock -= Counter(event.cards)

    def _reshuffle(self, cards: Sequence[Card]) -> None:
        self._stock = Counter(cards)
        elsewhere = bits_of(self._pack - self._stock)
        self.slots = [[slot & elsewhere for slot in hand] for hand in self.slots]

    def _exchange(self, gifts: list[Gave]) -> None:
        arriving = [self._give(gift) for gift in gifts]
        for gift, slots in zip(gifts, arriving, strict=True):
            self.slots[gift.to] += slots

    def _give(self, gift: Gave) -> list[int]:
        hand = self.slots[gift.seat]
        if gift.cards is not None:
            for card in gift.cards:
                _take_out(hand, card)
            return _exactly(gift.cards)
        if gift.count < len(hand):  # nobody knows which went, so each may be any of them
            hand = [reduce(or_, hand)] * len(hand)
        self.slots[gift.seat] = hand[gift.count :]
        return hand[: gift.count]


def _exactly(cards: Sequence[Card]) -> list[int]:
    return [card.bit for card in cards]


def _take_out(hand: list[int], card: Card) -> None:
    """Drops the narrowest slot that allows the card. If it came from another, that one stands in for it."""
    bit = card.bit
    gone = min([slot for slot in hand if slot & bit], key=int.bit_count)
    hand.remove(gone)
    hand[:] = [slot | gone if slot & bit else slot for slot in hand]
