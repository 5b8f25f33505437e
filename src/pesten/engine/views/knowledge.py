"""What follows for certain from the events that a seat has seen.

A *slot* is the set of cards, as bits, that one card in a hand may turn out to be. Slots only ever rule out
what is impossible, so the true deal always fits them.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Protocol

from pesten.cards import ALL_BITS, CARDS, Card, bits_of, cards_in
from pesten.engine.events import Drew, Exchange, Passed, Place, Reshuffled, Revealed, Transfer
from pesten.engine.plan import plan_for
from pesten.engine.views.history import History
from pesten.rules.ruleset import Rules


class Seen(Protocol):
    """The part of a view that knowledge comes from."""

    rules: Rules
    seat: int | None
    hand: tuple[Card, ...]
    counts: tuple[int, ...]
    discard: tuple[Card, ...]
    history: History


class Knowledge:
    """What a view's history proves about the cards that it hides."""

    def __init__(self, view: Seen) -> None:
        self.slots: list[list[int]] = [[] for _ in view.counts]
        self._pack = Counter(plan_for(view.rules, len(view.counts)).pack)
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

    def catch_up(self, view: Seen) -> None:
        """Goes on to a later view of the same seat and round, and reads only the events that are new."""
        events = iter(view.history[self._read :])
        self._view, self._read = view, len(view.history)
        for event in events:
            if isinstance(event, Drew | Passed) and event.lacked:
                lacked = bits_of(event.lacked)
                self.slots[event.seat] = [slot & ~lacked for slot in self.slots[event.seat]]
            if isinstance(event, Revealed) and event.cards is not None:
                self.slots[event.seat] = _exactly(event.cards)
            elif isinstance(event, Reshuffled):
                self._stock = Counter(event.cards)
                elsewhere = bits_of(self._pack - self._stock)
                self.slots = [[slot & elsewhere for slot in hand] for hand in self.slots]
            elif isinstance(event, Exchange):
                gifts = [gift for _ in range(event.gifts) if (gift := next(events).transfer())]
                for gift, slots in zip(gifts, [*map(self._leave, gifts)], strict=True):
                    self._arrive(gift, slots)
            elif transfer := event.transfer():
                self._arrive(transfer, self._leave(transfer))

    def _leave(self, transfer: Transfer) -> list[int]:
        source, _, count, cards = transfer
        if isinstance(source, int):
            hand = self.slots[source]
            if cards is None:
                if count < len(hand):  # nobody knows which went, so each may be any of them
                    hand = [reduce(or_, hand)] * len(hand)
                self.slots[source] = hand[count:]
                return hand[:count]
            for card in cards:
                _take_out(hand, card)
        elif cards is None:
            return [ALL_BITS if self._stock is self._pack else bits_of(self._stock)] * count
        elif source is Place.STOCK and self._stock is not self._pack:
            self._stock -= Counter(cards)
        return _exactly(cards)

    def _arrive(self, transfer: Transfer, slots: list[int]) -> None:
        if isinstance(transfer.target, int):
            self.slots[transfer.target] += slots
        elif transfer.target is Place.STOCK and self._stock is not self._pack:
            self._stock = self._pack if transfer.cards is None else self._stock + Counter(transfer.cards)


def _exactly(cards: Sequence[Card]) -> list[int]:
    return [card.bit for card in cards]


def _take_out(hand: list[int], card: Card) -> None:
    """Drops the narrowest slot that allows the card. If it came from another, that one stands in for it."""
    bit = card.bit
    gone = min([slot for slot in hand if slot & bit], key=int.bit_count)
    hand.remove(gone)
    hand[:] = [slot | gone if slot & bit else slot for slot in hand]
