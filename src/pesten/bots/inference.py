"""What each unseen card can be, going by the events that a seat has seen.

A *slot* is the set of cards, as bits, that one card in a hand or in the stock may turn out to be. Slots
only ever rule out what is impossible, so the true deal always fits them.
"""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import or_

from pesten.cards import ALL_BITS, RANK_BITS, SUIT_BITS, Card, bits_of
from pesten.engine.events import Dealt, Drew, Exchange, Gave, Named, Passed, Played, Reshuffled, Revealed
from pesten.engine.plan import plan_for
from pesten.engine.view import View


class Inference:
    def __init__(self, view: View) -> None:
        self.hands: list[list[int]] = [[] for _ in range(view.players)]
        self.stock = ALL_BITS
        # Not certain, but likely: whoever asked for a suit or a rank holds a card of it.
        self.hunches = [0] * view.players
        self._pack = plan_for(view.rules, view.players).pack
        events = iter(view.history)
        for event in events:
            if isinstance(event, Played):
                _take_out(self.hands[event.seat], event.card)
                self._drop_hunch(event.seat, event.card.bit)
            elif isinstance(event, Named):
                asked = SUIT_BITS[event.suit] if event.suit else RANK_BITS[event.rank] if event.rank else 0
                self.hunches[event.seat] = asked
            elif isinstance(event, Drew | Passed | Dealt):
                self._turn(event)
            elif isinstance(event, Revealed) and event.cards is not None:
                self.hands[event.seat] = _exactly(event.cards)
            elif isinstance(event, Reshuffled):
                self._reshuffle(event.cards)
            elif isinstance(event, Exchange):
                gifts = [next(events) for _ in range(event.gifts)]
                self._exchange([gift for gift in gifts if isinstance(gift, Gave)])

    def _turn(self, event: Drew | Passed | Dealt) -> None:
        hand = self.hands[event.seat]
        if not isinstance(event, Dealt) and event.lacked:
            lacked = bits_of(event.lacked)
            hand[:] = [slot & ~lacked for slot in hand]
            self.hunches[event.seat] &= ~lacked
        if not isinstance(event, Passed):
            hand += [self.stock] * event.count if event.cards is None else _exactly(event.cards)

    def _drop_hunch(self, seat: int, gone: int) -> None:
        if self.hunches[seat] & gone:
            self.hunches[seat] = 0

    def _reshuffle(self, cards: Sequence[Card]) -> None:
        self.stock = bits_of(cards)
        elsewhere = bits_of(Counter(self._pack) - Counter(cards))
        self.hands = [[slot & elsewhere for slot in hand] for hand in self.hands]

    def _exchange(self, gifts: list[Gave]) -> None:
        arriving = [self._give(gift) for gift in gifts]
        for gift, slots in zip(gifts, arriving, strict=True):
            self.hands[gift.to] += slots

    def _give(self, gift: Gave) -> list[int]:
        hand = self.hands[gift.seat]
        self._drop_hunch(gift.seat, ALL_BITS)
        if gift.cards is not None:
            for card in gift.cards:
                _take_out(hand, card)
            return _exactly(gift.cards)
        if gift.count < len(hand):  # nobody knows which went, so each may be any of them
            hand = [reduce(or_, hand)] * len(hand)
        self.hands[gift.seat] = hand[gift.count :]
        return hand[: gift.count]


def _exactly(cards: Sequence[Card]) -> list[int]:
    return [card.bit for card in cards]


def _take_out(hand: list[int], card: Card) -> None:
    """Drops the narrowest slot that allows the card. If it came from another, that one stands in for it."""
    bit = card.bit
    # Only a round from `Round.from_view` can hold a card that no slot allows.
    gone = min([slot for slot in hand if slot & bit] or hand, key=int.bit_count)
    hand.remove(gone)
    hand[:] = [slot | gone if slot & bit else slot for slot in hand]
