"""What an attentive player remembers of the others' hands. All of it was there for everyone to see."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from pesten.bots.card_sets import NO_SUIT, SUIT_SIZE, suit_of
from pesten.cards import SUIT_BITS, Card, bits_of
from pesten.engine.events import Cause, Drew, Event, Exchange, Named, Passed, Played, TurnedUp
from pesten.engine.moves import DRAW, PASS, Move
from pesten.engine.plan import plan_for
from pesten.engine.state import State
from pesten.engine.turn.progress import ANSWER
from pesten.engine.views.view import View

OPINIONS: Final = 8  # the first three are that a hand has at most so many cards of the suit

_NOTHING_KNOWN: Final = 3
_LEFT: Final = 4
_FOLLOWED: Final = 5
CHOSE: Final = 6
CHOSE_AND_FOLLOWED: Final = 7

_SUITS: Final = NO_SUIT + 1
_EVENTS: Final = 200


class Memory:
    """The lists have an entry for each seat and suit."""

    def __init__(self, lacking: list[int], leaning: list[int], suit: i64, gone: i64) -> None:
        self._lacking: Final = lacking  # how many cards of the hand are not of that suit
        self._leaning: Final = leaning  # what the seat last did with it
        self._suit = suit  # that is asked for
        self.gone = gone  # the cards on the discard

    def copy(self) -> Memory:
        return Memory(self._lacking.copy(), self._leaning.copy(), self._suit, self.gone)

    def opinion(self, seat: i64, suit: i64, held: i64) -> i64:
        """One of the `OPINIONS` on whether this seat, with so many cards, can follow the suit."""
        lacking: i64 = self._lacking[seat * _SUITS + suit]
        if lacking and held - lacking < _NOTHING_KNOWN:
            return held - lacking if held > lacking else 0
        return self._leaning[seat * _SUITS + suit]

    def watch(self, state: State, move: Move) -> None:
        """Just before the move is made."""
        seat, card = state.progress.turn, move.card
        if card is not None and move.lays:
            if len(state.discard) == 1:
                self.gone = state.discard[0].bit
            self.played(seat, card)
            self.asked(seat, suit_of(move.asks))
        elif move is DRAW or move is PASS:
            if state.progress.phase is not ANSWER:
                self.stuck(seat, len(state.hands[seat]))
        elif move.suit is not None:
            self.asked(seat, suit_of(move.asks))

    def played(self, seat: i64, card: Card) -> None:
        self.gone |= card.bit
        first = seat * _SUITS
        # The card came after those that lack its suit, and may be one of any that came later still.
        older: i64 = self._lacking[first + card.index // SUIT_SIZE]
        for at in range(first, first + NO_SUIT):
            lacking: i64 = self._lacking[at]
            if lacking > older:
                self._lacking[at] = lacking - 1

    def asked(self, seat: i64, suit: i64) -> None:
        at = seat * _SUITS + suit
        if suit == self._suit:
            self._leaning[at] = CHOSE_AND_FOLLOWED if self._leaning[at] == CHOSE else _FOLLOWED
        else:
            self._leaning[seat * _SUITS + self._suit] = _LEFT
            self._leaning[at] = CHOSE
            self._suit = suit

    def stuck(self, seat: i64, held: i64) -> None:
        if self._suit != NO_SUIT:
            self._lacking[seat * _SUITS + self._suit] = held
            self._leaning[seat * _SUITS + self._suit] = _NOTHING_KNOWN

    def forget_hands(self) -> None:
        for at in range(len(self._lacking)):
            self._lacking[at], self._leaning[at] = 0, _NOTHING_KNOWN


def blank(players: int, suit: i64) -> Memory:
    return Memory([0] * (_SUITS * players), [_NOTHING_KNOWN] * (_SUITS * players), suit, 0)


def recalled(view: View) -> Memory:
    """What watching the round so far would have left."""
    events, held = view.history[-_EVENTS:], list(view.counts)
    for event in events:
        _count(event, held, -1)
    start = [event.card.suit_bits for event in events if isinstance(event, TurnedUp)]
    memory = blank(view.players, suit_of(start[-1] if start else 0))
    naming = plan_for(view.rules, view.players).names_suit
    for event in events:
        if isinstance(event, Played):
            memory.played(event.seat, event.card)
            if not event.card.bit & naming:
                memory.asked(event.seat, suit_of(event.card.suit_bits))
        elif isinstance(event, Named) and event.suit:
            memory.asked(event.seat, suit_of(SUIT_BITS[event.suit]))
        elif isinstance(event, Passed) or (isinstance(event, Drew) and event.cause is Cause.TURN):
            memory.stuck(event.seat, held[event.seat])
        elif isinstance(event, Exchange):
            memory.forget_hands()
        _count(event, held, 1)
    memory.gone = bits_of(view.discard)
    return memory


def _count(event: Event, held: list[int], sign: int) -> None:
    if transfer := event.transfer():
        if isinstance(transfer.source, int):
            held[transfer.source] -= sign * transfer.size
        if isinstance(transfer.target, int):
            held[transfer.target] += sign * transfer.size
