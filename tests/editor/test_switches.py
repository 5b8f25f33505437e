from itertools import permutations

import pytest
from hypothesis import HealthCheck, given, settings

from pesten import export_rules, load_rules, parse_rules
from pesten.cards import CARDS
from pesten.editor.switches import SWITCHES, flipped, states
from pesten.language.badges import badges
from pesten.rulefile import EXTRAS, PRESETS
from tests.editor.drafts import checked, draft_from, saved
from tests.strategies import rule_sets


def draft_of(name):
    return draft_from(export_rules(load_rules(name)))


def standard_and(text):
    return parse_rules(f'extends = "standaard"\n{text}')


@pytest.mark.parametrize(
    ("name", "on", "partly"),
    [
        ("standaard", "", ""),
        ("extra", "10 king ace joker", "loses-turn"),
        (
            "populair",
            "stacking wild-jack no-special-out ace-reverses king-again seven-cards play-drawn draw-by-choice",
            "joker",
        ),
        ("dubbel", "wild-jack loses-turn ace-reverses seven-cards play-drawn draw-by-choice", "joker"),
        ("mau-mau", "stacking first-card-acts", "wild-jack"),
        ("crazy-eights", "play-drawn", "seven-cards"),
    ],
)
def test_the_switches_show_how_a_preset_plays(name, on, partly):
    expected = dict.fromkeys(on.split(), "on") | dict.fromkeys(partly.split(), "partly")
    assert states(load_rules(name)) == dict.fromkeys(SWITCHES, "off") | expected


@pytest.mark.parametrize(
    ("text", "switch", "state"),
    [
        ('[cards.plaatjes]\neffects = "reverse"', "king", "on"),
        ('[cards."red king"]\neffects = "reverse"', "king", "partly"),
        ('[cards."red king"]\neffects = "reverse"\n[cards."black king"]\neffects = "reverse"', "king", "on"),
        ('[cards.king]\nif = "last card"\neffects = "reverse"', "king", "partly"),
        ('[cards."same suit"]\nwild = true', "wild-jack", "partly"),
        ('[cards.joker]\neffects = ["draw 5", "skip"]', "joker", "off"),
        ('[cards.special]\neffects = "answer add"', "stacking", "on"),
        ('[cards.3]\neffects = ["draw 3", "answer add"]', "stacking", "partly"),
        ('[cards."2, 7, 8, jack"]\nnever = "last card"', "no-special-out", "on"),
    ],
)
def test_a_switch_reads_what_the_rules_mean_however_they_are_written(text, switch, state):
    assert states(standard_and(text))[switch] == state


def test_the_extras_give_the_same_rules_as_on_the_command_line_in_any_order():
    for pair in permutations(EXTRAS, 2):
        draft = checked(draft_of("standaard"), **dict.fromkeys(pair, True))["draft"]
        along = ["joker"] * ("challenge" in pair)
        assert saved(draft) == load_rules("+".join(["standaard", *pair, *along]))


@pytest.mark.parametrize("switch", SWITCHES)
def test_on_and_off_again_gives_the_standard_game_back(switch):
    name = "standaard+joker" if switch == "challenge" else "standaard"
    draft = checked(draft_of(name), **{switch: True})["draft"]
    assert saved(checked(draft, **{switch: False})["draft"]) == load_rules(name)


@pytest.mark.parametrize("name", PRESETS)
def test_every_switch_works_on_every_preset_and_leaves_nothing_to_warn_of(name):
    for switch, state in states(load_rules(name)).items():
        answer = checked(draft_of(name), ask=True, **{switch: state != "on"})
        assert answer["held"] == [], switch
        if name == "crazy-eights" and switch in ("stacking", "loses-turn"):  # it has no penalty cards
            assert answer["stuck"] == [switch]
        else:
            assert answer["review"]["switches"][switch] == ("off" if state == "on" else "on")
            assert [one["text"] for one in answer["review"]["remarks"] if one["rules"]] == [], switch


@pytest.mark.parametrize("switch", [key for key, one in SWITCHES.items() if one.card])
def test_no_switch_touches_a_task_or_a_name_of_the_familys_own(switch):
    ranks = ("2", "10", "jack", "king", "ace", "joker")
    text = "".join(f'[cards.{rank}]\nname = "Onze {rank}"\neffects = "say Zing {rank}"\n' for rank in ranks)
    draft = draft_from(f'extends = "standaard"\n{text}[cards.3]\neffects = "draw 3"')
    for on in (True, False):
        answer = checked(draft, ask=True, **{switch: on})
        assert answer["review"]["switches"][switch] == ("on" if on else "off")
        for rank in ranks:
            assert f'"Onze {rank}"' in answer["review"]["text"]
            assert f"Zing {rank}" in answer["review"]["text"]
        draft = answer["draft"]


def test_a_name_outlasts_switching_its_rule_off_and_on():
    draft = draft_from('extends = "standaard"\n[cards.king]\nname = "Opa"\neffects = "reverse"')
    off = checked(draft, ask=True, king=False)["draft"]
    assert saved(off).card_rules == load_rules("standaard").card_rules
    assert saved(checked(off, ask=True, king=True)["draft"]) == saved(draft)


def test_two_switches_about_one_card_can_both_be_on():
    both = checked(draft_of("populair"), king=True)
    assert [both["review"]["switches"][switch] for switch in ("king", "king-again")] == ["on", "on"]
    assert saved(checked(both["draft"], king=False)["draft"]) == load_rules("populair")


@pytest.mark.parametrize(
    ("text", "switch", "on", "loser"),
    [
        ('jokers = 2\n[cards.joker]\nname = "Nar"\neffects = "draw 7"', "joker", True, "Nar"),
        ('[cards.ace]\neffects = { reverse = true, if = "last card" }', "ace-reverses", True, "Ace"),
        ('[cards.3]\neffects = ["draw 3", "answer back"]', "stacking", True, "3"),
        ('[cards.jack]\nname = "Piet"\nnever = "top is 2"', "wild-jack", True, "Piet"),
        ('[cards.special]\nname = "Duur"\nnever = "last card"\nprice = 9', "no-special-out", False, "Duur"),
        ('hand_size = { "2" = 9, "3+" = 5 }', "seven-cards", True, "Cards for each player"),
    ],
)
def test_a_switch_that_would_take_something_of_the_familys_own_asks_first(text, switch, on, loser):
    draft = draft_from(f'extends = "standaard"\n{text}')
    asked = checked(draft, ask=True, **{switch: on})
    assert asked["held"] == [{"switch": switch, "on": on, "losses": [loser]}]
    assert asked["draft"] == draft
    assert checked(draft, **{switch: on})["review"]["switches"][switch] == ("on" if on else "off")


def test_a_joker_that_is_switched_on_joins_the_stacking():
    review = checked(draft_of("standaard"), stacking=True, joker=True)["review"]
    assert (review["switches"]["stacking"], review["switches"]["joker"]) == ("on", "on")


def test_switching_off_one_card_leaves_the_others_of_its_rule():
    draft = draft_from('extends = "standaard"\n[cards."queen, king"]\neffects = ["reverse", "skip"]')
    marks = {str(card): mark for card, mark in badges(saved(checked(draft, king=False)["draft"]), 4).items()}
    assert (marks["QH"], marks["KH"]) == ("⇄⊘", "⊘")


@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(rule_sets())
def test_switches_about_one_rank_work_on_any_rules_and_touch_no_other_card(rules):
    before = badges(rules, 4)
    for switch, rank in [("10", 10), ("king", 13), ("ace", 14), ("ace-reverses", 14), ("king-again", 13)]:
        for on in (True, False):
            changed = flipped(rules, switch, on)
            assert changed is not None, (switch, on)
            if not any(group.traits for rule in rules.card_rules for group in rule.cards.groups):
                after = badges(changed, 4)
                assert all(after[card] == before[card] for card in CARDS if card.rank != rank)


@settings(max_examples=15, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(rule_sets())
def test_any_flip_of_any_rules_gives_a_draft_that_can_be_sent_back(rules):
    draft = draft_from(export_rules(rules))
    for switch, state in states(rules).items():
        answer = checked(draft, **{switch: state != "on"})
        assert checked(answer["draft"])["review"] == answer["review"]
