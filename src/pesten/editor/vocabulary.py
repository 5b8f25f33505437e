"""What each effect and table option can be set to, worked out from the types in `pesten.rules`."""

from dataclasses import MISSING, dataclass, fields
from enum import Enum
from types import NoneType, UnionType
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from pesten.cards import RANKS
from pesten.rulefile import limits
from pesten.rulefile.effects import EFFECT_WORDS
from pesten.rulefile.options import OPTIONS
from pesten.rules.conditions import Clause, Condition, Fact
from pesten.rules.effects import Who
from pesten.rules.ruleset import ByPlayers, Rules
from pesten.rules.selection import Cards
from pesten.rules.text import Text


# A rule holds these four in fields of its own. In the editor they are sentences, as its effects are.
@dataclass(frozen=True)
class Wild:
    condition: Condition = ()


@dataclass(frozen=True)
class Never:
    price: int | None = None
    condition: Condition = (Clause(Fact.LAST_CARD),)


@dataclass(frozen=True)
class Points:
    points: int = 20


@dataclass(frozen=True)
class Multiplier:
    multiplier: int = 2


class Slot(NamedTuple):
    """Holds one of `choices`, or else any value of type `free`: a number, cards or a text."""

    choices: tuple[Any, ...]
    free: type | None
    default: Any
    least: int = 1
    most: int = limits.HIGHEST_COUNT
    by_players: bool = False


class Kind(NamedTuple):
    """One kind of sentence in a card rule."""

    type: Any
    slots: dict[str, Slot]
    conditional: bool


_ONE_PLAYER = {"choices": tuple(who for who in Who if not who.several)}
# Where a rule file allows other values than the type says, or a better start than the first choice exists.
_NARROWED: dict[str, dict[str, Any]] = {
    "give turn.who": _ONE_PLAYER,
    "demand.who": _ONE_PLAYER,
    "swap.who": _ONE_PLAYER,
    "pass.to": {"choices": (Who.LEFT, Who.RIGHT, Who.NEXT, Who.PREVIOUS)},
    "say.text": {"most": limits.LONGEST_SAYING},
    "points.points": {"least": 0, "most": limits.MOST_POINTS},
    "multiplier.multiplier": {"least": 2},
    "table.packs": {"most": limits.MOST_PACKS},
    "table.jokers": {"least": 0, "most": limits.MOST_JOKERS},
    "table.lowest_rank": {"choices": tuple(RANKS)},
    "table.knock_penalty": {"least": 0},
    "table.false_knock_penalty": {"least": 0},
    "table.score_limit": {"most": limits.HIGHEST_SCORE_LIMIT},
}


def _slots(word: str, owner: Any, names: list[str]) -> dict[str, Slot]:
    hints = get_type_hints(owner)
    defaults = {field.name: field.default for field in fields(owner)}
    return {name: _slot(hints[name], defaults[name], _NARROWED.get(f"{word}.{name}", {})) for name in names}


def _slot(hint: Any, default: Any, narrowed: dict[str, Any]) -> Slot:
    if get_origin(hint) is ByPlayers:
        return _slot(get_args(hint)[0], default, narrowed | {"by_players": True})
    choices: list[Any] = []
    free = None
    for member in get_args(hint) if isinstance(hint, UnionType) else [hint]:
        if member is NoneType:
            choices.append(None)
        elif member is bool:
            choices += [False, True]
        elif issubclass(member, Enum):
            choices += list(member)
        else:
            assert member in (int, Cards, Text), f"the editor has no control for {member}"
            free = member
    if default is MISSING:
        default = choices[0] if choices else Text((("", ""),))
    return Slot(tuple(choices), free, default)._replace(**narrowed)


def _kind(word: str, owner: Any) -> Kind:
    names = [field.name for field in fields(owner)]
    slots = _slots(word, owner, [name for name in names if name != "condition"])
    return Kind(owner, slots, "condition" in names)


WORDS: dict[Any, str] = {
    **EFFECT_WORDS,
    Wild: "wild",
    Never: "never",
    Points: "points",
    Multiplier: "multiplier",
}
KINDS = {word: _kind(word, owner) for owner, word in WORDS.items()}
TABLE = _slots("table", Rules, list(OPTIONS.values()))
