import pytest

from pesten import parse_rules
from pesten.language.catalogue import Words
from pesten.rulefile import find_warnings
from pesten.rulefile.endless import endless_warning, find_endless
from tests.known_rules import ENDLESS, presets_with_extras, recipes
from tests.tabletop import house

HARMLESS = '[cards.queen]\neffects = ["reverse"]\n[cards.9]\neffects = ["say Hoi"]\n'


@pytest.mark.slow
def test_no_preset_is_warned_of_with_any_extras():
    assert [name for name, rules in presets_with_extras().items() if find_endless(rules)] == []


def test_no_recipe_is_warned_of():
    assert [rules for rules in recipes() if find_endless(rules)] == []


@pytest.mark.parametrize(
    "culprit",
    [
        'cards = "any"\neffects = [{ draw = 1, who = "self" }]',
        'cards = "any"\nif = "last card"\neffects = [{ draw = 2, who = "self" }]',
        'cards = "any"\neffects = [{ draw = 2, who = "others" }]',
    ],
)
def test_the_rule_to_blame_is_found_by_playing(culprit):
    rules = house(
        f'last_card_acts = true\n{HARMLESS}[cards.x]\nname = "Eigen"\n{culprit}\n[cards.king]\nwild = true'
    )
    assert not any("way-out" in warning.reason for warning in find_warnings(rules))
    assert rules.card_rules[find_endless(rules).rule].key == "x"
    assert "the rule ‘Eigen’" in endless_warning(Words("en"), rules)


def test_an_option_can_be_to_blame():
    found = find_endless(house('draw_count = 20\npacks = 4\n[cards.x]\ncards = "same rank"\nnever = true'))
    assert (found.rule, found.option) == (None, "draw_count")


def test_the_warning_is_plain_dutch():
    assert endless_warning(Words("nl"), parse_rules(ENDLESS)) == (
        "Met deze regels komt er geen einde aan een ronde: vier computerspelers speelden maar door, "
        "en niemand ging uit. Het komt waarschijnlijk door de regel voor ‘Elke kaart’."
    )
