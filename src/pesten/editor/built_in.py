"""What comes with the game, to tell it from what a family made."""

from functools import cache

from pesten.rulefile import PRESETS, preset
from pesten.rules.ruleset import CardRule
from pesten.rules.text import Text


@cache
def built_in_rules() -> tuple[CardRule, ...]:
    return tuple(
        dict.fromkeys(rule for name in (*PRESETS, "dubbel+challenge") for rule in preset(name).card_rules)
    )


@cache
def rhymes() -> tuple[Text, ...]:
    return tuple(dict.fromkeys(rule.name for rule in built_in_rules() if rule.name))


def has_own_name(rule: CardRule) -> bool:
    return rule.name is not None and rule.name not in rhymes()
