"""What each card counts for when it is left in a hand."""

from pesten.cards import CARDS, Card, Rank, cards_in
from pesten.rules.reach import Reaches, played_cards
from pesten.rules.ruleset import CardRule, Rules

_UNNUMBERED = {Rank.JACK: 10, Rank.QUEEN: 10, Rank.KING: 10, Rank.ACE: 11, Rank.JOKER: 50}


def point_rules(rules: Rules, reaches: Reaches) -> list[tuple[CardRule, int]]:
    """The rules that set points, each with its cards, from the widest to the narrowest."""
    found = [
        (rule, played_cards(reaches.played(rule.cards)))
        for rule in rules.card_rules
        if rule.points is not None
    ]
    return sorted(found, key=lambda entry: -entry[1].bit_count())


def card_points(rules: Rules) -> dict[Card, int]:
    """The narrowest rule decides, so that "jack" goes before "special"."""
    points = {card: _UNNUMBERED.get(card.rank, int(card.rank)) for card in CARDS}
    for rule, cards in point_rules(rules, Reaches(rules)):
        points.update(dict.fromkeys(cards_in(cards), rule.points or 0))
    return points


def multiplier(rules: Rules, last_card: Card) -> int:
    reaches = Reaches(rules)
    covering = [rule for rule in rules.card_rules if played_cards(reaches.played(rule.cards)) & last_card.bit]
    return max([rule.multiplier for rule in covering], default=1)
