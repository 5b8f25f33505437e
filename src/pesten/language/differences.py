"""Which card rules make one rule set play differently from another. Keys, names and spelling do not count."""

from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from pesten.cards import Card, cards_in
from pesten.language.scope import Scope
from pesten.rules.conditions import Condition
from pesten.rules.effects import Answer, Effect
from pesten.rules.reach import Reach, on_any_top
from pesten.rules.ruleset import CardRule
from pesten.rules.selection import Cards

# One thing that a card does, and where it does so.
_Deed = tuple[Hashable, Reach]


class Differences(NamedTuple):
    changed: list[CardRule]  # of the rules compared
    dropped: list[tuple[CardRule, int]]  # of the standard, each with the cards that lost it


def differences(scope: Scope, standard: Scope) -> Differences:
    ours, theirs = _deeds(scope), _deeds(standard)
    changed: set[int] = set()
    dropped: dict[int, int] = {}
    for card in cards_in(scope.in_play):
        here, there = ours.get(card, {}), theirs.get(card, {})
        new, old = ([deed for deeds in side.values() for deed in deeds] for side in (here, there))
        changed.update(index for index, deeds in here.items() if not set(deeds) <= set(old))
        if [deed for deed in new if deed in old] == old:
            continue
        # Something went, or changed places. The rules that now say what this card does show that best.
        instead = [index for index in here if _gives_a_role(scope, index)]
        changed.update(instead)
        for index, deeds in there.items():
            if not instead and not set(deeds) <= set(new):
                dropped[index] = dropped.get(index, 0) | card.bit
    return Differences(
        [scope.card_rules[index] for index in sorted(changed)],
        [(standard.card_rules[index], cards) for index, cards in sorted(dropped.items())],
    )


def _gives_a_role(scope: Scope, index: int) -> bool:
    rule, cards = scope.covered[index]
    return bool(rule.effects or rule.wild is not None) and not cards & ~scope.reaches.special


def _deeds(scope: Scope) -> dict[Card, dict[int, list[_Deed]]]:
    """For each card, what each rule that covers it makes it do."""
    found: dict[Card, dict[int, list[_Deed]]] = {}
    for index, (rule, cards) in enumerate(scope.covered):
        parts: list[tuple[Hashable, Condition | None]] = [("wild", rule.wild), (rule.price, rule.never)]
        parts += [
            ("throw in", rule.throw_in),
            (rule.cheat and replace(rule.cheat, condition=()), rule.cheat.condition if rule.cheat else None),
        ]
        parts += [(_meaning(scope, effect), effect.condition) for effect in rule.effects]
        where = scope.reaches.of_rule(rule)
        deeds = [
            ((what, frozenset(scope.reaches.live(rule.condition, when))), scope.reaches.narrow(where, when))
            for what, when in parts
            if when is not None
        ]
        for card in cards_in(cards):
            own = Reach(on_any_top(card.bit))
            found.setdefault(card, {})[index] = [(what, at & own) for what, at in deeds if at & own]
    return found


def _meaning(scope: Scope, effect: Effect) -> tuple[object, ...]:
    pairs = scope.reaches.on_top if isinstance(effect, Answer) else scope.reaches.played
    values = [value for field, value in vars(effect).items() if field != "condition"]
    return type(effect), *[pairs(value) if isinstance(value, Cards) else value for value in values]
