import tomllib

import pytest
from hypothesis import HealthCheck, given, settings

from pesten import RulesError
from pesten.rulefile import PRESETS, export_rules, parse_rules, preset, restore_rules
from tests.strategies import rule_sets
from tests.tabletop import house


def assert_survives_export(rules):
    text = export_rules(rules)
    assert "extends" not in tomllib.loads(text)
    assert parse_rules(text) == rules


@pytest.mark.parametrize("name", [*PRESETS, "populair+10"])
def test_a_preset_survives_export(name):
    assert_survives_export(preset(name))


@settings(max_examples=100, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(rule_sets())
def test_any_rules_survive_export(rules):
    assert_survives_export(rules)


@pytest.mark.parametrize(
    "text",
    [
        "name = { en = 'Say \"hi\" \\ 👩‍👧' }",
        "[cards.'Oma \"zingt\". Straße']\ncards = 3\neffects = say true",
        "[cards.7]\ncards = red 7, 9\nexcept = 9H",
        "[cards.7s]\ncards = 7\nwild = true",
        "[cards.2 7]\ncards = 2, 7\nwild = true",
        "[cards.jack]\nif = top is hearts ace\nnever = not top is not ace",
        "[cards.3]\nnever = top is ace, 2",
        "[cards.3]\neffects = demand 2, ace",
        "[cards.one higher higher rank lower rank, any, 5]\nwild = true",
        "[cards.8]\neffects = [skip, { answer = pass, to = draw }]",
        "lowest_rank = { 2 = boer }\nhand_size = { 2 = 3 }",
    ],
)
def test_odd_rules_survive_export(text):
    assert_survives_export(house(text))


def test_an_export_that_outgrows_a_rule_file_can_still_be_restored():
    effects = ",".join(["{give=2,from=previous,to=others}"] * 4 + ["{again=any,cards=B-A,acts=last}"] * 3)
    rules = parse_rules("".join(f"[cards.r{n}]\ncards=3\neffects=[{effects}]\n" for n in range(190)))
    text = export_rules(rules)
    with pytest.raises(RulesError):
        parse_rules(text)
    assert restore_rules(text) == rules
    assert restore_rules(text) is restore_rules(text)
