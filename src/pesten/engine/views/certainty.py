"""Which cards can be in each hand, kept up event by event, for `Knowledge` and for `Vectors`.

A *slot* is the set of cards, as bits, that one card in a hand may turn out to be. Slots only ever rule out
what is impossible, so the true deal always fits them.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from mypy_extensions import i64

from pesten.cards import ALL_BITS, CARDS, Card, bits_of
from pesten.engine.events import Place, Transfer


class Certainty:
    """It must be told only what `seat` saw, and leaves out that seat's hand. For `NOBODY` it has them all."""

    def __init__(self, seat: int, players: int) -> None:
        self.seat: Final = seat
        self.slots: list[list[int]] = [[] for _ in range(players)]
        self.has_any = False  # until a slot is down to one card, nobody need look for such slots
        self.stock: list[int] | None = None  # how many of each card it can have; None for the whole pack
        self._stock_bits: int = ALL_BITS

    def copy_for(self, seat: int) -> Certainty:
        twin = Certainty(seat, 0)
        twin.slots = [hand.copy() for hand in self.slots]
        twin.has_any, twin._stock_bits = self.has_any, self._stock_bits
        twin.stock = None if self.stock is None else self.stock.copy()
        return twin

    def surely_holds(self, seat: int) -> list[Card]:
        return [CARDS[slot.bit_length() - 1] for slot in self.slots[seat] if slot and not slot & slot - 1]

    def narrow(self, seat: int, possible: i64) -> None:
        """That hand has no other cards than these."""
        hand = []
        for wider in self.slots[seat]:
            slot = wider & possible
            hand.append(slot)
            if not slot & slot - 1:
                self.has_any = True
        self.slots[seat] = hand

    def take_out(self, seat: int, bit: i64) -> None:
        """Drops the narrowest slot that allows the card. If it came from another, that one stands in."""
        hand = self.slots[seat]
        gone: i64 = 0
        differ = False
        for slot in hand:
            if slot != gone and slot & bit:
                if not gone:
                    gone = slot
                elif gone & ~slot:  # else it is only wider, as later slots mostly are, and stays as it is
                    differ = True
                    if slot.bit_count() < int(gone).bit_count():
                        gone = slot
        hand.remove(gone)
        if differ:
            self.slots[seat] = [slot | gone if slot & bit else slot for slot in hand]

    def draw_unseen(self, seat: int, count: int) -> None:
        slot = self._stock_bits
        self.slots[seat] += [slot] * count
        if not slot & slot - 1:
            self.has_any = True

    def leave_stock(self, cards: Sequence[Card]) -> None:
        stock = self.stock
        if stock is not None:
            for card in cards:
                if stock[card.index]:
                    stock[card.index] -= 1
                    if not stock[card.index]:
                        self._stock_bits ^= card.bit

    def reveal(self, seat: int, cards: Sequence[Card]) -> None:
        self.slots[seat] = [card.bit for card in cards]
        self.has_any = True

    def reshuffle(self, stock: list[int], in_stock: int, elsewhere: int) -> None:
        """`stock` counts each card. As bits follow the cards in it, and those with a copy outside it."""
        self.stock, self._stock_bits = stock.copy(), in_stock
        for seat in range(len(self.slots)):
            if seat != self.seat:
                self.narrow(seat, elsewhere)

    def move(self, transfers: list[Transfer]) -> None:
        """All at the same moment."""
        on_their_way = [self._leave(transfer) for transfer in transfers]
        for transfer, slots in zip(transfers, on_their_way, strict=True):
            if isinstance(transfer.target, int):
                if transfer.target != self.seat:
                    self.slots[transfer.target] += slots
                    self.narrow(transfer.target, ALL_BITS)
            elif transfer.target is Place.STOCK:
                if transfer.cards is None:
                    self.stock, self._stock_bits = None, ALL_BITS
                elif self.stock is not None:
                    self._stock_bits |= bits_of(transfer.cards)
                    for card in transfer.cards:
                        self.stock[card.index] += 1

    def _leave(self, transfer: Transfer) -> list[int]:
        source, _, count, cards = transfer
        if cards is None:
            return self._take_unseen(source, count) if isinstance(source, int) else [self._stock_bits] * count
        if source is Place.STOCK:
            self.leave_stock(cards)
        elif isinstance(source, int) and source != self.seat:
            for card in cards:
                self.take_out(source, card.bit)
        return [card.bit for card in cards]

    def _take_unseen(self, seat: int, count: int) -> list[int]:
        if seat == self.seat:  # in a round that was dealt from another seat's view
            return [ALL_BITS] * count
        hand = self.slots[seat]
        if count < len(hand):
            either = 0
            for slot in hand:
                either |= slot
            hand = [either] * len(hand)
        self.slots[seat] = hand[count:]
        return hand[:count]
