"""Why a card costs its player cards."""

from pesten.cards import Card
from pesten.language.cards import card_label
from pesten.language.catalogue import Words
from pesten.language.conditions import condition_text
from pesten.rules.ruleset import CardRule


def price_text(words: Words, rule: CardRule, card: Card) -> str:
    condition = rule.condition + (rule.never or ())
    return words(
        "prices.if" if condition else "prices.always",
        card=card_label(words, card),
        count=rule.price,
        condition=condition_text(words, condition) if condition else "",
    )
