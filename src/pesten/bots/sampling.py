"""Likely deals of the unseen cards: those that fit the view, weighed by how the others have played.

A *tell* is a choice that proves nothing, but is more natural with some hands than with others.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from pesten.bots.card_sets import ONE_SUIT, SUIT_SIZE, in_suit, size_of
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
from pesten.engine.turn.progress import NOBODY
from pesten.engine.views import redealing
from pesten.engine.views.view import View

_TRADES: Final = 12  # that are tried for each hand
_MEMORY: Final = 200  # events
_TRUST: Final = 0.9
_FADING: Final = 0.75  # what is left of the trust in a tell after a play that may have been of a newer card
_FAINT: Final = 0.2


class Sampler:
    """For the view of the seat on turn."""

    def __init__(self, view: View, chance: Seeded, plan: Plan) -> None:
        self._chance: Final = chance
        self._unseen: Final = redealing.Unseen(view)
        self._seen: Final = redealing.state_fitting(view, self._unseen, chance).copy_under(plan, None)
        tells = _tells(view.history[-_MEMORY:], plan)
        self._tells: Final = [
            [tell for tell in told if seat != view.turn and tell.newer < view.counts[seat]]
            for seat, told in enumerate(tells)
        ]
        # What a deal takes, in about the time of a move.
        self.effort: Final = len(plan.pack) // 8 + sum([3 + len(told) // 2 for told in self._tells if told])

    def deal(self) -> State:
        """A round without a journal, which looks the same from the seat on turn."""
        state = self._seen.copy(None)
        state.shuffler = self._chance.branch(0)
        self._unseen.shuffle(self._chance)
        weights = [self._weight(seat) for seat in range(len(self._tells))]
        for seat, tells in enumerate(self._tells):
            if tells:
                for _ in range(_TRADES):
                    self._try_trade(seat, weights)
        self._unseen.deal(state)
        if state.picks:
            _pick_afresh(state, self._chance)
        return state

    def _try_trade(self, seat: i64, weights: list[float]) -> None:
        """A step of Metropolis: a trade that makes the hands less likely stands only now and then."""
        other = self._unseen.trade(seat, self._chance)
        if other == seat:
            return
        mine = self._weight(seat)
        theirs, before = (1.0, 1.0) if other == NOBODY else (self._weight(other), weights[other])
        if mine * theirs * (1 << 30) < weights[seat] * before * float(self._chance.below(1 << 30)):
            self._unseen.undo_trade()
            return
        weights[seat] = mine
        if other != NOBODY:
            weights[other] = theirs

    def _weight(self, seat: i64) -> float:
        weight = 1.0
        hand: i64 = 0
        newer: i64 = -1
        for tell in self._tells[seat]:
            if tell.newer != newer:
                newer = tell.newer
                hand = self._unseen.hand(seat, newer)
            weight *= tell.likelihood(hand & ~tell.drawn_since | tell.played_since)
        return weight


class Tell:
    """Not playing any of `cards` when that was allowed. Other tells derive from it."""

    def __init__(self, cards: i64) -> None:
        self.cards: Final = cards
        self.trust: float = _TRUST  # below 1, since people bluff and blunder
        self.played_since: i64 = 0
        self.drawn_since: i64 = 0  # if the hand holds these, it did not then
        self.newer: i64 = 0  # how many cards of the hand came later

    def likelihood(self, hand: i64) -> float:
        """Of this choice, had this been the hand. Only the proportions between hands matter."""
        likelihood = 1.0
        for _ in range(size_of(hand & self.cards)):
            likelihood *= 1 - self.trust
        return likelihood


class Asked(Tell):
    """Whoever asks for a suit or a rank tends to hold much of it."""

    def likelihood(self, hand: i64) -> float:
        held = size_of(hand & self.cards)
        return 1 - self.trust + self.trust * float(held * held)


class Chose(Tell):
    """Of the `cards` that fit, people tend to play one of their longest suit."""

    def __init__(self, cards: i64, card: Card) -> None:
        super().__init__(cards)
        self.card: Final = card

    def likelihood(self, hand: i64) -> float:
        if not hand & self.cards & ~self.card.bit:
            return 1.0
        choices: i64 = 0
        best_choices: i64 = 0
        longest: i64 = 0
        for suit in range(i64(4)):
            if not (hand & self.cards) >> suit * SUIT_SIZE & ONE_SUIT:
                continue
            fitting, length = in_suit(hand & self.cards, suit), in_suit(hand, suit)
            choices += fitting
            if length >= longest:
                best_choices = fitting + (best_choices if length == longest else 0)
                longest = length
        natural = in_suit(hand, self.card.index // SUIT_SIZE) == longest
        return (1 - self.trust) / float(choices) + (self.trust / float(best_choices) if natural else 0.0)


def _tells(events: list[Event], plan: Plan) -> list[list[Tell]]:
    """For each seat, those that still say something about its hand."""
    tells: list[list[Tell]] = [[] for _ in range(plan.players)]
    wild = plan.placing(NO_TOP, 0).wild  # these are saved, and so tell nothing
    fitting = 0
    answering = False  # a penalty, which is not a matter of suits
    drew: int = NOBODY  # who may play the card that they just drew
    for event in events:
        if isinstance(event, Played):
            if event.card.bit & fitting and not answering and event.seat != drew:
                tells[event.seat].append(Chose(fitting, event.card))
            for tell in tells[event.seat]:
                if tell.newer and (event.seat == drew or event.card.bit & tell.drawn_since):
                    tell.newer -= 1
                else:
                    tell.played_since |= event.card.bit
                    tell.trust *= _FADING if tell.newer else 1.0
            drew = NOBODY
        if isinstance(event, (Played, TurnedUp)):
            fitting = MATCHING[event.card.index] & ~wild
        elif isinstance(event, Named):
            asked = SUIT_BITS[event.suit] if event.suit else RANK_BITS[event.rank] if event.rank else 0
            fitting = asked & ~wild
            tells[event.seat].append(Asked(fitting))
        elif isinstance(event, (Drew, Passed)):
            on_turn = isinstance(event, Drew) and event.cause is Cause.TURN
            if not event.lacked and (on_turn or isinstance(event, Passed)):
                tells[event.seat].append(Tell(fitting))
            drew = event.seat if on_turn and not plan.drawn_card_waits else NOBODY
            for tell in tells[event.seat]:
                tell.drawn_since |= bits_of(event.lacked)
                tell.newer += event.count if isinstance(event, Drew) else 0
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
