"""What a card can do."""

from dataclasses import dataclass
from enum import Enum

from pesten.rules.conditions import Condition
from pesten.rules.selection import ANY_CARD, Cards
from pesten.rules.text import Text


class Who(Enum):
    """Seen from whoever played the card. Next and previous follow play; left and right are seats."""

    SELF = "self"
    NEXT = "next"
    PREVIOUS = "previous"
    AFTER_NEXT = "after next"
    LEFT = "left"
    RIGHT = "right"
    CHOSEN = "chosen"
    OTHERS = "others"
    EVERYONE = "everyone"

    @property
    def several(self) -> bool:
        return self is Who.OTHERS or self is Who.EVERYONE


class Reply(Enum):
    ADD = "add"
    PASS = "pass"
    BACK = "back"
    CANCEL = "cancel"


class Pending(Enum):
    DRAW = "draw"
    SKIP = "skip"
    BOTH = "both"


class Acts(Enum):
    """Which of the cards in a run have their effect."""

    EVERY = "every"
    LAST = "last"
    FIRST = "first"


class Otherwise(Enum):
    STOP = "stop"
    DRAW = "draw"


class Choice(Enum):
    SUIT = "suit"
    RANK = "rank"


@dataclass(frozen=True, kw_only=True)
class Effect:
    condition: Condition = ()


@dataclass(frozen=True)
class Draw(Effect):
    count: int = 1
    who: Who = Who.NEXT


@dataclass(frozen=True)
class Skip(Effect):
    count: int = 1
    who: Who = Who.NEXT


@dataclass(frozen=True)
class Answer(Effect):
    """Lets the card be played on a pending draw or skip that one of the cards `on` caused."""

    reply: Reply
    to: Pending = Pending.DRAW
    on: Cards = ANY_CARD


@dataclass(frozen=True)
class Again(Effect):
    """Up to `count` more cards, or any number if None. Without `cards`, they must fit as usual."""

    count: int | None = 1
    cards: Cards | None = None
    otherwise: Otherwise = Otherwise.STOP
    acts: Acts = Acts.EVERY


@dataclass(frozen=True)
class Reverse(Effect):
    pass


@dataclass(frozen=True)
class GiveTurn(Effect):
    who: Who


@dataclass(frozen=True)
class Demand(Effect):
    """The next card must be `what`, or one of `also`. A choice is made by `who`, from `among`."""

    what: Choice | Cards
    who: Who = Who.SELF
    also: Cards | None = None
    among: Cards = ANY_CARD


@dataclass(frozen=True)
class Give(Effect):
    """Each giver hands `count` cards, or all if None, to each receiver."""

    count: int | None = 1
    giver: Who = Who.SELF
    to: Who = Who.NEXT


@dataclass(frozen=True)
class Swap(Effect):
    count: int | None = None
    who: Who = Who.NEXT


@dataclass(frozen=True)
class PassRound(Effect):
    count: int | None = None
    to: Who = Who.LEFT


@dataclass(frozen=True)
class Reveal(Effect):
    whose: Who = Who.NEXT
    to: Who = Who.EVERYONE


@dataclass(frozen=True)
class Say(Effect):
    text: Text
    who: Who = Who.SELF


MOVES_CARDS = (Give, Swap, PassRound)
PENALTIES: dict[Pending, tuple[type[Draw | Skip], ...]] = {
    Pending.DRAW: (Draw,),
    Pending.SKIP: (Skip,),
    Pending.BOTH: (Draw, Skip),
}


def people_in(effect: Effect) -> list[Who]:
    return [value for value in vars(effect).values() if isinstance(value, Who)]
