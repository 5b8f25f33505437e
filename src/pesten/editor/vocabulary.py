"""The kinds of sentence in a card rule. Besides its effects, these are fields of the rule itself."""

from dataclasses import dataclass
from typing import Annotated, Any

from pesten.language import badges
from pesten.rules.cheating import Cheat
from pesten.rules.conditions import Clause, Condition, Fact
from pesten.rules.effects import EFFECTS
from pesten.rules.keys import Key
from pesten.rules.ruleset import MOST_POINTS


@dataclass(frozen=True)
class Wild:
    word, sign = "wild", badges.WILD
    condition: Condition = ()


@dataclass(frozen=True)
class Never:
    word, sign = "never", badges.RESTRICTED
    price: int | None = None
    condition: Condition = (Clause(Fact.LAST_CARD),)


@dataclass(frozen=True)
class ThrowIn:
    word, sign = "throw in", "↯"
    condition: Condition = ()


@dataclass(frozen=True)
class Cheating(Cheat):
    word, sign = "cheat", "¿"


@dataclass(frozen=True)
class Points:
    word, sign = "points", "="
    points: Annotated[int, Key(least=0, most=MOST_POINTS)] = 20


@dataclass(frozen=True)
class Multiplier:
    word, sign = "multiplier", "×"
    multiplier: Annotated[int, Key(least=2)] = 2


_OF_THE_RULE = (Wild, Never, ThrowIn, Cheating, Points, Multiplier)
KINDS: dict[str, type[Any]] = {**EFFECTS, **{kind.word: kind for kind in _OF_THE_RULE}}
