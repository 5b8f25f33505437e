"""What happens in a round, and who may know how much of it."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from pesten.cards import Card, Rank, Suit

__all__ = [
    "Cancelled", "Caught", "Cause", "Challenged", "Chose", "Dealt", "Drew", "DroppedOut", "Ending", "Event",
    "Exchange", "Fired", "Gave", "KnockOwed", "Knocked", "Moved", "Named", "Passed", "Picked", "Place",
    "Played", "Reshuffled", "Revealed", "Reversed", "RoundEnded", "Skipped", "Threatened", "ThrewIn", "Told",
    "TookBack", "TurnGiven", "TurnedUp", "WentOut",
]  # fmt: skip


class Cause(Enum):
    """Why cards were drawn."""

    TURN = "turn"
    EFFECT = "effect"
    PRICE = "price"
    MISSED_KNOCK = "missed-knock"
    FALSE_KNOCK = "false-knock"
    CHEAT = "cheat"
    WRONG_CALL = "wrong-call"


class Ending(Enum):
    OUT = "out"
    BLOCKED = "blocked"  # a whole circuit passed and no card moved
    TOO_LONG = "too-long"
    HAND_LIMIT = "hand-limit"


class Place(Enum):
    HAND = "hand"
    STOCK = "stock"
    DISCARD = "discard"


class Transfer(NamedTuple):
    """Cards going from one seat's hand, or a pile, to another. `cards` is None where they are hidden."""

    source: int | Place
    target: int | Place
    size: int
    cards: tuple[Card, ...] | None


@dataclass(frozen=True, slots=True)
class PublicEvent:
    """Everyone sees all of it."""

    @abstractmethod
    def transfer(self) -> Transfer | None:
        """The cards that it moves. What a seat knows of the others' cards follows from this."""


@dataclass(frozen=True, slots=True)
class Notice(PublicEvent):
    """A public event in which no card moves."""

    def transfer(self) -> None:
        return None


@dataclass(frozen=True, slots=True)
class PrivateEvent:
    """Only its witnesses see its cards. For everyone else, `cards` is None."""

    @abstractmethod
    def transfer(self) -> Transfer | None: ...

    @abstractmethod
    def witnesses(self) -> tuple[int, ...]: ...

    @abstractmethod
    def public_part(self) -> Event:
        """Built from a list of what is public, so that a field added later stays hidden."""


def seen_by(event: Event, seat: int | None) -> Event:
    """The event as a seat sees it, or a spectator if `seat` is None."""
    if isinstance(event, PublicEvent) or seat in event.witnesses():
        return event
    return event.public_part()


@dataclass(frozen=True, slots=True)
class Dealt(PrivateEvent):
    seat: int
    count: int
    cards: tuple[Card, ...] | None

    def witnesses(self) -> tuple[int, ...]:
        return (self.seat,)

    def public_part(self) -> Dealt:
        return Dealt(self.seat, self.count, None)

    def transfer(self) -> Transfer:
        return Transfer(Place.STOCK, self.seat, self.count, self.cards)


@dataclass(frozen=True, init=False)
class Drew(PrivateEvent):
    """`on` is the top card. `lacked` are the cards that the draw proves the player did not hold."""

    seat: int
    count: int
    cards: tuple[Card, ...] | None
    cause: Cause
    on: Card | None
    lacked: tuple[Card, ...]

    def __init__(
        self,
        seat: int,
        count: int,
        cards: tuple[Card, ...] | None,
        cause: Cause,
        on: Card | None,
        lacked: tuple[Card, ...],
    ) -> None:
        # A third of all moves make one, and this takes half the time of the frozen dataclass's own.
        fields = self.__dict__
        fields["seat"], fields["count"], fields["cards"] = seat, count, cards
        fields["cause"], fields["on"], fields["lacked"] = cause, on, lacked

    def witnesses(self) -> tuple[int, ...]:
        return (self.seat,)

    def public_part(self) -> Drew:
        return Drew(self.seat, self.count, None, self.cause, self.on, self.lacked)

    def transfer(self) -> Transfer:
        return Transfer(Place.STOCK, self.seat, self.count, self.cards)


@dataclass(frozen=True, slots=True)
class Picked(PrivateEvent):
    """A card was set aside for `to`, or for a pile. It stays in the hand until everyone has picked."""

    seat: int
    to: int | None
    cards: tuple[Card, ...] | None

    def witnesses(self) -> tuple[int, ...]:
        return (self.seat,)

    def public_part(self) -> Picked:
        return Picked(self.seat, self.to, None)

    def transfer(self) -> None:
        return None


@dataclass(frozen=True, slots=True)
class Gave(PrivateEvent):
    """Cards changed hands. The `Gave` events after one `Exchange` all happen at the same moment."""

    seat: int
    to: int
    count: int
    cards: tuple[Card, ...] | None

    def witnesses(self) -> tuple[int, ...]:
        return (self.seat, self.to)

    def public_part(self) -> Gave:
        return Gave(self.seat, self.to, self.count, None)

    def transfer(self) -> Transfer:
        return Transfer(self.seat, self.to, self.count, self.cards)


@dataclass(frozen=True, slots=True)
class Moved(PrivateEvent):
    """An effect moved cards between the piles, or between a pile and the hand of `seat`."""

    seat: int
    source: Place
    target: Place
    count: int
    cards: tuple[Card, ...] | None

    def witnesses(self) -> tuple[int, ...]:
        return (self.seat,)

    def public_part(self) -> Moved:
        face_up = Place.DISCARD in (self.source, self.target)
        return Moved(self.seat, self.source, self.target, self.count, self.cards if face_up else None)

    def transfer(self) -> Transfer:
        source, target = (self.seat if at is Place.HAND else at for at in (self.source, self.target))
        return Transfer(source, target, self.count, self.cards)


@dataclass(frozen=True, slots=True)
class Revealed(PrivateEvent):
    seat: int
    to: tuple[int, ...]
    cards: tuple[Card, ...] | None

    def witnesses(self) -> tuple[int, ...]:
        return (self.seat, *self.to)

    def public_part(self) -> Revealed:
        return Revealed(self.seat, self.to, None)

    def transfer(self) -> None:
        return None


@dataclass(frozen=True, slots=True)
class Exchange(Notice):
    """Announces this many `Gave` or `Moved` events."""

    gifts: int


@dataclass(frozen=True, slots=True)
class TurnedUp(PublicEvent):
    card: Card

    def transfer(self) -> Transfer:
        return Transfer(Place.STOCK, Place.DISCARD, 1, (self.card,))


@dataclass(frozen=True, slots=True)
class Played(PublicEvent):
    seat: int
    card: Card

    def transfer(self) -> Transfer:
        return Transfer(self.seat, Place.DISCARD, 1, (self.card,))


@dataclass(frozen=True, slots=True)
class Fired(Notice):
    """`rule` is an index into `rules.card_rules`."""

    seat: int
    card: Card
    rule: int


@dataclass(frozen=True, slots=True)
class Passed(Notice):
    seat: int
    lacked: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Reshuffled(PublicEvent):
    """These cards, listed as they lay on the discard, are now the stock."""

    cards: tuple[Card, ...]

    def transfer(self) -> Transfer:
        return Transfer(Place.DISCARD, Place.STOCK, len(self.cards), self.cards)


@dataclass(frozen=True, slots=True)
class Skipped(Notice):
    seat: int


@dataclass(frozen=True, slots=True)
class Reversed(Notice):
    clockwise: bool


@dataclass(frozen=True, slots=True)
class TurnGiven(Notice):
    seat: int


@dataclass(frozen=True, slots=True)
class Named(Notice):
    seat: int
    suit: Suit | None
    rank: Rank | None


@dataclass(frozen=True, slots=True)
class Chose(Notice):
    seat: int
    chosen: int


@dataclass(frozen=True, slots=True)
class Threatened(Notice):
    """`seat` must answer a penalty or take it: `draw` cards, or `skip` turns."""

    seat: int
    draw: int
    skip: int


@dataclass(frozen=True, slots=True)
class Cancelled(Notice):
    seat: int


@dataclass(frozen=True, slots=True)
class Told(Notice):
    """The effect `rules.card_rules[rule].effects[effect]` is told in its own words, such as a task."""

    seats: tuple[int, ...]
    rule: int
    effect: int


@dataclass(frozen=True, slots=True)
class KnockOwed(Notice):
    seat: int


@dataclass(frozen=True, slots=True)
class Knocked(Notice):
    seat: int


@dataclass(frozen=True, slots=True)
class Caught(Notice):
    seat: int
    by: int


@dataclass(frozen=True, slots=True)
class ThrewIn(Notice):
    """`seat` takes the turn from `over`. Their card is `Played` next."""

    seat: int
    over: int


@dataclass(frozen=True, slots=True)
class Challenged(Notice):
    seat: int
    by: int
    cheated: bool


@dataclass(frozen=True, slots=True)
class TookBack(PublicEvent):
    seat: int
    card: Card

    def transfer(self) -> Transfer:
        return Transfer(Place.DISCARD, self.seat, 1, (self.card,))


@dataclass(frozen=True, slots=True)
class DroppedOut(Notice):
    """At the hand limit. The `count` cards stay in the hand."""

    seat: int
    count: int


@dataclass(frozen=True, slots=True)
class WentOut(Notice):
    seat: int
    place: int


@dataclass(frozen=True, slots=True)
class RoundEnded(Notice):
    winner: int | None
    ending: Ending


Event = (
    Dealt | Drew | Picked | Gave | Moved | Revealed | Exchange | TurnedUp | Played | Fired | Passed
    | Reshuffled | Skipped | Reversed | TurnGiven | Named | Chose | Threatened | Cancelled | Told
    | KnockOwed | Knocked | Caught | ThrewIn | Challenged | TookBack | DroppedOut | WentOut | RoundEnded
)  # fmt: skip

# Events cannot change, so the commonest are made once: finding one is far cheaper than building it.
played = lru_cache(maxsize=None)(Played)
skipped = lru_cache(maxsize=None)(Skipped)
knock_owed = lru_cache(maxsize=None)(KnockOwed)
knocked = lru_cache(maxsize=None)(Knocked)
named = lru_cache(maxsize=None)(Named)
fired = lru_cache(maxsize=4096)(Fired)
