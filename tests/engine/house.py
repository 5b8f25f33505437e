"""A table with house rules on top of the standard game, and a stock that lasts."""

from dataclasses import replace

import pesten
from tests.tabletop import house, position

STOCK = "3C 5C QS 9D 2D AS KS 10S 4S 6S 3S 5S"
STACKING = '[cards.2]\neffects = ["draw 2", "answer add"]\n'


def table(text, *hands, top="6H", stock=STOCK):
    return position(top, list(hands), stock, house(text))


def with_packs(rules, *hands, top="6H", stock=STOCK, under=""):
    """Four packs, so that a card may be in several hands."""
    rules = pesten.load_rules(rules) if isinstance(rules, str) else rules
    return position(top, list(hands), stock, replace(rules, packs=house("packs = 4").packs), under=under)


def counts(game):
    return game.view(None).counts
