"""Rules as a complete rule file."""

import re

from pesten.rulefile.card_rules import identify
from pesten.rulefile.cheating import cheat_text
from pesten.rulefile.conditions import condition_text
from pesten.rulefile.effects import effect_text
from pesten.rulefile.limits import FORMAT
from pesten.rulefile.options import SECTIONS, option_text
from pesten.rulefile.selections import cards_text
from pesten.rulefile.values import own_words_text, quoted
from pesten.rules.keys import keys_of
from pesten.rules.ruleset import CardRule, Rules

_WIDTH = 88
_BARE_KEY = re.compile(r"[A-Za-z0-9-]+")


def export_rules(rules: Rules) -> str:
    """Plain TOML that extends nothing, so no later preset can change it."""
    head = [f"format = {FORMAT}"]
    if rules.name is not None:
        head.append(f"name = {own_words_text(rules.name)}")
    unsaid = [
        name for name, key in keys_of(Rules).items() if key.later and getattr(rules, name) == key.default
    ]
    options = [
        [f"{name} = {option_text(name, getattr(rules, name))}" for name in part if name not in unsaid]
        for part in SECTIONS
    ]
    paragraphs = [head, *options, *map(_rule_lines, rules.card_rules)]
    return "\n\n".join("\n".join(lines) for lines in paragraphs) + "\n"


def _rule_lines(rule: CardRule) -> list[str]:
    lines = [f"[cards.{rule.key if _BARE_KEY.fullmatch(rule.key) else quoted(rule.key)}]"]
    if rule.name is not None:
        lines.append(f"name = {own_words_text(rule.name)}")
    if identify(rule.key)[1] != rule.cards:
        lines.append(f"cards = {quoted(cards_text(rule.cards))}")
    if rule.condition:
        lines.append(f"if = {condition_text(rule.condition)}")
    for field, when in (("wild", rule.wild), ("never", rule.never), ("throw_in", rule.throw_in)):
        if when is not None:
            lines.append(f"{field} = {condition_text(when) if when else 'true'}")
    if rule.price:
        lines.append(f"price = {rule.price}")
    if rule.cheat is not None:
        lines.append(f"cheat = {cheat_text(rule.cheat)}")
    if rule.effects:
        effects = [effect_text(effect) for effect in rule.effects]
        line = f"effects = [{', '.join(effects)}]"
        lines += [line] if len(line) <= _WIDTH else ["effects = [", *(f"  {one}," for one in effects), "]"]
    if rule.points is not None:
        lines.append(f"points = {rule.points}")
    if rule.multiplier != 1:
        lines.append(f"multiplier = {rule.multiplier}")
    return lines
