"""Looks at, and changes, what some cards do, however a rule set happens to be divided into rules."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from pesten.cards import ALL_BITS, RANK_BITS, Rank
from pesten.editor.built_in import built_in_rules, has_own_name
from pesten.rules.effects import Effect, named_kinds
from pesten.rules.reach import ALL_PAIRS, Reaches, played_cards
from pesten.rules.ruleset import CardRule, Rules
from pesten.rules.selection import Cards, Group
from pesten.rules.text import Text

Change = Callable[[CardRule], CardRule]


class Cover:
    """Which cards each rule is about: on some top card at least, and whatever the top card is."""

    def __init__(self, rules: Rules) -> None:
        reaches = Reaches(rules)
        self.rules = rules
        self.special = reaches.special
        self._pairs = [reaches.played(rule.cards) for rule in rules.card_rules]
        self.each = [played_cards(pairs) for pairs in self._pairs]

    def sometimes(self, test: Callable[[CardRule], bool]) -> int:
        found = 0
        for rule, cards in zip(self.rules.card_rules, self.each, strict=True):
            found |= cards if test(rule) else 0
        return found

    def always(self, test: Callable[[CardRule], bool]) -> int:
        found = 0
        for rule, pairs in zip(self.rules.card_rules, self._pairs, strict=True):
            found |= pairs if test(rule) else 0
        return ALL_BITS & ~played_cards(ALL_PAIRS & ~found)


def of_rank(rank: Rank) -> Cards:
    return Cards((Group(frozenset({rank})),))


def does_something(rule: CardRule) -> bool:
    return replace(rule, name=None, condition=()) != CardRule(rule.key, rule.cards)


def keeping(rule: CardRule, wanted: Callable[[Effect], bool]) -> CardRule:
    return replace(rule, effects=tuple(filter(wanted, rule.effects)))


def everywhere(rules: Rules, change: Change) -> Rules:
    changed: list[CardRule] = []
    for rule in rules.card_rules:
        new = change(rule)
        changed += [rule] if new == rule else _what_is_left(new)
    return replace(rules, card_rules=tuple(changed))


def on_rank(rules: Rules, rank: Rank, change: Change) -> Rules:
    """Changes one rank and no other, so a rule about more cards is split in two."""
    changed: list[CardRule] = []
    for rule, cards in zip(rules.card_rules, Cover(rules).each, strict=True):
        new = change(rule) if cards & RANK_BITS[rank] else rule
        if new == rule:
            changed.append(rule)
            continue
        if cards & ~RANK_BITS[rank]:
            changed.append(replace(rule, key="", cards=_without(rule.cards, rank)))
            new = replace(new, key="", cards=Cards(tuple(_within(rule.cards, rank)), rule.cards.exceptions))
            if not does_something(new):
                continue  # its name stays with the other cards
        if named_kinds(new.effects) != named_kinds(rule.effects) and not has_own_name(rule):
            new = replace(new, name=_rhyme_for(new))
        changed += _what_is_left(new)
    return replace(rules, card_rules=tuple(changed))


def own_rule(rules: Rules, rank: Rank) -> CardRule | None:
    """The rule about all of this rank and nothing else, if there is one."""
    return next((one for one in rules.card_rules if one.cards == of_rank(rank) and not one.condition), None)


def swapped(rules: Rules, old: CardRule | None, new: CardRule, before: int | None = None) -> Rules:
    """With `new` in the place of `old`, or else before that position, or else at the end."""
    card_rules = [new if rule is old else rule for rule in rules.card_rules]
    if old is None:
        card_rules.insert(len(card_rules) if before is None else before, new)
    return replace(rules, card_rules=tuple(card_rules))


def _what_is_left(rule: CardRule) -> list[CardRule]:
    """An empty rule goes. With a family's name it stays in the draft, which without a key is not the file."""
    if does_something(rule):
        return [rule]
    return [replace(rule, key="")] if has_own_name(rule) else []


def _rhyme_for(rule: CardRule) -> Text | None:
    """One that is still true."""
    alike = (one for one in built_in_rules() if one.cards == rule.cards and one.effects == rule.effects)
    return next((one.name for one in alike), None)


def _without(cards: Cards, rank: Rank) -> Cards:
    if not all(group.ranks for group in cards.groups):
        return Cards(cards.groups, cards.exceptions + of_rank(rank).groups)
    groups = [replace(group, ranks=group.ranks - {rank}) for group in cards.groups if group.ranks != {rank}]
    return Cards(tuple(groups), cards.exceptions)


def _within(cards: Cards, rank: Rank) -> Iterator[Group]:
    for group in cards.groups:
        if (rank in group.ranks or not group.ranks) and not (group.suits and rank is Rank.JOKER):
            yield replace(group, ranks=frozenset({rank}))
