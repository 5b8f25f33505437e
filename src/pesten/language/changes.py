"""What proposed rules would change, in a few short lines."""

from pesten.language.badges import badge
from pesten.language.catalogue import Words, sentence
from pesten.language.conditions import condition_text
from pesten.language.differences import differences
from pesten.language.effects import RuleWording
from pesten.language.scope import Scope
from pesten.language.selection import cards_heading, selection_of
from pesten.language.sheet import Line, examples, other_options
from pesten.rules.ruleset import CardRule, Rules


def changes(words: Words, proposed: Rules, in_force: Rules) -> list[Line]:
    new, old = Scope(proposed), Scope(in_force)
    changed, dropped = differences(new, old)
    lines = [
        Line(
            sentence(_gist(words, new, rule)) + ".",
            cards_heading(words, rule.cards),
            rule.name.in_language(words.lang) if rule.name else "",
            badge([rule]),
            examples(new.bits(rule.cards)),
        )
        for rule in changed
    ]
    for rule, cards in dropped:
        text = words("table.change.dropped", text=_gist(words, old, rule))
        lines.append(
            Line(text, cards_heading(words, selection_of(cards, new.in_play)), examples=examples(cards))
        )
    return lines + [Line(text) for text in other_options(words, new, old)] or [
        Line(words("table.change.none"))
    ]


def _gist(words: Words, scope: Scope, rule: CardRule) -> str:
    text = "; ".join(gist for gist, _ in RuleWording(words, scope, rule, brief=True).statements())
    return f"{condition_text(words, rule.condition, played=True)}: {text}" if rule.condition else text
