import pytest
from hypothesis import HealthCheck, given, settings

from pesten import export_rules, load_rules, parse_rules
from pesten.rulefile import PRESETS
from tests.editor.drafts import cards, checked, draft_from, part, saved, standard_with
from tests.strategies import accepted_texts


def remarks(draft):
    return checked(draft)["review"]["remarks"]


@pytest.mark.parametrize("name", [*PRESETS, "standaard+10+joker", "mau-mau+king"])
def test_a_preset_survives_opening_and_saving(name):
    draft = draft_from(export_rules(load_rules(name)))
    assert (draft["preset"], draft["name"]) == (name.partition("+")[0], None)
    assert saved(draft) == load_rules(name)


@settings(max_examples=80, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(accepted_texts())
def test_any_rule_file_survives_opening_and_saving(text):
    assert saved(draft_from(text)) == parse_rules(text)


def test_changed_rules_lose_the_name_of_their_preset_and_get_it_back():
    draft = standard_with()
    draft["options"]["knock_penalty"] = 2
    assert saved(draft).name is None
    draft["options"]["knock_penalty"] = 4
    assert saved(draft) == load_rules("standaard")


def test_a_contradiction_is_shown_at_both_rules_and_gives_no_file():
    review = checked(standard_with((cards(suits="H"), part("demand", what="rank"))))["review"]
    [remark] = review["remarks"]
    assert (remark["problem"], sorted(remark["rules"])) == (True, [3, 4])
    assert remark["text"].startswith("♥J asks for two different things")
    assert (review["text"], review["sheet"]) == (None, None)
    assert review["notes"][4]["heading"] == "Heart"


def test_an_unfinished_sentence_is_a_problem_and_the_rest_is_still_shown():
    review = checked(standard_with((cards([12]), part("say", text={"": " "}), part("reverse"))))["review"]
    assert [(one["problem"], one["rules"]) for one in review["remarks"]] == [(True, [4])]
    assert review["text"] is None
    assert "changes direction" in review["notes"][4]["text"]


def test_a_rule_that_was_only_begun_is_left_out_and_shifts_no_remark():
    assert saved(standard_with((cards([12]),))) == load_rules("standaard")
    [remark] = remarks(standard_with((cards([12]),), (cards([15]), part("reverse"))))
    assert (remark["problem"], remark["rules"]) == (False, [5])


def test_a_fault_that_names_no_rule_is_found_by_its_line():
    draft = standard_with((cards([12]), part("reverse")), (cards([13]), part("skip")))
    draft["rules"][4]["name"] = {"": "a\u202eb"}
    [remark] = remarks(draft)
    assert (remark["problem"], remark["rules"]) == (True, [4])
    assert "\u202e" not in remark["text"]


@pytest.mark.parametrize(
    ("options", "blamed"),
    [
        ({"hand_size": [100] * 9}, "hand_size"),
        ({"score_limit": 500}, "score_limit"),
        ({"knock": "off", "knock_going_out": True}, "knock_going_out"),
    ],
)
def test_a_remark_about_the_table_names_its_option(options, blamed):
    draft = standard_with()
    draft["options"] |= options
    assert [one["option"] for one in remarks(draft)] == [blamed]


def test_several_rules_about_the_same_cards_all_stay():
    draft = standard_with((cards([2]), part("reverse")), (cards([2]), part("skip")))
    draft["rules"].insert(0, draft["rules"].pop())
    assert [rule.key for rule in saved(draft).card_rules] == ["rule 1", "2", "7", "8", "jack", "rule 6"]


def test_a_joker_can_be_ticked_together_with_a_suit():
    rules = saved(standard_with((cards([5, 15], "H"), part("reverse"))))
    assert rules.card_rules[-1].key == "hearts 5, joker"


def test_every_selection_is_worded_under_the_form_in_which_it_was_sent():
    own, top, asked = cards([5, 15], "H"), cards(suits="HD"), cards([9, 3])
    clause = {"test": "top", "negated": False, "cards": top}
    phrases = checked(standard_with((own, part("demand", [clause], what=asked))))["phrases"]
    texts = [one["text"] for sent in (own, top, asked) for one in phrases if one["cards"] == sent]
    assert texts == ["the 5 of Hearts or a Joker", "a red card", "a 3 or a 9"]
