"""Which cards a rule is about."""

from dataclasses import dataclass
from enum import Enum

from pesten.cards import Rank, Suit


class Trait(Enum):
    """What a card can be besides its rank and suit. Most compare it with the top card."""

    SPECIAL = "special"
    ORDINARY = "ordinary"
    SAME_SUIT = "same suit"
    SAME_RANK = "same rank"
    SAME_COLOUR = "same colour"
    NEIGHBOURING_RANK = "neighbouring rank"
    ONE_HIGHER = "one higher"
    ONE_LOWER = "one lower"
    HIGHER_RANK = "higher rank"
    LOWER_RANK = "lower rank"
    SAME_CARD = "same card"


@dataclass(frozen=True, slots=True)
class Group:
    """The cards that have one of these ranks, one of these suits and all of these traits.

    No ranks means any rank, and no suits any suit.
    """

    ranks: frozenset[Rank] = frozenset()
    suits: frozenset[Suit] = frozenset()
    traits: frozenset[Trait] = frozenset()


@dataclass(frozen=True, slots=True)
class Cards:
    """The cards that are in any of `groups` and in none of `exceptions`."""

    groups: tuple[Group, ...]
    exceptions: tuple[Group, ...] = ()


ANY_CARD = Cards((Group(),))
