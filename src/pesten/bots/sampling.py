"""Dealing the unseen cards in ways that fit what a seat has seen."""

from __future__ import annotations

from collections import Counter
from typing import Final

from mypy_extensions import i64

from pesten.bots.inference import Inference
from pesten.cards import Card, bits_of
from pesten.engine import viewing
from pesten.engine.chance import Seeded
from pesten.engine.policies import held
from pesten.engine.state import NOBODY, State
from pesten.engine.view import View

_GUESSES: Final = 8
_REDEALS: Final = 6  # few enough that a bluff stays possible


class Slot:
    """A place for an unseen card: with `seat`, or in the stock if that is NOBODY."""

    def __init__(self, seat: i64, allowed: i64) -> None:
        self.seat: Final = seat
        self.allowed: Final = allowed


class Sampler:
    """For the view of the seat on turn."""

    def __init__(self, view: View, chance: Seeded) -> None:
        self._chance: Final = chance
        self._seen: Final = viewing.state_fitting(view, chance)
        self._seen.stock = []
        self._seen.hands = [list(view.hand) if seat == view.turn else [] for seat in range(view.players)]
        unseen = Counter(self._seen.plan.pack) - Counter(view.discard) - Counter(view.hand)
        # Card n goes to slot n. Any that are left over are out of play.
        self._cards: Final[list[Card]] = sorted(unseen.elements())

        known, there = Inference(view), bits_of(self._cards)
        slots = [(NOBODY, known.stock & there)] * view.stock_size
        for seat, hand in enumerate(known.hands):
            if seat != view.turn:
                slots += [(seat, allowed & there) for allowed in hand]
        # The narrowest choose first, so that the wide ones hardly ever take a card that they need.
        slots.sort(key=lambda slot: slot[1].bit_count())
        self._slots: Final = [Slot(seat, allowed) for seat, allowed in slots]
        self._hunches: Final = [
            Slot(seat, cards & there)
            for seat, cards in enumerate(known.hunches)
            if seat != view.turn and cards & there
        ]

    def likely_deal(self) -> State:
        """Like `deal`, but it favours those in which the others hold what they have asked for."""
        for _ in range(_REDEALS):
            state = self.deal()
            if all(held(state.hands[hunch.seat], hunch.allowed) for hunch in self._hunches):
                break
        return state

    def deal(self) -> State:
        """A round without a journal, which looks the same from the seat on turn."""
        for at in range(len(self._slots)):
            if not self._guess(at):
                self._make_room(at, at, [False] * (at + 1))
        state = self._seen.copy(None)
        state.shuffler = self._chance.branch(0)
        for at, slot in enumerate(self._slots):
            (state.stock if slot.seat == NOBODY else state.hands[slot.seat]).append(self._cards[at])
        if state.picks:
            _pick_afresh(state, self._chance)
        return state

    def _guess(self, at: i64) -> bool:
        """Gives the slot one of the cards that are still free, each with the same chance."""
        cards, allowed = self._cards, self._slots[at].allowed
        for _ in range(_GUESSES):
            other = at + self._chance.below(len(cards) - at)
            if cards[other].bit & allowed:
                self._swap(at, other)
                return True
        fitting = [index for index in range(at, len(cards)) if cards[index].bit & allowed]
        if fitting:
            self._swap(at, fitting[self._chance.below(len(fitting))])
        return bool(fitting)

    def _make_room(self, at: i64, last: i64, tried: list[bool]) -> bool:
        """Takes a card from an earlier slot, which must find another in turn: an augmenting path."""
        cards, allowed = self._cards, self._slots[at].allowed
        tried[at] = True
        for free in [at, *range(last + 1, len(cards))]:
            if cards[free].bit & allowed:
                self._swap(at, free)
                return True
        for other in range(last):
            if not tried[other] and cards[other].bit & allowed:
                self._swap(at, other)
                if self._make_room(other, last, tried):
                    return True
                self._swap(at, other)
        return False

    def _swap(self, one: i64, other: i64) -> None:
        cards = self._cards
        cards[one], cards[other] = cards[other], cards[one]


def _pick_afresh(state: State, chance: Seeded) -> None:
    """What the others have set aside in secret must come from the hands that they now hold."""
    spare = [hand.copy() for hand in state.hands]
    picks: list[tuple[int, Card]] = []
    for gift, card in state.picks:
        giver = state.gifts[gift][0]
        hand = spare[giver]
        picks.append((gift, card if giver == state.turn else hand.pop(chance.below(len(hand)))))
    state.picks = picks
