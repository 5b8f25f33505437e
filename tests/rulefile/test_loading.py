import codecs
import os
from dataclasses import replace

import pytest

from pesten import RulesError
from pesten.rulefile import PRESETS, load_rules, parse_rules, preset
from pesten.rules.conditions import Clause, Fact, Players, TopIs
from pesten.rules.effects import Again, Answer, Draw, Pending, Reply, Reverse, Say, Skip, Who
from pesten.rules.points import card_points
from pesten.rules.ruleset import Rules
from pesten.rules.text import Text
from tests.tabletop import house, legal, position

CLEAN = """\
name = "Bij oma’s café"
extends = "standaard"
hand_size = 7
reshuffle = false
drawn_card = "may play"

[cards."hearts 5"]
effects = [{ draw = 5, who = "others" }, "skip"]
"""


def rule(rules, key):
    return next(rule for rule in rules.card_rules if rule.key == key)


def keys(rules):
    return [rule.key for rule in rules.card_rules]


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("hand_size = 7", 'Hand-Size = "7"'),
        ("hand_size = 7", "  hand size=7  # zeven"),
        ("false", "nee"),
        ("false", "FALSE"),
        ("false", '"Nee"'),
        ('"standaard"', "Standaard"),
        ('"may play"', "May_Play"),
        ('cards."hearts 5"', "CARDS.Harten 5"),
        ('cards."hearts 5"', "cards.♥5"),
        ('"others"', "“others”"),
        ('"skip"', "{ Skip = ja }"),
        ("café", "cafe\u0301"),
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("standaard", "ｓｔａｎｄａａｒｄ"),
        pytest.param(CLEAN, f"```toml\n{CLEAN}```\n", id="fenced"),
    ],
)
def test_a_file_as_people_type_it_reads_as_a_clean_one(clean, typed):
    assert parse_rules(CLEAN.replace(clean, typed)) == parse_rules(CLEAN)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_reads_the_same_in_any_encoding(encoding, tmp_path):
    path = tmp_path / "oma.txt"
    path.write_bytes(CLEAN.replace("\n", "\r\n").encode(encoding))
    assert load_rules(path) == load_rules(str(path)) == parse_rules(CLEAN)


def test_the_ending_that_notepad_adds_is_found(tmp_path):
    (tmp_path / "oma.toml.txt").write_bytes(codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"))
    assert load_rules(tmp_path / "oma.toml") == parse_rules(CLEAN)


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        (".", "folder"),
        ("nothing.toml", "missing"),
        ("a\0.toml", "missing"),
        ("~\ud800/a.toml", "missing"),
        (os.devnull, "device"),
    ],
    ids=ascii,
)
def test_a_path_that_is_no_file_is_refused_by_name(path, reason):
    with pytest.raises(RulesError) as caught:
        load_rules(path)
    assert (caught.value.reason, caught.value.file) == (f"rulefile.file.{reason}", path)
    assert caught.value.explain("en").isprintable()


def test_a_huge_file_is_refused_without_being_read(tmp_path):
    path = tmp_path / "huge.toml"
    with path.open("wb") as file:
        file.truncate(2**28)
    with pytest.raises(RulesError) as caught:
        load_rules(path)
    assert caught.value.reason == "rulefile.limit.bytes"


@pytest.mark.skipif(os.name == "nt", reason="needs named pipes")
def test_a_pipe_that_nobody_writes_to_does_not_hang(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(RulesError) as caught:
        load_rules(tmp_path / "pipe")
    assert caught.value.reason == "rulefile.file.empty"


def test_a_preset_is_never_a_path_and_a_file_cannot_shadow_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("oma", "standaard"):
        (tmp_path / name).write_text(CLEAN, "utf-8")
    assert load_rules("oma") == load_rules("./standaard") == parse_rules(CLEAN)
    assert load_rules("standaard") is preset("standaard")
    for attempt in (lambda: preset("oma"), lambda: parse_rules('extends = "./oma"')):
        with pytest.raises(RulesError) as caught:
            attempt()
        assert caught.value.reason == "rulefile.unknown.preset"


def test_presets_are_cached_in_any_spelling():
    assert all(preset(name.upper().replace("-", " ")) is preset(name) for name in PRESETS)
    assert preset("standaard+Joker+tien") is preset("Standaard + 10 + joker")


def test_the_defaults_are_the_options_of_the_standard_game():
    assert replace(preset("standaard"), name=None, card_rules=()) == Rules() == parse_rules("format = 1")


def test_all_four_extras_make_the_preset_extra():
    assert replace(preset("standaard+joker+aas+H+10"), name=None) == replace(preset("extra"), name=None)
    assert house("with = Heer, 10") == preset("standaard+10+king")
    assert preset("standaard+10+king").name.in_language("nl") == "Standaard + 10 + Heer"


def test_changed_rules_do_not_pass_for_their_preset():
    assert house("") == preset("standaard")
    assert house("hand_size = 7").name is None


def test_a_rule_for_the_same_cards_changes_only_what_it_names_and_keeps_its_place():
    rules = house("[cards.aas]\neffects = reverse\n[cards.Boeren]\nwild = ja\n[cards.twee]\nexcept = rood")
    assert keys(rules) == ["2", "7", "8", "jack", "ace"]
    assert rule(rules, "jack") == replace(rule(preset("standaard"), "jack"), wild=())
    assert rule(rules, "2").cards.exceptions


def test_an_inherited_rhyme_goes_when_the_kinds_of_effect_change():
    rules = house("[cards.2]\neffects = [draw 3, answer add]\n[cards.8]\neffects = reverse")
    assert rule(rules, "2").name.in_language("nl") == "Twee zit niet mee"
    assert rule(rules, "8").name is None


def test_an_inherited_never_takes_its_price_with_it():
    special = rule(house("[cards.special]\nnever = false", "populair"), "special")
    assert (special.never, special.price) == (None, 0)


def test_without_takes_rules_away_and_the_jokers_with_theirs():
    rules = house("without = [zeven, Joker]", "extra")
    assert keys(rules) == ["2", "8", "jack", "10", "king", "ace"]
    assert rules.jokers.at(4) == 0
    assert house("without = joker\njokers = 1", "extra").jokers.at(4) == 1


def test_numbers_of_players_that_are_not_named_keep_the_inherited_value():
    rules = house('hand_size = { 2 = 7, "4-5" = 6, "9+" = 5 }')
    assert rules.hand_size.values == (7, 8, 6, 6, 8, 8, 8, 5, 5)


@pytest.mark.parametrize(
    ("written", "effects"),
    [
        ("effects = Draw 2, skip, reverse", (Draw(2), Skip(), Reverse())),
        ("effects = [again any]", (Again(None),)),
        ("effects = [skip, answer pass]", (Skip(), Answer(Reply.PASS, Pending.SKIP))),
        ("effects = [skip, draw, answer add]", (Skip(), Draw(), Answer(Reply.ADD, Pending.DRAW))),
        ("effects = say Ja, pass maar", (Say(Text((("", "Ja, pass maar"),))),)),
        ("[[cards.3.effects]]\ndraw = 2\nwho = After-Next", (Draw(2, Who.AFTER_NEXT),)),
    ],
)
def test_effects_can_be_written_in_several_ways(written, effects):
    assert rule(house(f"[cards.3]\n{written}"), "3").effects == effects


def test_conditions_are_read_with_their_negations():
    three = rule(house("[cards.3]\nnever = [Not Last-Card, 4+ players, top is not a 3]"), "3")
    assert three.never == (
        Clause(Fact.LAST_CARD, True),
        Clause(Players(4, 10)),
        Clause(TopIs(three.cards), True),
    )


def test_the_presets_deal_the_packs_that_they_promise():
    sizes = {name: len(preset(name).cards(4)) for name in PRESETS}
    assert list(sizes.values()) == [52, 54, 54, 108, 32, 52, 108]
    assert len(preset("mau-mau").cards(7)) == 64


@pytest.mark.parametrize(
    ("name", "points"),
    [
        ("dubbel", {"JH": 50, "JOKER": 50, "2H": 20, "8H": 20, "AH": 20, "KH": 10, "7H": 7}),
        ("crazy-eights", {"8H": 50, "JH": 10, "AH": 1, "2H": 2}),
    ],
)
def test_the_scoring_presets_count_their_cards(name, points):
    assert points.items() <= {str(card): worth for card, worth in card_points(preset(name)).items()}.items()


def test_in_mau_mau_a_jack_goes_on_anything_but_a_jack():
    assert "JH:C" in legal(position("9S", ["JH 7D", "KC"], rules="mau-mau"), 0)
    assert legal(position("JS", ["JH 7D", "KC"], "9C", rules="mau-mau"), 0) == ["draw"]
