"""Rule sets that the engine can play, but that would slow down everyone else on a server."""

from collections import Counter

from pesten.cards import Card, cards_in
from pesten.rulefile import export_rules, parse_rules
from pesten.rules.reach import Reaches, played_cards
from pesten.rules.ruleset import Rules
from pesten.table.refusal import Refusal

MOST_EFFECTS_A_CARD = 128


def accepted_text(text: str) -> str:
    """A rule file written out in full, if a table takes it."""
    rules = parse_rules(text)
    _check_effects_a_card(rules)
    return export_rules(rules)


def _check_effects_a_card(rules: Rules) -> None:
    """Each effect can tell every seat something, so one move's work grows with the effects of its card."""
    reaches = Reaches(rules)
    effects: Counter[Card] = Counter()
    for rule in rules.card_rules:
        effects.update(dict.fromkeys(cards_in(played_cards(reaches.of_rule(rule).pairs)), len(rule.effects)))
    for card, count in effects.most_common(1):
        if count > MOST_EFFECTS_A_CARD:
            raise Refusal("table.too-heavy", card=card, count=count, most=MOST_EFFECTS_A_CARD)
