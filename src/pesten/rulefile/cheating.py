"""A rule's `cheat`, read and written."""

from dataclasses import replace
from typing import Any

from pesten.rulefile.conditions import condition_text, read_condition, read_when
from pesten.rulefile.keys import key_text, read_key
from pesten.rulefile.spelling import fold
from pesten.rulefile.tree import Value
from pesten.rulefile.values import inline_table, refuse_unknown_keys
from pesten.rules.cheating import Cheat
from pesten.rules.keys import keys_of

_FIELDS = {fold(field): field for field in keys_of(Cheat)}


def read_cheat(value: Value, inherited: Cheat | None) -> Cheat | None:
    """A switch, a condition or a table. Each changes only what it names."""
    cheat = inherited or Cheat()
    if not isinstance(value.data, dict):
        when = read_when(value)
        return None if when is None else replace(cheat, condition=when or cheat.condition)
    refuse_unknown_keys(value.data, ["if", *_FIELDS])
    changes: dict[str, Any] = {}
    for name, entry in value.data.items():
        if name == "if":
            changes["condition"] = read_condition(entry)
        else:
            changes[_FIELDS[name]] = read_key(keys_of(Cheat)[_FIELDS[name]], entry)
    return replace(cheat, **changes)


def cheat_text(cheat: Cheat) -> str:
    keys = {field: key_text(key, getattr(cheat, field)) for field, key in keys_of(Cheat).items()}
    return inline_table({"if": condition_text(cheat.condition), **keys})
