"""What a switch would take away of a family's own making, so that the editor can ask first."""

from functools import cache

from pesten.editor.built_in import has_own_name
from pesten.editor.draft import parts_of
from pesten.editor.switches import SWITCHES
from pesten.language.catalogue import Words
from pesten.language.sheet import rule_label
from pesten.rulefile import PRESETS, preset
from pesten.rules.keys import keys_of
from pesten.rules.ruleset import ByPlayers, CardRule, Rules


def losses(words: Words, before: Rules, after: Rules, base: str | None) -> list[str]:
    """The names of the rules and options that lose something. `base` is the preset that they began as."""
    start = preset(base if base in PRESETS else "standaard")
    changed = [rule for rule in after.card_rules if rule not in before.card_rules]
    no_loss = _of_switches().union(*map(_pieces, [*start.card_rules, *changed]))
    found = [
        rule_label(words, rule)
        for rule in before.card_rules
        if rule not in after.card_rules and _pieces(rule) - no_loss
    ]
    for name in keys_of(Rules):
        # A single value gives way just as the switch says. One for each number of players is more than that.
        value = getattr(before, name)
        varies = isinstance(value, ByPlayers) and len(set(value.values)) > 1
        if varies and value not in (getattr(after, name), getattr(start, name)):
            found.append(words(f"editor.option.{name}.label"))
    return list(dict.fromkeys(found))


def _pieces(rule: CardRule) -> set[object]:
    return {*parts_of(rule), *rule.condition, *[rule.name] * has_own_name(rule)}


@cache
def _of_switches() -> frozenset[object]:
    """All that switching on can bring back."""
    switched = [switch.on(preset("standaard")) for switch in SWITCHES.values()]
    return frozenset(piece for rules in switched for rule in rules.card_rules for piece in _pieces(rule))
