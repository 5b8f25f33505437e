"""Likely deals of the unseen cards: those that fit the view, weighed by how the others have played.

A *tell* is a choice that proves nothing, but is more natural with some hands than with others.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from pesten.cards import RANK_BITS, SUIT_BITS, Card, bits_of
from pesten.engine.chance import Seeded
from pesten.engine.events import (
    Cause,
    Drew,
    Event,
    Exchange,
    Moved,
    Named,
    Passed,
    Played,
    Threatened,
    TurnedUp,
)
from pesten.engine.plan import MATCHING, NO_TOP, Plan
from pesten.engine.state import State
from pesten.engine.views import redealing
from pesten.engine.views.view import View

_CANDIDATES: Final = 10  # of which one becomes a deal
_MEMORY: Final = 200  # events
_TRUST: Final = 0.9
_FADING: Final = 0.65  # what is left of the trust in a tell after each card that its player draws
_FAINT: Final = 0.2

_SUIT_SIZE: Final = 13
_ONE_SUIT: Final = (1 << _SUIT_SIZE) - 1
_LENGTHS: Final[list[int]] = [bits.bit_count() for bits in range(_ONE_SUIT + 1)]


class Sampler:
    """For the view of the seat on turn."""

    def __init__(self, view: View, chance: Seeded) -> None:
        self._chance: Final = chance
        self._unseen: Final = redealing.Unseen(view)
        self._seen: Final = redealing.state_fitting(view, self._unseen, chance)
        tells = _tells(view.history[-_MEMORY:], self._seen.plan)
        self._tells: Final = [[] if seat == view.turn else told for seat, told in enumerate(tells)]

    def deal(self) -> State:
        """A round without a journal, which looks the same from the seat on turn."""
        state = self._seen.copy(None)
        state.shuffler = self._chance.branch(0)
        total = 0.0
        # Each candidate takes the place of the one before with its share of the weight so far.
        for _ in range(_CANDIDATES if any(self._tells) else 1):
            self._unseen.shuffle(self._chance)
            weight = self._weight()
            total += weight
            if weight * (1 << 30) >= total * float(self._chance.below(1 << 30)):
                self._unseen.deal(state)
        if state.picks:
            _pick_afresh(state, self._chance)
        return state

    def _weight(self) -> float:
        weight = 1.0
        for seat, tells in enumerate(self._tells):
            if tells:
                hand = self._unseen.hand(seat)
                for tell in tells:
                    weight *= tell.likelihood(hand & ~tell.drawn_since | tell.played_since)
        return weight


class Tell:
    """Not playing any of `cards` when that was allowed. Other tells derive from it."""

    def __init__(self, cards: i64) -> None:
        self.cards: Final = cards
        self.trust: float = _TRUST  # below 1, since people bluff and blunder
        self.played_since: i64 = 0
        self.drawn_since: i64 = 0  # if the hand holds these, it did not then

    def likelihood(self, hand: i64) -> float:
        """Of this choice, had this been the hand. Only the proportions between hands matter."""
        likelihood = 1.0
        for _ in range(_size(hand & self.cards)):
            likelihood *= 1 - self.trust
        return likelihood


class Asked(Tell):
    """Whoever asks for a suit or a rank tends to hold much of it."""

    def likelihood(self, hand: i64) -> float:
        held = _size(hand & self.cards)
        return 1 - self.trust + self.trust * float(held * held)


class Chose(Tell):
    """Of the `cards` that fit, people tend to play one of their longest suit."""

    def __init__(self, cards: i64, card: Card) -> None:
        super().__init__(cards)
        self.card: Final = card

    def likelihood(self, hand: i64) -> float:
        choices: i64 = 0
        best_choices: i64 = 0
        longest: i64 = 0
        for suit in range(4):
            fitting, length = _length(hand & self.cards, suit), _length(hand, suit)
            choices += fitting
            if fitting and length >= longest:
                best_choices = fitting + (best_choices if length == longest else 0)
                longest = length
        natural = _length(hand, self.card.index // _SUIT_SIZE) == longest
        return (1 - self.trust) / float(choices) + (self.trust / float(best_choices) if natural else 0.0)


def _size(cards: i64) -> i64:
    return _length(cards, 0) + _length(cards, 1) + _length(cards, 2) + _length(cards, 3)


def _length(cards: i64, suit: i64) -> i64:
    return _LENGTHS[cards >> suit * _SUIT_SIZE & _ONE_SUIT]


def _tells(events: list[Event], plan: Plan) -> list[list[Tell]]:
    """For each seat, those that still say something about its hand."""
    tells: list[list[Tell]] = [[] for _ in range(plan.players)]
    wild = plan.placing(NO_TOP, 0).wild  # these are saved, and so tell nothing
    fitting = 0
    answering = False  # a penalty, which is not a matter of suits
    for event in events:
        if isinstance(event, Played):
            if event.card.bit & fitting and not answering:
                tells[event.seat].append(Chose(fitting, event.card))
            for tell in tells[event.seat]:
                tell.played_since |= event.card.bit
        if isinstance(event, (Played, TurnedUp)):
            fitting = MATCHING[event.card.index] & ~wild
        elif isinstance(event, Named):
            asked = SUIT_BITS[event.suit] if event.suit else RANK_BITS[event.rank] if event.rank else 0
            fitting = asked & ~wild
            tells[event.seat].append(Asked(fitting))
        elif isinstance(event, (Drew, Passed)):
            if not event.lacked and (isinstance(event, Passed) or event.cause is Cause.TURN):
                tells[event.seat].append(Tell(fitting))
            for tell in tells[event.seat]:
                tell.drawn_since |= bits_of(event.lacked)
                tell.trust *= _FADING ** (event.count if isinstance(event, Drew) else 0)
        elif isinstance(event, (Exchange, Moved)):
            tells = [[] for _ in tells]
        answering = isinstance(event, Threatened)
    return [[tell for tell in told if tell.trust > _FAINT] for told in tells]


def _pick_afresh(state: State, chance: Seeded) -> None:
    """What the others have set aside in secret must come from the hands that they now hold."""
    spare = [hand.copy() for hand in state.hands]
    picks = state.picks = state.picks.copy()
    for at, made in enumerate(state.progress.decided):
        if made.seat != state.progress.turn:
            hand = spare[made.seat]
            picks[at] = hand.pop(chance.below(len(hand)))
