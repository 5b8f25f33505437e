"""From a view to a round that fits it."""

from __future__ import annotations

from collections import Counter
from typing import Final

from mypy_extensions import i64

from pesten.cards import CARDS, Card, bits_of
from pesten.engine.chance import Seeded
from pesten.engine.journal import Journal
from pesten.engine.plan import NO_TOP, plan_for
from pesten.engine.state import State
from pesten.engine.turn import doubts
from pesten.engine.turn.progress import NOBODY
from pesten.engine.views.view import View

_GUESSES: Final = 8
_IN_STOCK: Final = 1 << len(CARDS)


def state_fitting(view: View, unseen: Unseen, chance: Seeded) -> State:
    journal = Journal(view.players, view.history[:])
    state = State(plan_for(view.rules, view.players), view.dealer, chance, journal, view._progress.copy())
    unseen.shuffle(chance)
    unseen.deal(state)
    state.discard = list(view.discard)
    state.top = view.discard[-1].index if view.discard else NO_TOP
    state.fitting = bits_of(view.fitting)
    state.named_suit = view.named_suit
    state.named_rank = view.named_rank
    state.direction = 1 if view.clockwise else -1
    state.skips = list(view.skips)
    state.owing = _bits_of_seats(view.owing)
    state.knocked = _bits_of_seats(view.knocked)
    state.out = _bits_of_seats(view.places + view.dropped)
    state.dropped = list(view.dropped)
    state.places = list(view.places)
    state.ending = view.ending
    state.moves_made = view.moves_made
    if state.progress.drawn:
        state.drawn = list(view.drawn) or state.hands[view.turn][-state.progress.drawn :]
    spare = [list(view.picked) if seat == view.seat else hand.copy() for seat, hand in enumerate(state.hands)]
    state.picks = [spare[made.seat].pop(0) for made in state.progress.decided]
    state.cheated = doubts.guess(state)
    return state


class Hidden:
    """An unseen card. `bits` is its own bit, and `_IN_STOCK` too if this copy of it may lie there."""

    def __init__(self, card: Card, may_be_in_stock: bool) -> None:
        self.card: Final = card
        self.bits: Final[i64] = card.bit | (_IN_STOCK if may_be_in_stock else 0)


class Slot:
    """A place for an unseen card: with `seat`, or in the stock if that is NOBODY."""

    def __init__(self, seat: i64, allowed: i64) -> None:
        self.seat: Final = seat
        self.allowed: Final = allowed


_OUT_OF_PLAY: Final = Slot(NOBODY, -1)


class Unseen:
    """The cards that a view hides. Card n lies in slot n, and any that are left over are out of play."""

    def __init__(self, view: View) -> None:
        known = view.knowledge()
        unseen, stock = known.unseen, known.stock
        self._shown: Final = [list(view.hand) if seat == view.seat else [] for seat in range(view.players)]
        self._cards: Final = [Hidden(card, True) for card in stock]
        self._cards.extend([Hidden(card, False) for card in (Counter(unseen) - Counter(stock)).elements()])

        there = bits_of(unseen)
        slots = [
            ((allowed & there).bit_count(), seat, allowed, nth)
            for seat, hand in enumerate(known.slots)
            if seat != view.seat
            for nth, allowed in enumerate(hand)
        ]
        slots += [(len(set(stock)), NOBODY, _IN_STOCK, 0)] * view.stock_size
        # The narrowest choose first, so that the wide ones hardly ever take a card that they need.
        slots.sort()
        self._slots: Final = [Slot(seat, allowed) for _, seat, allowed, _ in slots]
        by_arrival = sorted([(nth, at) for at, (_, _, _, nth) in enumerate(slots)])
        self._slots_of: Final = [
            [at for _, at in by_arrival if self._slots[at].seat == seat] for seat in range(view.players)
        ]
        self._one: i64 = 0
        self._other: i64 = 0

    def shuffle(self, chance: Seeded) -> None:
        """Into a new order in which each card is in a slot that allows it."""
        for at in range(len(self._slots)):
            if not self._guess(at, chance):
                self._make_room(at, at, [False] * (at + 1))

    def hand(self, seat: i64, newest: i64) -> i64:
        """As bits, without so many of the cards that came last."""
        bits: i64 = 0
        own = self._slots_of[seat]
        for nth in range(len(own) - newest):
            bits |= self._cards[own[nth]].bits
        return bits & ~_IN_STOCK

    def trade(self, seat: i64, chance: Seeded) -> i64:
        """Swaps a card of this seat with any other, and gives that one's seat: its own if nothing changed."""
        own, cards = self._slots_of[seat], self._cards
        both = chance.below(len(own) * len(cards))
        one: i64 = own[both // len(cards)]
        other = both % len(cards)
        slot = self._slots[other] if other < len(self._slots) else _OUT_OF_PLAY
        if slot.seat == seat or not (
            cards[one].bits & slot.allowed and cards[other].bits & self._slots[one].allowed
        ):
            return seat
        self._one, self._other = one, other
        self._swap(one, other)
        return slot.seat

    def undo_trade(self) -> None:
        self._swap(self._one, self._other)

    def deal(self, state: State) -> None:
        state.hands = [hand.copy() for hand in self._shown]
        state.stock = []
        for at, slot in enumerate(self._slots):
            (state.stock if slot.seat == NOBODY else state.hands[slot.seat]).append(self._cards[at].card)

    def _guess(self, at: i64, chance: Seeded) -> bool:
        """Gives the slot one of the cards that are still free, each with the same chance."""
        cards, allowed = self._cards, self._slots[at].allowed
        for _ in range(_GUESSES):
            other = at + chance.below(len(cards) - at)
            if cards[other].bits & allowed:
                self._swap(at, other)
                return True
        fitting = [index for index in range(at, len(cards)) if cards[index].bits & allowed]
        if fitting:
            self._swap(at, fitting[chance.below(len(fitting))])
        return bool(fitting)

    def _make_room(self, at: i64, last: i64, tried: list[bool]) -> bool:
        """Takes a card from an earlier slot, which must find another in turn: an augmenting path."""
        cards, allowed = self._cards, self._slots[at].allowed
        tried[at] = True
        for free in [at, *range(last + 1, len(cards))]:
            if cards[free].bits & allowed:
                self._swap(at, free)
                return True
        for other in range(last):
            if not tried[other] and cards[other].bits & allowed:
                self._swap(at, other)
                if self._make_room(other, last, tried):
                    return True
                self._swap(at, other)
        return False

    def _swap(self, one: i64, other: i64) -> None:
        cards = self._cards
        cards[one], cards[other] = cards[other], cards[one]


def _bits_of_seats(seats: tuple[int, ...]) -> int:
    return sum([1 << seat for seat in seats])
