"""When a rule applies."""

from dataclasses import dataclass
from enum import Enum

from pesten.rules.selection import Cards


class Fact(Enum):
    """Something that is so, or not, at the moment a card is played."""

    LAST_CARD = "last card"
    EXTRA_CARD = "extra card"
    DRAW_PENDING = "draw pending"
    SKIP_PENDING = "skip pending"
    PENDING = "pending"
    NO_TOP_CARD = "no top card"


@dataclass(frozen=True, slots=True)
class TopIs:
    cards: Cards


@dataclass(frozen=True, slots=True)
class Players:
    """The round began with this many players."""

    least: int
    most: int


@dataclass(frozen=True, slots=True)
class Clause:
    test: Fact | TopIs | Players
    negated: bool = False


# Every clause must hold, so the empty condition always does.
Condition = tuple[Clause, ...]
