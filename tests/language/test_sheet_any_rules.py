"""What holds for the sheet of any rule set."""

import re
from dataclasses import replace

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import pesten
from pesten.cards import ALL_BITS, CARDS, RANK_BITS, SUIT_BITS
from pesten.engine.events import Fired
from pesten.engine.plan import plan_for
from pesten.language.badges import WIDTH, badges, card_help
from pesten.language.catalogue import LANGUAGES, Words
from pesten.language.changes import changes
from pesten.language.scope import Scope
from pesten.language.selection import selection_of
from pesten.language.sheet import Line, rule_sheet
from pesten.rules.reach import Reaches, played_cards
from pesten.rules.ruleset import Rules
from pesten.rules.text import Text
from tests.strategies import rule_sets

seeded = settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
QUOTED = re.compile("‘.*’")
SLIP = re.compile(r"[{}]|None|  | [.,]|\.\.|\(\)")


@seeded
@given(rule_sets())
def test_every_line_is_whole_sentences_without_a_placeholder(rules):
    for lang in LANGUAGES:
        for section in rule_sheet(Words(lang), rules, pesten.load_rules("standaard")).sections:
            assert section.lines
            for line in section.lines:
                assert not SLIP.search(QUOTED.sub("‘’", line.text) + line.cards)
                assert line.text[0].isupper()
                assert line.text.endswith((".", ".’"))


@seeded
@given(rule_sets(), rule_sets())
def test_changes_are_whole_sentences_and_none_only_if_the_sheet_finds_none(rules, before):
    words = Words("nl")
    lines = changes(words, rules, before)
    assert not any(SLIP.search(QUOTED.sub("‘’", line.text) + line.cards) for line in lines)
    same = rule_sheet(words, rules, before).sections[-1].lines == (Line(words("sheet.same")),)
    assert same == (lines == [Line(words("table.change.none"))])


@seeded
@given(rule_sets(), st.integers(0, 1000))
def test_no_rule_that_fires_in_a_round_is_left_off_the_sheet(rules, seed):
    told = {rule.key for rule in Scope(rules, only_possible=True).card_rules}
    game, bot = (
        pesten.Round.deal(rules, rules.player_counts()[-1], seed=seed),
        pesten.load_bot("random", seed),
    )
    for _ in range(150):
        if not game.over:
            game.apply(game.turn, bot.choose(game.view(game.turn)).with_knock())
    assert {rules.card_rules[event.rule].key for event in game.events if isinstance(event, Fired)} <= told


@seeded
@given(rule_sets())
def test_rules_do_not_differ_from_themselves_under_other_names(rules):
    name = Text((("", "Anders"),))
    renamed = tuple(replace(rule, key=f"x{rule.key}", name=name) for rule in rules.card_rules)
    sheet = rule_sheet(Words("en"), rules, replace(rules, name=name, card_rules=renamed))
    assert sheet.sections[-1].lines == (Line("Nothing: this is the standard game."),)


@seeded
@given(rule_sets())
def test_a_card_that_the_engine_gives_an_effect_has_help_and_its_mark_fits(rules):
    players = rules.player_counts()[0]
    plan, marks = plan_for(rules, players), badges(rules, players)
    assert all(len(mark) <= WIDTH for mark in marks.values())
    for card in sorted(set(plan.pack))[::5]:
        text = card_help(Words("nl"), rules, players, card)
        assert text or not (plan.steps[card.index] or marks[card])
        assert "\n" not in text


@seeded
@given(st.lists(st.sampled_from([*SUIT_BITS.values(), *RANK_BITS.values(), *[card.bit for card in CARDS]])))
def test_a_set_of_cards_is_named_by_a_selection_of_exactly_those(parts):
    bits = 0
    for part in parts:
        bits ^= part
    assert played_cards(Reaches(Rules()).played(selection_of(bits, ALL_BITS))) == bits
