"""What a card can do. The reader, the editor, the badges and the bots all go by these declarations."""

from abc import abstractmethod
from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated, ClassVar, final, get_args

from pesten.rules.conditions import Clause, Condition, Fact
from pesten.rules.keys import Key
from pesten.rules.selection import ANY_CARD, Cards
from pesten.rules.text import Text

LONGEST_SAYING = 300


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
    PARTNER = "partner"
    OPPONENTS = "opponents"

    @property
    def several(self) -> bool:
        return self is Who.OTHERS or self is Who.EVERYONE or self is Who.OPPONENTS

    @property
    def one_other(self) -> bool:
        """Only a penalty for one other player can be answered."""
        return not self.several and self is not Who.SELF


class Amount(Enum):
    """A number that is worked out when the effect acts."""

    CARD_NUMBER = "card number"  # the Jack is 11, the Ace 14 and a joker 0
    THIS_TURN = "cards this turn"
    IN_HAND = "cards in hand"  # of whoever played the card


class AddsUp(Enum):
    ON_ONE_PLAYER = "on one player"
    ALONG_THE_TABLE = "along the table"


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


class Aim(Enum):
    NOTHING = auto()  # that a bot could plan for
    SHEDS = auto()  # `count` of the player's own cards, or all if None
    COSTS = auto()  # the player `count` cards or turns
    TRADES = auto()  # the player's hand for that of `who`
    MAKES_DRAW = auto()  # someone else
    MAKES_WAIT = auto()
    MAY_PLAY_ON = auto()
    MUST_PLAY_ON = auto()
    OPENS_RUN = auto()  # of cards that need not fit
    REVERSES = auto()
    DEMANDS = auto()


@dataclass(frozen=True)
class Purpose:
    """What an effect does for its player, which is all that a bot knows of it."""

    aim: Aim
    count: int | None = None
    who: Who = Who.NEXT


ONE_PLAYER = tuple(who for who in Who if not who.several)
_OPPOSITE = {Who.LEFT: Who.RIGHT, Who.RIGHT: Who.LEFT, Who.NEXT: Who.PREVIOUS, Who.PREVIOUS: Who.NEXT}
SomeOrAll = Annotated[int | Amount | None, Key(none="all")]
_USUALLY = {Amount.CARD_NUMBER: 6, Amount.THIS_TURN: 2, Amount.IN_HAND: 4}


def _about(count: int | Amount | None) -> int | None:
    return _USUALLY[count] if isinstance(count, Amount) else count


@dataclass(frozen=True, kw_only=True)
class BaseEffect:
    """Its fields are its keys in a rule file. The first is written under the word itself: `draw = 2`."""

    word: ClassVar[str]
    sign: ClassVar[str]  # one cell wide in every terminal: no emoji, nor of ambiguous East Asian width
    needs_hand: ClassVar[bool]  # and so never acts on a last card

    condition: Condition = ()

    def __init_subclass__(cls, *, word: str, sign: str, needs_hand: bool) -> None:
        cls.word, cls.sign, cls.needs_hand = word, sign, needs_hand

    @abstractmethod
    def purpose(self) -> Purpose: ...


@final
@dataclass(frozen=True)
class Draw(BaseEffect, word="draw", sign="+", needs_hand=False):
    count: int | Amount = 1
    who: Who = Who.NEXT

    def purpose(self) -> Purpose:
        return Purpose(Aim.COSTS if self.who is Who.SELF else Aim.MAKES_DRAW, _about(self.count))


@final
@dataclass(frozen=True)
class Skip(BaseEffect, word="skip", sign="⊘", needs_hand=False):
    count: int | Amount = 1
    who: Who = Who.NEXT
    adds_up: Annotated[AddsUp, Key("adds up", later=True)] = AddsUp.ON_ONE_PLAYER

    def purpose(self) -> Purpose:
        return Purpose(Aim.COSTS if self.who is Who.SELF else Aim.MAKES_WAIT, _about(self.count))


@final
@dataclass(frozen=True)
class Answer(BaseEffect, word="answer", sign="⊣", needs_hand=False):
    """Lets the card be played on a pending draw or skip that one of the cards `on` caused."""

    reply: Reply
    to: Pending = Pending.DRAW
    on: Cards = ANY_CARD

    def purpose(self) -> Purpose:
        return Purpose(Aim.NOTHING)


@final
@dataclass(frozen=True)
class Again(BaseEffect, word="again", sign="↻", needs_hand=True):
    """Up to `count` more cards, or any number if None. Without `cards`, they must fit as usual."""

    count: Annotated[int | Amount | None, Key(none="any")] = 1
    cards: Cards | None = None
    otherwise: Annotated[Otherwise, Key("or")] = Otherwise.STOP
    acts: Acts = Acts.EVERY
    # With the opening card. The bound keeps it quick to see whether a hand can finish one.
    smallest_set: Annotated[int, Key("smallest set", least=2, most=5, later=True)] = 2

    def purpose(self) -> Purpose:
        if self.cards is not None:
            return Purpose(Aim.OPENS_RUN)
        return Purpose(Aim.MUST_PLAY_ON if self.otherwise is Otherwise.DRAW else Aim.MAY_PLAY_ON)


@final
@dataclass(frozen=True)
class Reverse(BaseEffect, word="reverse", sign="⇄", needs_hand=False):
    def purpose(self) -> Purpose:
        return Purpose(Aim.REVERSES)


@final
@dataclass(frozen=True)
class GiveTurn(BaseEffect, word="give turn", sign="↦", needs_hand=False):
    who: Annotated[Who, Key(choices=ONE_PLAYER)]

    def purpose(self) -> Purpose:
        return Purpose(Aim.NOTHING)


@final
@dataclass(frozen=True)
class Demand(BaseEffect, word="demand", sign="?", needs_hand=False):
    """The next card must be `what`, or one of `also`. A choice is made by `who`, from `among`."""

    what: Choice | Cards
    who: Annotated[Who, Key(choices=ONE_PLAYER)] = Who.SELF
    also: Annotated[Cards | None, Key("or")] = None
    among: Cards = ANY_CARD
    lasts: Annotated[int, Key(later=True)] = 1  # cards

    def purpose(self) -> Purpose:
        return Purpose(Aim.DEMANDS)


@final
@dataclass(frozen=True)
class Give(BaseEffect, word="give", sign="⇢", needs_hand=True):
    """Each giver hands `count` cards to each receiver."""

    count: SomeOrAll = 1
    giver: Annotated[Who, Key("from")] = Who.SELF
    to: Who = Who.NEXT

    def purpose(self) -> Purpose:
        return Purpose(Aim.SHEDS if self.giver is Who.SELF else Aim.NOTHING, _about(self.count))


@final
@dataclass(frozen=True)
class Swap(BaseEffect, word="swap", sign="⇅", needs_hand=True):
    count: SomeOrAll = None
    who: Annotated[Who, Key("with", ONE_PLAYER)] = Who.NEXT

    def purpose(self) -> Purpose:
        return Purpose(Aim.TRADES if self.count is None else Aim.NOTHING)


@final
@dataclass(frozen=True)
class PassRound(BaseEffect, word="pass", sign="⇉", needs_hand=True):
    count: SomeOrAll = None
    to: Annotated[Who, Key(choices=tuple(_OPPOSITE))] = Who.LEFT

    def purpose(self) -> Purpose:
        return Purpose(Aim.TRADES if self.count is None else Aim.NOTHING, who=_OPPOSITE[self.to])


@final
@dataclass(frozen=True)
class Reveal(BaseEffect, word="reveal", sign="◉", needs_hand=False):
    whose: Who = Who.NEXT
    to: Who = Who.EVERYONE

    def purpose(self) -> Purpose:
        return Purpose(Aim.NOTHING)


@final
@dataclass(frozen=True)
class Say(BaseEffect, word="say", sign="!", needs_hand=False):
    text: Annotated[Text, Key(most=LONGEST_SAYING)]
    who: Who = Who.SELF

    def purpose(self) -> Purpose:
        return Purpose(Aim.NOTHING)


Effect = Draw | Skip | Answer | Again | Reverse | GiveTurn | Demand | Give | Swap | PassRound | Reveal | Say
EFFECTS: dict[str, type[Effect]] = {kind.word: kind for kind in get_args(Effect)}
PENALTIES: dict[Pending, tuple[type[Draw | Skip], ...]] = {
    Pending.DRAW: (Draw,),
    Pending.SKIP: (Skip,),
    Pending.BOTH: (Draw, Skip),
}
# What holds while there is such a penalty to answer.
WHILE_PENDING: dict[Pending, Condition] = {
    Pending.DRAW: (Clause(Fact.DRAW_PENDING),),
    Pending.SKIP: (Clause(Fact.SKIP_PENDING),),
    Pending.BOTH: (Clause(Fact.PENDING),),
}


def named_kinds(effects: tuple[Effect, ...]) -> set[type[Effect]]:
    """What a rule's name is about: with other kinds of effect it may no longer be true."""
    return {type(effect) for effect in effects} - {Answer}
