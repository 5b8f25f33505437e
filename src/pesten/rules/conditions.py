"""When a rule applies."""

from dataclasses import dataclass
from enum import Enum

from pesten.rules.selection import ANY_CARD, Cards


class Fact(Enum):
    """Something that is so, or not, at the moment a card is played."""

    LAST_CARD = "last card"
    EXTRA_CARD = "extra card"
    DRAW_PENDING = "draw pending"
    SKIP_PENDING = "skip pending"
    PENDING = "pending"
    NO_TOP_CARD = "no top card"
    FITTING = "fitting"
    THROWN_IN = "thrown in"


class Counted(Enum):
    PLAYERS_LEFT = "players left"
    HAND = "hand"  # with the card that is being played
    OTHER_CARDS = "other cards"  # in the hand
    NEXT_HAND = "next hand"
    THIS_TURN = "this turn"  # the cards laid, with this one
    IN_A_ROW = "in a row"  # on the discard, with this one; each is compared with the one beneath it
    PILE = "pile"
    UNDER_TOP = "under top"  # so 0 or 1


class Asked(Enum):
    """Cards that go by what the table asks for."""

    SUIT = "suit asked for"
    FITTING = "fitting"


@dataclass(frozen=True, slots=True)
class TopIs:
    cards: Cards


@dataclass(frozen=True, slots=True)
class Players:
    """The round began with this many players."""

    least: int
    most: int


@dataclass(frozen=True, slots=True)
class Count:
    """There are from `least` to `most` of something. `cards` are compared with the card being played."""

    what: Counted
    least: int = 1
    most: int | None = None
    cards: Cards | Asked = ANY_CARD

    @property
    def is_secret(self) -> bool:
        """Everyone can count a hand, but only its holder knows what is in it."""
        return self.what in (Counted.HAND, Counted.OTHER_CARDS) and self.cards != ANY_CARD


@dataclass(frozen=True, slots=True)
class Clause:
    test: Fact | TopIs | Players | Count
    negated: bool = False

    @property
    def is_live(self) -> bool:
        """Whether it has to be looked up in play, so that no `Reach` can say for sure where it holds."""
        return isinstance(self.test, Count) or self.test in (Fact.FITTING, Fact.THROWN_IN)


# Every clause must hold, so the empty condition always does.
Condition = tuple[Clause, ...]
