"""What each seat may know of a round, as numbers, without the cost of making a view.

`pesten.env.observe` defines the vector, from a view alone. This is the quick way to the same numbers: it
joins pieces that are mostly made beforehand, and reads each event once.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Final, get_args

from pesten.cards import CARDS, Card, bits_of, cards_in
from pesten.engine import events
from pesten.engine.events import Dealt, Drew, Event, Exchange, Passed, Played, Reshuffled, TurnedUp
from pesten.engine.round import Round
from pesten.engine.turn import exchanges
from pesten.engine.turn.progress import ANSWER, NOBODY, Phase
from pesten.engine.views.certainty import Certainty

PHASES: Final = [phase for phase in Phase if phase is not Phase.CHALLENGE]  # which has a part of its own
MOST_TURNS_MISSED: Final = 10  # rules can pile up any number, and a space needs a bound


def _floats(numbers: Sequence[int]) -> bytes:
    return array("f", numbers).tobytes()


def _one_of(size: int, which: int) -> bytes:
    return _floats([at == which for at in range(size)])


_ZEROS: Final[Any] = array("f", [0] * len(CARDS))
_NO_CARDS: Final = _floats([0] * len(CARDS))
_CARD: Final = [_one_of(len(CARDS), card.index) for card in CARDS]
_ALL_PHASES: Final = [*PHASES, Phase.CHALLENGE]
_PHASE: Final = [_one_of(len(PHASES), at) for at in range(len(_ALL_PHASES))]
_ZERO: Final = _floats([0])
_ONE: Final = _floats([1])
_NO_PENALTY: Final = _floats([0, 0])
_SAY_NOTHING: Final = {
    kind for kind in get_args(Event) if issubclass(kind, events.Notice | events.Picked)
} - {Passed, Exchange}


def _counted(cards: Sequence[Card]) -> Any:
    counts = _ZEROS[:]
    for card in cards:
        counts[card.index] += 1.0
    return counts


@lru_cache(maxsize=4096)
def _marked(bits: int) -> bytes:
    return bytes(_counted(cards_in(bits)))


@lru_cache(maxsize=4096)
def _lacking(cards: tuple[Card, ...]) -> tuple[bytes, int]:
    """Those cards as a piece, and all others as bits."""
    return bytes(_counted(cards)), ~bits_of(cards)


@lru_cache(maxsize=128)
def _pieces(players: int, cards: int) -> tuple[list[bytes], list[bytes], list[list[int]]]:
    """Each count, each distance to the left, and for each seat the others from its left."""
    return (
        [_floats([number]) for number in range(max(cards, MOST_TURNS_MISSED) + 1)],
        [_one_of(players, distance) for distance in range(players)],
        [[(seat + distance) % players for distance in range(1, players)] for seat in range(players)],
    )


class Vectors:
    """Follows one round."""

    def __init__(self, game: Round) -> None:
        plan = game._state.plan
        self._game: Final = game
        self._state: Final = game._state
        self._events: Final = game._journal.events
        self._read = 0
        self._players: Final[int] = plan.players
        self._has_cheating: Final = plan.rules.allows_cheating
        self._number, self._seat, self._others = _pieces(plan.players, len(plan.pack))
        self._no_seats: Final = _ZERO * plan.players
        self._nothing_known: Final = _NO_CARDS * (plan.players - 1)
        self._hands: list[Any] = [_ZEROS[:] for _ in range(plan.players)]
        self._discard: Any = _ZEROS[:]
        self._lacked = [_NO_CARDS] * plan.players
        self._certainties = [Certainty(NOBODY, plan.players)]  # one for all, or one a seat

    def of(self, seat: int) -> bytearray:
        """As 32-bit floats."""
        if self._read < len(self._events):
            self._catch_up()
        state, number, others = self._state, self._number, self._others[seat]
        progress, hands = state.progress, state.hands
        parts: list[Any] = [
            self._hands[seat],
            _counted(state.drawn) if progress.drawn and seat == progress.turn else _NO_CARDS,
            _counted(exchanges.picked(state, seat)) if state.picks else _NO_CARDS,
            _CARD[state.discard[-1].index] if state.discard else _NO_CARDS,
            _marked(state.fitting & state.plan.in_pack),
            self._discard,
            _PHASE[_ALL_PHASES.index(progress.phase)],
            _ONE if state.direction == 1 else _ZERO,
            number[len(state.stock)],
            self._penalty() if progress.phase is ANSWER else _NO_PENALTY,
            number[len(hands[seat])],
        ]
        for other in others:
            parts.append(number[len(hands[other])])
        certainty = self._certainties[seat % len(self._certainties)]
        parts += (
            self._seat[progress.turn - seat],
            self._seat[state.dealer - seat],
            self._skips(seat) if any(state.skips) else self._no_seats,
            self._out(seat) if state.places or state.dropped else self._no_seats,
            self._known(certainty, others) if certainty.has_any else self._nothing_known,
        )
        for other in others:
            parts.append(self._lacked[other])
        if self._has_cheating:
            doubt = progress.doubt
            parts += (
                _ONE if progress.phase is Phase.CHALLENGE else _ZERO,
                self._no_seats if doubt is None else self._seat[doubt.before.progress.player - seat],
                _NO_CARDS if doubt is None else _marked(doubt.before.fitting),
            )
        return bytearray().join(parts)

    def __reduce__(self) -> tuple[Any, ...]:
        return Vectors, (self._game,)

    def _penalty(self) -> bytes:
        threat = self._state.progress.threat
        if threat is None:
            return _NO_PENALTY
        if threat.step.draws:
            return self._number[min(threat.count, len(self._state.plan.pack))] + _ZERO
        return _ZERO + self._number[min(threat.count, MOST_TURNS_MISSED)]

    def _skips(self, seat: int) -> bytes:
        skips = self._state.skips
        return _floats([min(turns, MOST_TURNS_MISSED) for turns in skips[seat:] + skips[:seat]])

    def _out(self, seat: int) -> bytes:
        out = self._state.places + self._state.dropped
        return _floats([other in out for other in [seat, *self._others[seat]]])

    def _known(self, certainty: Certainty, others: list[int]) -> bytes:
        return b"".join([_counted(certainty.surely_holds(other)) for other in others])

    def _catch_up(self) -> None:
        told, at = self._events, self._read
        end, recount = len(told), False
        while at < end:
            event: Any = told[at]
            kind = type(event)
            at += 1
            if kind is Played:
                card: Card = event.card
                seat: int = event.seat
                self._hands[seat][card.index] -= 1.0
                self._discard[card.index] += 1.0
                for certainty in self._certainties:
                    if certainty.seat != seat:
                        certainty.take_out(seat, card.bit)
            elif kind in _SAY_NOTHING:
                continue
            elif kind is Passed:
                if event.lacked:
                    self._lack(event.seat, event.lacked)
            elif kind is Drew or kind is Dealt:
                if kind is Drew and event.lacked:
                    self._lack(event.seat, event.lacked)
                self._draw(event.seat, event.count, event.cards or ())
                recount = recount or event.cards is None  # in a round that was dealt from a view
            elif kind is TurnedUp:
                self._discard[event.card.index] += 1.0
            elif kind is Reshuffled:
                self._reshuffle(event.cards)
            else:
                gifts: int = event.gifts if kind is Exchange else 0
                self._read_rare(event, told[at : at + gifts])
                at += gifts
                recount = True
        self._read = at
        if recount:
            self._hands = [_counted(hand) for hand in self._state.hands]
            self._discard = _counted(self._state.discard)

    def _lack(self, seat: int, cards: tuple[Card, ...]) -> None:
        self._lacked[seat], possible = _lacking(cards)
        for certainty in self._certainties:
            if certainty.seat != seat:
                certainty.narrow(seat, possible)

    def _draw(self, seat: int, count: int, cards: tuple[Card, ...]) -> None:
        hand = self._hands[seat]
        for card in cards:
            hand[card.index] += 1.0
        # From a reshuffled stock, a card that one seat draws is a card that it knows the others cannot.
        for certainty in self._certainties if self._certainties[0].stock is None else self._one_a_seat():
            if certainty.seat != seat:
                certainty.draw_unseen(seat, count)
            else:
                certainty.leave_stock(cards)

    def _read_rare(self, event: Event, gifts: list[Event]) -> None:
        if isinstance(event, events.Revealed):
            for certainty in self._one_a_seat():
                if certainty.seat in event.to and event.cards is not None:
                    certainty.reveal(event.seat, event.cards)
        else:
            if gifts:
                self._lacked = [_NO_CARDS] * self._players
            moving = gifts or [event]
            is_public = isinstance(moving[0], events.PublicEvent)
            for certainty in self._certainties if is_public else self._one_a_seat():
                seen = [events.seen_by(each, certainty.seat).transfer() for each in moving]
                certainty.move([transfer for transfer in seen if transfer is not None])

    def _reshuffle(self, cards: tuple[Card, ...]) -> None:
        stock = [0] * len(CARDS)
        for card in cards:
            self._discard[card.index] -= 1.0
            stock[card.index] += 1
        left, elsewhere = stock.copy(), 0
        for card in self._state.plan.pack:
            left[card.index] -= 1
            if left[card.index] < 0:
                elsewhere |= card.bit
        in_stock = bits_of(cards)
        for certainty in self._certainties:
            certainty.reshuffle(stock, in_stock, elsewhere)

    def _one_a_seat(self) -> list[Certainty]:
        if len(self._certainties) == 1:
            self._certainties = [self._certainties[0].copy_for(seat) for seat in range(self._players)]
        return self._certainties
