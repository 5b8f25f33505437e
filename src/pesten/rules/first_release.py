"""Rules in the vocabulary of the first release, which is all that its clients can read."""

from dataclasses import fields, is_dataclass, replace
from enum import Enum

from pesten.rules.conditions import Clause
from pesten.rules.effects import Amount, BaseEffect, Who
from pesten.rules.keys import keys_of
from pesten.rules.reach import as_at_the_deal
from pesten.rules.ruleset import Blocked, CardRule, Rules
from pesten.rules.selection import Trait

_LATER: set[Enum] = {*Amount, Who.PARTNER, Who.OPPONENTS, Trait.SAME_CARD}


def in_first_words(rules: Rules) -> Rules | None:
    """None if they cannot be said so.

    Two corrections to the presets are left out, since a client can follow a round without them: who wins
    one that is blocked, and counting the players who are left in place of those who began.
    """
    card_rules = tuple(rule.with_conditions(as_at_the_deal) for rule in rules.card_rules)
    said = replace(rules, blocked=Blocked.NO_WINNER, card_rules=card_rules)
    return None if _is_later(said) else said


def _is_later(part: object) -> bool:
    if isinstance(part, Enum):
        return part in _LATER
    if isinstance(part, tuple | frozenset):
        return any(map(_is_later, part))
    if isinstance(part, Clause) and part.is_live:
        return True
    if isinstance(part, CardRule) and (part.throw_in is not None or part.cheat is not None):
        return True
    if isinstance(part, Rules | BaseEffect):
        keys = keys_of(type(part)).items()
        if any(key.later and getattr(part, name) != key.default for name, key in keys):
            return True
    return is_dataclass(part) and any(_is_later(getattr(part, field.name)) for field in fields(part))
