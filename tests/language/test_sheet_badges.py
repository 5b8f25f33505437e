import unicodedata

import pytest

import pesten
from pesten.cards import Card
from pesten.language.badges import RESTRICTED, WILD, badges, card_help
from pesten.language.catalogue import Words
from pesten.rules.effects import EFFECTS
from tests.tabletop import house


def marks(rules, cards, players=4):
    found = badges(rules, players)
    return [found[Card.parse(card)] for card in cards.split()]


def help_for(rules, card, players=4, lang="en"):
    return card_help(Words(lang), rules, players, Card.parse(card))


def test_the_signs_all_differ_and_are_one_cell_wide_everywhere():
    signs = [*(kind.sign for kind in EFFECTS.values()), WILD, RESTRICTED]
    assert len(set(signs)) == len(signs)
    assert {unicodedata.east_asian_width(sign) for sign in signs} <= {"N", "Na"}


def test_each_special_card_has_its_mark():
    expected = ["+2", "↻", "⊘", "?", "⇉", "⇄", "+1", "+5⊘", ""]
    assert marks(pesten.load_rules("extra"), "2H 7H 8H JH 10H KH AH JOKER 9H") == expected


def test_a_mark_follows_the_rule_and_not_the_rank():
    rules = house('without = ["2"]\n[cards."harten 5"]\neffects = ["draw 10", "reverse"]')
    assert marks(rules, "2H 5H 5S") == ["", "+10", ""]


def test_the_draws_of_rules_that_overlap_add_up():
    assert marks(house('[cards."red 2"]\neffects = ["draw 1"]'), "2H 2S") == ["+3", "+2"]


@pytest.mark.parametrize(
    ("players", "mark", "text"), [(2, "↻", "You get another turn"), (3, "⇄", "Play changes direction")]
)
def test_mark_and_help_are_for_this_number_of_players(players, mark, text):
    rules = house(
        "[cards.ace]\n"
        'effects = [{ reverse = true, if = "3+ players" }, { give_turn = "self", if = "2 players" }]'
    )
    assert marks(rules, "AS", players) == [mark]
    assert help_for(rules, "AS", players) == text


def test_help_gives_the_rhyme_and_the_effect():
    standard = pesten.load_rules("standaard")
    assert help_for(standard, "2H", lang="nl") == "Twee zit niet mee: de volgende speler pakt twee kaarten"
    assert help_for(standard, "9H") == ""


def test_a_joker_without_a_rule_is_wild():
    rules = house("jokers = 2")
    assert marks(rules, "JOKER") == ["*"]
    assert help_for(rules, "JOKER") == "This card may go on anything"


def test_help_says_when_a_rule_depends_on_the_top_card():
    rules = house('[cards."same rank"]\neffects = ["skip"]')
    assert help_for(rules, "9H") == (
        "Played as a card that has the same rank as the top card: the next player misses a turn"
    )


def test_help_leaves_out_a_general_ban_when_the_card_does_something():
    assert help_for(pesten.load_rules("populair"), "8H") == "Eight means wait: the next player misses a turn"
