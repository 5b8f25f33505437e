"""Looking up live conditions, for a card that is about to be played."""

from __future__ import annotations

from typing import Final, assert_never

from mypy_extensions import i64

from pesten.cards import SUIT_BITS, Card, bits_of, cards_in
from pesten.engine.live import Scope, Test
from pesten.engine.plan import EXTRA_CARD, Placing
from pesten.engine.state import State
from pesten.rules.conditions import Asked, Counted, Fact


class Attempt:
    """A seat that may play a card. Unless it is `own`, no secret of its hand has any say."""

    def __init__(self, state: State, seat: i64, now: i64, own: bool = True, thrown: bool = False) -> None:
        self.state: Final = state
        self.seat: Final = seat
        self.now: Final = now
        self.own: Final = own
        self.thrown: Final = thrown
        self.hand = state.hands[seat]
        self.asked: i64 = state.fitting
        self.fits: i64 = state.fitting | state.plan.placing(state.top, now).wild

    def holds(self, tests: list[Test], card: Card, unknown: bool = False) -> bool:
        for test in tests:
            if test.secret and not self.own:
                if not unknown:
                    return False
            else:
                count = self._count(test, card)
                if (count >= test.least and (test.most is None or count <= test.most)) == test.negated:
                    return False
        return True

    def cards(self, scope: Scope, unknown: bool = False) -> i64:
        """Those for which it applies. `unknown` is what a secret is taken for."""
        cards = scope.cards(self.state.top, self.now) & self.state.plan.in_pack
        if not scope.tests:
            return cards
        if self.own:
            cards &= bits_of(self.hand)
        return bits_of([card for card in cards_in(cards) if self.holds(scope.tests, card, unknown)])

    def placing(self) -> Placing:
        """With the live rules too. Without secrets, it has only the cards that are sure to be allowed."""
        plan = self.state.plan
        fixed = plan.placing(self.state.top, self.now)
        wild, permitted, prices = fixed.wild, fixed.permitted, fixed.prices.copy()
        for scope in plan.live_wild:
            wild |= self.cards(scope)
        self.fits |= wild
        for scope in plan.live_never:
            cards, price = self.cards(scope, True), plan.rules.card_rules[scope.rule].price
            if not price:
                permitted &= ~cards
            elif cards:
                prices.append((price, scope.rule, cards))
        return Placing(wild, permitted, sorted(prices, reverse=True))

    def _count(self, test: Test, card: Card) -> int:
        state, what = self.state, test.what
        if isinstance(what, Fact):
            return int(self.thrown if what is Fact.THROWN_IN else card.bit & self.fits != 0)
        cards: i64 = test.cards[card.index]
        if what is Counted.HAND or what is Counted.OTHER_CARDS:
            cards = self._asked(test.asked) if test.asked is not None else cards
            held = _among(self.hand, cards)
            return max(held - 1, 0) if what is Counted.OTHER_CARDS and card.bit & cards else held
        if what is Counted.PLAYERS_LEFT:
            return len(state.others(self.seat)) + 1
        if what is Counted.NEXT_HAND:
            return len(state.hands[state.neighbour(self.seat, state.direction)])
        if what is Counted.THIS_TURN:
            return state.progress.laid + 1 if self.now & EXTRA_CARD else 1
        if what is Counted.IN_A_ROW:
            return _in_a_row(test, [*state.discard, card])
        if what is Counted.PILE:
            return _among(state.discard, cards)
        if what is Counted.UNDER_TOP:
            return _among(state.discard[-2:-1], cards)
        assert_never(what)

    def _asked(self, asked: Asked) -> i64:
        if asked is Asked.FITTING:
            return self.fits
        pack = self.state.plan.in_pack
        suits = [bits for bits in SUIT_BITS.values() if not bits & pack & ~self.asked]
        return suits[0] if len(suits) == 1 else 0


def _among(cards: list[Card], bits: i64) -> int:
    return len([card for card in cards if card.bit & bits])


def _in_a_row(test: Test, pile: list[Card]) -> int:
    """Each card is compared with the one beneath it, so the first of a row only has to lead on."""
    length = 0
    for at in range(len(pile) - 1, -1, -1):
        card = pile[at]
        if at and test.cards[pile[at - 1].index] & card.bit:
            length += 1
        else:
            return length + int(any(cards & card.bit != 0 for cards in test.cards))
    return length
