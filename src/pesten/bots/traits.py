"""What `hard`'s instinct sees in a move: a few small numbers, from its own hand and from what is public.

Each trait has a table of learnt weights, so after any change here run `scripts/learn_instinct.py`.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from pesten.bots.card_sets import (
    NO_SUIT,
    ONE_RANK,
    ONE_SUIT,
    SUIT_SIZE,
    in_suit,
    matching,
    ranks_in,
    size_of,
    suit_of,
    suits_in,
)
from pesten.bots.kinds import DEMANDS, NO_CARD_DRAW, NO_CARD_PASS, REVERSES, TRADES, Kinds
from pesten.bots.memory import CHOSE, OPINIONS, Memory
from pesten.cards import Card
from pesten.engine.moves import DRAW, Move
from pesten.engine.plan import MATCHING
from pesten.engine.state import State
from pesten.engine.turn.progress import AGAIN, ANSWER, DRAWN

TRAITS: Final = 23
VALUES: Final = 256  # that a trait can have at most


class Position:
    """What is the same for all the moves of one choice."""

    def __init__(self, kinds: Kinds, state: State, memory: Memory) -> None:
        self._kinds: Final = kinds
        self._state: Final = state
        self._memory: Final = memory
        seat, phase = state.progress.turn, state.progress.phase
        self._phase: Final[i64] = (
            1 if phase is AGAIN else 2 if phase is DRAWN else 3 if phase is ANSWER else 0
        )
        self._count: Final[i64] = len(state.hands[seat])
        self._hand: i64 = 0
        self._twice: i64 = 0
        for card in state.hands[seat]:
            self._twice |= self._hand & card.bit
            self._hand |= card.bit
        self._unseen: Final[i64] = state.plan.in_pack & ~self._hand & ~memory.gone
        self._unseen_count: Final = size_of(self._unseen)

        self._next: Final = state.neighbour(seat, state.direction)
        self._after_next: Final = state.neighbour(self._next, state.direction)
        self._previous: Final = state.neighbour(seat, -state.direction)
        self._fewest: i64 = 1000
        for other in range(state.plan.players):
            if other != seat and not state.out >> other & 1:
                self._fewest = _at_most(self._fewest, self._held(other))
        self._lacked: i64 = 0  # the suits that the next player is short of
        self._coming: i64 = 0  # and those that the previous one likes to play
        for suit in range(i64(NO_SUIT)):
            if self._opinion(self._next, suit) <= 1:
                self._lacked |= i64(ONE_SUIT) << SUIT_SIZE * suit
            if self._opinion(self._previous, suit) >= CHOSE:
                self._coming |= i64(ONE_SUIT) << SUIT_SIZE * suit

    def traits(self, move: Move) -> list[int]:
        """Each joins a few facts, as the digits of a number. A draw or a pass has only the first four."""
        card = move.card
        kind: i64 = (
            self._kinds.of[card.index] if card is not None else NO_CARD_DRAW if move is DRAW else NO_CARD_PASS
        )
        mine, theirs, fewest = _size(self._count - 1), _size(self._held(self._next)), _size(self._fewest)
        timing = (kind * 4 + self._phase) * 2 + (1 if self._state.plan.draw_by_choice else 0)
        if card is None:
            return [kind * 5 + mine, kind * 5 + theirs, kind * 5 + fewest, timing]

        kinds, suit = self._kinds, suit_of(move.asks)
        follows: i64 = move.asks if card.bit & self._state.plan.names_suit else MATCHING[card.index]
        runs: i64 = 1 if card.bit & kinds.runs else 0
        manner: i64 = 1 if runs else 2 if card.bit & kinds.attacks else 0

        # What stays in the hand.
        rest = self._hand & ~card.bit | self._twice & card.bit
        tame, runners, asked = rest & ~kinds.wild, rest & kinds.runs, rest & move.asks
        of_asked = _at_most(in_suit(tame, suit), 4)
        of_own = _at_most(in_suit(tame, card.index // SUIT_SIZE), 3)
        ready: i64 = (1 if asked & kinds.runs else 0) + (2 if asked & kinds.attacks else 0)
        ready += 4 if asked & kinds.cards[DEMANDS] else 0
        linked = _few(runners & matching(rest & ~runners), 3) if runners else 0
        chain = self._chain(rest, follows)

        # Who has to follow the card, and who plays just before this seat does again.
        facing, behind = self._next, self._previous
        if kind == REVERSES:
            facing, behind = behind, facing
        elif card.bit & kinds.skips and not runs:
            facing = self._after_next
        opinion, threat, held_behind = (
            self._opinion(facing, suit),
            _size(self._held(facing)),
            self._held(behind),
        )

        # Cards can only be counted as bits where there is one of each.
        counted = kinds.one_pack and suit != NO_SUIT
        supply = _at_most(16 * in_suit(self._unseen, suit) // (self._unseen_count + 1), 7) if counted else 8
        escapes = _few(self._unseen & follows & ~move.asks, 3) if counted else 4
        return [
            kind * 5 + mine,
            kind * 5 + theirs,
            kind * 5 + fewest,
            timing,
            (kind * 3 + _few(rest & follows, 2)) * 3 + _few(rest & kinds.cards[kind], 2),
            (kind * 4 + of_own) * 2 + (1 if self._phase == 1 else 0),
            kind * 5 + _size(held_behind),
            (manner * 5 + of_asked) * 5 + mine,
            ((runs * 4 + of_own) * 3 + _few(rest & _rank_of(card), 2)) * 5 + mine,
            (manner * OPINIONS + opinion) * 5 + threat,
            (runs * OPINIONS + opinion) * 5 + of_asked,
            (self._opinion(behind, suit) * 3 + _at_most(of_asked, 2)) * 3 + _at_most(_size(held_behind), 2),
            self._opinion(self._after_next, suit) * 5 + _size(self._held(self._after_next)),
            ((runs * 9 + supply) * 3 + _at_most(of_asked, 2)) * 2 + (1 if threat < 2 else 0),
            (runs * 5 + escapes) * 3 + _at_most(opinion, 2),
            (size_of(suits_in(tame) & ONE_RANK) * 3 + _few(rest & kinds.wild, 2)) * 5 + mine,
            (_few(rest & ~runners, 4) * 4 + linked) * 5 + fewest,
            (runs * 5 + _at_most(size_of(rest) - chain, 4)) * 4 + _at_most(chain, 3),
            (runs * 8 + ready) * 5 + theirs,
            _few(rest & ~kinds.not_last, 3) * 4 + _few(rest & kinds.not_last, 3),
            kinds.dearness[card.index] * 5 + fewest,
            (_few(tame & self._lacked, 3) * 3 + _few(tame & self._coming, 2)) * 5 + mine,
            self._trade(held_behind) if kind == TRADES else _few(ranks_in(tame), 4) * 5 + mine,
        ]

    def _held(self, seat: i64) -> i64:
        return len(self._state.hands[seat])

    def _opinion(self, seat: i64, suit: i64) -> i64:
        return self._memory.opinion(seat, suit, self._held(seat))

    def _chain(self, rest: i64, follows: i64) -> i64:
        """About how many of these cards could be laid in one turn, beginning with one of `follows`."""
        follows |= self._kinds.wild
        reached: i64 = 0
        while more := rest & self._kinds.runs & follows & ~reached:
            reached |= more
            follows |= matching(more)
        return size_of(reached) + (1 if rest & ~reached & follows else 0)

    def _trade(self, received: i64) -> i64:
        """The cards that it saves, numbered past the values of the trait whose place it takes."""
        saved = self._count - received + 4
        return 25 + (_at_most(saved, 10) if saved > 0 else 0)


def _rank_of(card: Card) -> i64:
    return ONE_RANK << card.index % SUIT_SIZE if card.suit_bits else card.bit


def _size(cards: i64) -> i64:
    """Five classes of hand: one card, two, three, up to five, or more."""
    return 0 if cards <= 1 else cards - 1 if cards <= 4 else 3 if cards == 5 else 4


def _few(cards: i64, most: i64) -> i64:
    return _at_most(size_of(cards), most) if cards else 0


def _at_most(number: i64, most: i64) -> i64:
    return number if number < most else most
