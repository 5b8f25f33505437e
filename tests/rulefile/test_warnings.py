import pytest

from pesten.rulefile import PRESETS, find_warnings, parse_rules, preset
from tests.tabletop import house


@pytest.mark.parametrize("name", [*PRESETS, "standaard+10", "standaard+joker"])
def test_no_preset_gives_a_warning(name):
    assert find_warnings(preset(name)) == []


def test_a_file_without_special_cards_is_asked_whether_it_forgot_to_extend():
    (warning,) = find_warnings(parse_rules("hand_size = 7"))
    assert "extends" in warning.explain("en")


@pytest.mark.parametrize(
    ("text", "reason", "mentions"),
    [
        ("packs = 1", "too-few-cards", "7, 8, 9, 10"),
        ("[cards.any]\nnever = [last card, 2 players]", "no-way-out", ": 2"),
        ("first_card = none\n[cards.any]\nnever = [no top card, 3 players]", "no-way-in", ": 3"),
        ("knock = nee\nfalse_knock_penalty = 2", "no-knocking", "false_knock_penalty"),
        ("[cards.jack]\npoints = 20", "points-unused", "score"),
        ("score_limit = 500", "limit-in-rounds", "500"),
        ("[cards.7]\neffects = []", "does-nothing", "[cards.7]"),
        ("[cards.joker]\neffects = draw 5", "not-in-pack", "jokers"),
        ("[cards.3]\nwild = top is joker", "never-holds", "[cards.3]"),
        ("[cards.3]\nwild = pending", "never-holds", "[cards.3]"),
        ("[cards.3]\neffects = { skip = 1, if = [2 players, 3 players] }", "never-holds", "[cards.3]"),
        ("[cards.3]\nnever = true", "never-playable", "[cards.3]"),
        ("[cards.any]\neffects = { again = 1, cards = same rank }", "limit-renewed", "not extra card"),
        ("[cards.7]\neffects = { again = 2, cards = 7 }", "limit-renewed", "stop at 2"),
        ("[cards.3]\neffects = give all", "gives-all", "swap"),
        ("[cards.3]\neffects = { demand = red, who = next }", "nothing-to-choose", "who"),
        ("[cards.3]\neffects = demand joker", "asks-for-nothing", "demand"),
        ("[cards.3]\neffects = { answer = pass, on = 9 }", "nothing-to-answer", "[cards.3]"),
        ("[cards.3]\neffects = answer add", "nothing-to-add", "answer pass"),
        ("[cards.2]\neffects = [skip, reveal, draw 2, answer add]", "skip-before-draw", "[cards.2]"),
        (
            "[cards.2]\neffects = [skip, draw 2, { answer = add, to = both }]",
            "skip-before-draw",
            "draw first",
        ),
        ("[cards.spades 2]\neffects = draw 4", "draws-twice", "♠2"),
        ("[cards.red 8]\neffects = skip 2", "skips-twice", "except"),
        ("with = king\n[cards.hearts]\neffects = reverse", "reverses-twice", "♥K"),
    ],
)
def test_what_is_probably_not_meant_gets_one_warning(text, reason, mentions):
    (warning,) = find_warnings(house(text))
    assert warning.reason == f"rulefile.warning.{reason}"
    assert mentions in warning.explain("en")
    assert warning.explain("nl") != warning.explain("en")


@pytest.mark.parametrize(
    "text",
    [
        "[cards.2]\neffects = [skip, reveal, draw 2]",
        "[cards.2]\neffects = [skip, draw 2, answer add]",
        "[cards.hearts]\neffects = { draw = 1, who = self }",
        "[cards.same rank]\nnever = true",
        "[cards.7]\neffects = { again = 1, cards = 7 }",
        "[cards.7]\neffects = again 2",
        "score_limit = 3",
    ],
)
def test_what_only_looks_like_a_mistake_gets_none(text):
    assert find_warnings(house(text)) == []
