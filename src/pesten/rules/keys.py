"""What each key of an effect or table option can hold. Rule files and the editor both go by this."""

from dataclasses import MISSING, dataclass, fields, replace
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from pesten.rules.head_start import HeadStart
from pesten.rules.selection import ANY_CARD, Cards
from pesten.rules.text import Text

HIGHEST_COUNT = 100


@dataclass(frozen=True)
class Key:
    """Annotates a field whose name and type do not say it all. It holds a choice, or a `free` value."""

    name: str = ""  # in a rule file, if not the field's own
    choices: tuple[Any, ...] = ()  # if fewer than the type has
    least: int = 1
    most: int = HIGHEST_COUNT  # of a number, or of a text's length
    none: str = ""  # the word for a number that is None
    later: bool = False  # than the first release, so an export leaves it out while it has its default
    # These follow from the field.
    free: type | None = None  # int, Cards, Text or HeadStart
    required: bool = False
    default: Any = None  # or if it is required, what the editor begins with
    by_players: bool = False


_KEYS: dict[type, dict[str, Key]] = {}


def keys_of(owner: type[Any]) -> dict[str, Key]:
    """By field, in the order of the declaration."""
    if owner not in _KEYS:
        hints = get_type_hints(owner, include_extras=True)
        _KEYS[owner] = {
            field.name: _key(field.name, hints[field.name], field.default)
            for field in fields(owner)
            if field.name not in ("condition", "name", "card_rules")
        }
    return _KEYS[owner]


def _key(name: str, hint: Any, default: Any) -> Key:
    key = Key()
    if get_origin(hint) is Annotated:
        hint, key = get_args(hint)
    if get_origin(hint) not in (None, UnionType):
        hint, key = get_args(hint)[0], replace(key, by_players=True)
    choices: list[Any] = []
    for member in get_args(hint) or [hint]:
        if member is NoneType:
            choices.append(None)
        elif member is bool:
            choices += [False, True]
        elif issubclass(member, Enum):
            choices += member
        elif member in (int, Cards, Text, HeadStart):
            key = replace(key, free=member)
        else:
            raise TypeError(f"a rule file has no way to write a {member}")
    key = replace(key, name=key.name or name, choices=key.choices or tuple(choices), default=default)
    if default is MISSING:
        starts = {int: key.least, Cards: ANY_CARD, Text: Text((("", ""),))}
        return replace(key, required=True, default=key.choices[0] if choices else starts[hint])
    return key
