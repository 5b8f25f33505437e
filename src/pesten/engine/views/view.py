"""All that one seat may know of a round, and nothing else."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, overload

from pesten.cards import Card, Rank, Suit
from pesten.engine.events import Ending, Event
from pesten.engine.moves import Move
from pesten.engine.state import Phase
from pesten.engine.views.knowledge import Knowledge
from pesten.rules.ruleset import Rules


class History(Sequence[Event]):
    """A round's events as one seat saw them. The list is only made when it is read."""

    __slots__ = ("_length", "_own", "_public")

    def __init__(self, public: list[Event], own: dict[int, Event]) -> None:
        self._public = public
        self._own = own
        self._length = len(public)

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> list[Event]: ...
    def __getitem__(self, index: int | slice) -> Event | list[Event]:
        if isinstance(index, slice):
            return [self._own.get(at) or self._public[at] for at in range(self._length)[index]]
        at = range(self._length)[index]
        return self._own.get(at) or self._public[at]

    def __iter__(self) -> Iterator[Event]:
        return iter(self[:])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self[:] == list(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(self[:])

    def __reduce__(self) -> tuple[Any, ...]:
        return History, (self[:], {})


@dataclass(frozen=True, slots=True)
class Penalty:
    """What `seat` must answer or take: `draw` cards, or `skip` turns."""

    seat: int
    draw: int
    skip: int


@dataclass(slots=True, unsafe_hash=True)
class View:
    """One seat's knowledge at one moment. It compares by value, and later moves do not change it.

    A spectator's view has `seat` None and an empty hand.
    """

    rules: Rules
    seat: int | None
    hand: tuple[Card, ...]
    legal_moves: tuple[Move, ...]
    counts: tuple[int, ...]  # cards in each seat's hand
    stock_size: int
    discard: tuple[Card, ...]  # discard[-1] is on top
    fitting: tuple[Card, ...]  # what may follow by suit, rank or demand; wild cards come on top of that
    named_suit: Suit | None
    named_rank: Rank | None
    dealer: int
    turn: int
    phase: Phase
    clockwise: bool
    penalty: Penalty | None
    skips: tuple[int, ...]  # turns that each seat still has to miss
    owing: tuple[int, ...]  # seats that owe a knock
    knocked: tuple[int, ...]
    drawn: tuple[Card, ...]  # own cards that were just drawn and may be played
    picked: tuple[Card, ...]  # own cards that are set aside to be given away
    places: tuple[int, ...]  # seats that are out, the winner first
    ending: Ending | None
    moves_made: int
    history: History = field(repr=False)
    # How far the effects of this turn have come. It is public, but only the engine has a use for it.
    _progress: tuple[Any, ...] = field(repr=False)

    @property
    def players(self) -> int:
        return len(self.counts)

    @property
    def top(self) -> Card | None:
        return self.discard[-1] if self.discard else None

    @property
    def suit(self) -> Suit | None:
        """The suit asked for: the one of which every card fits, if there is just one."""
        fitting = [card.suit for card in self.fitting]
        ranks = Rank.JOKER - self.rules.lowest_rank.at(self.players)
        suits = [suit for suit in Suit if fitting.count(suit) == ranks]
        return suits[0] if len(suits) == 1 else None

    @property
    def receiver(self) -> int | None:
        """Who gets the card that the seat on turn is asked to give."""
        gifts, picks = self._progress[-2:]
        receivers: list[int] = [to for _, to, count in gifts for _ in range(count)]
        return receivers[len(picks)] if self.phase is Phase.GIVE else None

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def winner(self) -> int | None:
        return self.places[0] if self.over and self.places else None

    def knowledge(self) -> Knowledge:
        """What the history proves about the cards that this seat cannot see."""
        return Knowledge(self)
