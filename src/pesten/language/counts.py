"""Conditions that count something, in words."""

from dataclasses import replace

from pesten.language.amounts import number, so_many_players
from pesten.language.catalogue import Words
from pesten.language.selection import ALIKE, Reference, a_card, bare_card
from pesten.rules.conditions import Asked, Count, Counted
from pesten.rules.ruleset import MAX_PLAYERS, PLAYER_COUNTS
from pesten.rules.selection import ANY_CARD


def count_clause(words: Words, count: Count, negated: bool) -> str:
    if count.what is Counted.PLAYERS_LEFT:
        left = [n for n in PLAYER_COUNTS if (count.least <= n <= (count.most or MAX_PLAYERS)) != negated]
        return words("conditions.count.players left", players=so_many_players(words, left))
    if negated and count.most is None and count.least:
        count, negated = replace(count, least=0, most=count.least - 1), False
    elif negated and count.most is not None and not count.least:
        count, negated = replace(count, least=count.most + 1, most=None), False
    with_this = count.what is Counted.HAND and count.cards == ANY_CARD
    key = "whole hand" if with_this else count.what.value
    return words(f"conditions.count.{key}", cards=_cards(words, count, negated))


def _cards(words: Words, count: Count, negated: bool) -> str:
    least, most, cards = count.least, count.most, count.cards
    shape = "none" if most == 0 else "some" if (least, most) == (1, None) else _shape(least, most)
    amount = words(f"conditions.amount.{shape}", least=number(words, least), most=number(words, most or 0))
    amount = words("conditions.amount.not", amount=amount) if negated else amount
    other = "besides" if count.what is Counted.OTHER_CARDS else "any"
    if isinstance(cards, Asked) or cards == ANY_CARD or cards in ALIKE:
        kind = cards.value if isinstance(cards, Asked) else ALIKE[cards].value if cards in ALIKE else "any"
        last = least if most is None else most or 1
        noun = words(f"conditions.noun.{kind}", count=last)
        key = "another" if (shape, other) == ("some", "besides") else f"counted.{other}"
        return words(f"conditions.{key}", amount=amount, noun=noun)
    reference: Reference = "previous" if count.what is Counted.IN_A_ROW else "this"
    key = shape if shape in ("none", "some") else "many"
    card, bare = a_card(words, cards, reference), bare_card(words, cards, reference)
    return words(f"conditions.named.{other}.{key}", amount=amount, card=card, noun=bare)


def _shape(least: int, most: int | None) -> str:
    return "at-least" if most is None else "exactly" if least == most else "between" if least else "at-most"
