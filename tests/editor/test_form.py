import re
from dataclasses import fields, replace
from enum import Enum
from typing import get_args

import pytest

from pesten import RulesError, export_rules, parse_rules
from pesten.cards import Rank
from pesten.editor.draft import parts_of, written
from pesten.editor.form import form
from pesten.editor.vocabulary import KINDS
from pesten.language.catalogue import LANGUAGES, Words, topic
from pesten.rules.cheating import Cheat
from pesten.rules.conditions import Clause, Counted, Fact
from pesten.rules.effects import BaseEffect
from pesten.rules.keys import keys_of
from pesten.rules.ruleset import ByPlayers, CardRule, Rules
from pesten.rules.selection import ANY_CARD, Trait
from pesten.rules.text import Text
from tests.editor.drafts import cards, checked, draft_from, part, plain, saved, standard_with

FORM = plain(form(Words("en")))
OPTIONS = [field for section in FORM["sections"] for field in section["fields"]]


def names(owner):
    return {field.name for field in fields(owner)}


def offered(field):
    """Its choices, but of a long row of numbers only the ends, and the extremes of its free values."""
    choices = [choice["value"] for choice in field["choices"]]
    free = {"number": [field["least"], field["most"]], "cards": [cards([5], "H")], "text": [{"": "Sing"}]}
    free["names"] = [[["Noor", 3], ["Opa Jan", 1]]]
    return (choices if len(choices) < 20 else choices[:2] + choices[-1:]) + free.get(field["free"], [])


def test_the_form_has_every_effect_with_every_field():
    offers = {KINDS[one["kind"]]: one for one in FORM["parts"] if one["effect"]}
    assert set(offers) == set(BaseEffect.__subclasses__())
    for effect, offer in offers.items():
        assert {field["name"] for field in offer["fields"]} | {"condition"} == names(effect)
        assert offer["condition"] == []


def test_the_form_has_every_other_field_of_a_card_rule():
    others = [one for one in FORM["parts"] if not one["effect"]]
    reached = {one["kind"].replace(" ", "_") for one in others}
    reached |= {field["name"] for one in others for field in one["fields"]}
    assert reached | {"key", "cards", "name", "condition", "effects"} == names(CardRule) | names(Cheat)


def test_the_form_has_every_option_condition_rank_and_trait():
    assert {field["name"] for field in OPTIONS} | {"name", "card_rules"} == names(Rules)
    by_players = {name for name, value in vars(Rules()).items() if isinstance(value, ByPlayers)}
    assert {field["name"] for field in OPTIONS if field["by_players"]} == by_players
    assert len(FORM["tests"]) == len(Fact) + len(Counted) + len(get_args(Clause.__annotations__["test"])) - 2
    assert [one["value"] for one in FORM["traits"]] == [trait.value for trait in Trait]
    assert [one["value"] for one in FORM["ranks"]] == list(Rank)


@pytest.mark.parametrize("offer", FORM["parts"], ids=lambda offer: offer["kind"])
def test_every_value_of_a_sentence_comes_back_from_the_file(offer):
    start = {field["name"]: offered(field)[0] for field in offer["fields"]}
    for values in [start] + [start | {f["name"]: value} for f in offer["fields"] for value in offered(f)]:
        sentence = part(offer["kind"], offer["condition"] or [], **values)
        text = checked(standard_with((cards([12]), sentence)))["review"]["text"]
        assert draft_from(text)["rules"][-1]["parts"] == [sentence]


@pytest.mark.parametrize("field", OPTIONS, ids=lambda field: field["name"])
def test_every_value_of_an_option_comes_back_from_the_file(field):
    for value in offered(field):
        draft = standard_with()
        if field["name"] == "hand_limit":
            draft["options"]["hand_size"] = [1] * len(draft["options"]["hand_size"])
        wanted = [*draft["options"][field["name"]][:-1], value] if field["by_players"] else value
        draft["options"][field["name"]] = wanted
        assert written(getattr(saved(draft), field["name"])) == wanted


@pytest.mark.parametrize("negated", [False, True])
@pytest.mark.parametrize("test", FORM["tests"], ids=lambda test: test["test"])
def test_every_condition_comes_back_from_the_file(test, negated):
    clause = {"test": test["test"], "negated": negated}
    clause |= {"least": 3, "most": 5} if "players" in test["takes"] else {}
    clause |= {"low": 1} if test["test"] == "under top" else {}
    clause |= {"low": 2, "high": 4, "cards": cards()} if "amount" in test["takes"] else {}
    clause |= {"cards": cards(traits=["same suit"])} if "cards" in test["takes"] else {}
    draft = standard_with((cards([12]), part("reverse", [clause])))
    assert draft_from(checked(draft)["review"]["text"])["rules"][-1]["parts"][0]["condition"] == [clause]


def not_offered(slot):
    beyond = [slot.least - 1, slot.most + 1] if slot.free is int else []
    kinds = {type(choice) for choice in slot.choices if isinstance(choice, Enum)}
    return beyond + [member for kind in kinds for member in kind if member not in slot.choices]


def is_accepted(rules):
    try:
        parse_rules(export_rules(rules))
    except RulesError as error:
        return error.reason.startswith("rulefile.unplayable")
    return True


def test_a_rule_file_allows_no_value_that_the_editor_lacks():
    for word, kind in KINDS.items():
        start = {name: slot.default for name, slot in keys_of(kind).items()}
        start |= {"text": Text((("", "Sing"),))} if word == "say" else {}
        for name, slot in keys_of(kind).items():
            for value in not_offered(slot):
                if issubclass(kind, BaseEffect):
                    rule = CardRule("any", ANY_CARD, effects=(kind(**start | {name: value}),))
                elif issubclass(kind, Cheat):
                    rule = CardRule("any", ANY_CARD, cheat=Cheat(**{name: value}))
                else:
                    rule = CardRule(
                        "any", ANY_CARD, **{name: value}, never=() if word == "never" and value else None
                    )
                # A price of 0 and a multiplier of 1 are what a rule has without that sentence.
                assert not (parts_of(rule) and is_accepted(Rules(card_rules=(rule,)))), (word, name, value)
    for name, slot in keys_of(Rules).items():
        for value in not_offered(slot):
            value = ByPlayers.always(value) if slot.by_players else value
            assert not is_accepted(replace(Rules(), **{name: value})), name


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_sentence_names_only_its_own_fields_and_no_two_controls_share_a_name(lang):
    for offer in form(Words(lang)).parts:
        named = set(re.findall(r"{(\w+)}", offer.sentence))
        assert named == set(re.findall(r"{(\w+)}", offer.own_sentence))
        assert named <= {field.name for field in offer.fields}
        assert len({field.label for field in offer.fields}) == len(offer.fields)


@pytest.mark.parametrize("kind", ["unplayable", "warning"])
def test_every_finding_is_worded_without_the_syntax_of_a_file(kind):
    # In the editor a price is part of a ban, so it cannot be without one.
    assert set(topic("nl", "editor")[kind]) == set(topic("nl", "rulefile")[kind]) - {"price"}
