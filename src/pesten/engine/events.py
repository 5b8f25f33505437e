"""What happens in a round, and who may know how much of it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from pesten.cards import Card, Rank, Suit

__all__ = [
    "Cancelled", "Caught", "Cause", "Chose", "Dealt", "Drew", "Ending", "Event", "Exchange", "Fired",
    "Gave", "KnockOwed", "Knocked", "Named", "Passed", "Picked", "Played", "Reshuffled", "Revealed",
    "Reversed", "RoundEnded", "Skipped", "Threatened", "Told", "TurnGiven", "TurnedUp", "WentOut",
]  # fmt: skip


class Cause(Enum):
    """Why cards were drawn."""

    TURN = "turn"
    EFFECT = "effect"
    PRICE = "price"
    MISSED_KNOCK = "missed-knock"
    FALSE_KNOCK = "false-knock"


class Ending(Enum):
    OUT = "out"
    BLOCKED = "blocked"  # a whole circuit passed and no card moved
    TOO_LONG = "too-long"


@dataclass(frozen=True, slots=True)
class PublicEvent:
    """Everyone sees all of it."""


@dataclass(frozen=True, slots=True)
class PrivateEvent:
    """Only its witnesses see its cards. For everyone else, `cards` is None."""

    def witnesses(self) -> tuple[int, ...]:
        raise NotImplementedError

    def public_part(self) -> PrivateEvent:
        """Built from a list of what is public, so that a field added later stays hidden."""
        raise NotImplementedError


Event = PublicEvent | PrivateEvent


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


@dataclass(frozen=True, slots=True)
class Picked(PrivateEvent):
    """A card was set aside for `to`. It stays in the hand until everyone has picked."""

    seat: int
    to: int
    cards: tuple[Card, ...] | None

    def witnesses(self) -> tuple[int, ...]:
        return (self.seat,)

    def public_part(self) -> Picked:
        return Picked(self.seat, self.to, None)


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


@dataclass(frozen=True, slots=True)
class Revealed(PrivateEvent):
    seat: int
    to: tuple[int, ...]
    cards: tuple[Card, ...] | None

    def witnesses(self) -> tuple[int, ...]:
        return (self.seat, *self.to)

    def public_part(self) -> Revealed:
        return Revealed(self.seat, self.to, None)


@dataclass(frozen=True, slots=True)
class Exchange(PublicEvent):
    """Announces this many `Gave` events."""

    gifts: int


@dataclass(frozen=True, slots=True)
class TurnedUp(PublicEvent):
    card: Card


@dataclass(frozen=True, slots=True)
class Played(PublicEvent):
    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class Fired(PublicEvent):
    """`rule` is an index into `rules.card_rules`."""

    seat: int
    card: Card
    rule: int


@dataclass(frozen=True, slots=True)
class Passed(PublicEvent):
    seat: int
    lacked: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Reshuffled(PublicEvent):
    """These cards, listed as they lay on the discard, are now the stock."""

    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Skipped(PublicEvent):
    seat: int


@dataclass(frozen=True, slots=True)
class Reversed(PublicEvent):
    clockwise: bool


@dataclass(frozen=True, slots=True)
class TurnGiven(PublicEvent):
    seat: int


@dataclass(frozen=True, slots=True)
class Named(PublicEvent):
    seat: int
    suit: Suit | None
    rank: Rank | None


@dataclass(frozen=True, slots=True)
class Chose(PublicEvent):
    seat: int
    chosen: int


@dataclass(frozen=True, slots=True)
class Threatened(PublicEvent):
    """`seat` must answer a penalty or take it: `draw` cards, or `skip` turns."""

    seat: int
    draw: int
    skip: int


@dataclass(frozen=True, slots=True)
class Cancelled(PublicEvent):
    seat: int


@dataclass(frozen=True, slots=True)
class Told(PublicEvent):
    """The instruction is in `rules.card_rules[rule].effects[effect]`."""

    seats: tuple[int, ...]
    rule: int
    effect: int


@dataclass(frozen=True, slots=True)
class KnockOwed(PublicEvent):
    seat: int


@dataclass(frozen=True, slots=True)
class Knocked(PublicEvent):
    seat: int


@dataclass(frozen=True, slots=True)
class Caught(PublicEvent):
    seat: int
    by: int


@dataclass(frozen=True, slots=True)
class WentOut(PublicEvent):
    seat: int
    place: int


@dataclass(frozen=True, slots=True)
class RoundEnded(PublicEvent):
    winner: int | None
    ending: Ending


# Events cannot change, so the commonest are made once: finding one is far cheaper than building it.
played = lru_cache(maxsize=None)(Played)
skipped = lru_cache(maxsize=None)(Skipped)
knock_owed = lru_cache(maxsize=None)(KnockOwed)
knocked = lru_cache(maxsize=None)(Knocked)
named = lru_cache(maxsize=None)(Named)
fired = lru_cache(maxsize=4096)(Fired)
