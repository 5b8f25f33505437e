"""Every part of the vocabulary shows on the sheet. The fields are enumerated, so a new one fails here."""

from dataclasses import fields, replace
from enum import Enum
from itertools import combinations
from typing import get_type_hints

import pytest

from pesten.cards import Rank, Suit
from pesten.language.catalogue import LANGUAGES, Words
from pesten.language.conditions import condition_text
from pesten.language.selection import a_card
from pesten.language.sheet import rule_sheet
from pesten.rules.cheating import Caller, Cheat, WhenCaught
from pesten.rules.conditions import Asked, Clause, Count, Counted, Fact, Players, TopIs
from pesten.rules.effects import (
    Again,
    Amount,
    Answer,
    Choice,
    Demand,
    Draw,
    Effect,
    Reverse,
    Skip,
)
from pesten.rules.head_start import HeadStart
from pesten.rules.keys import keys_of
from pesten.rules.ruleset import ByPlayers, CardRule, Rules, Scoring, Teams
from pesten.rules.selection import ANY_CARD, Cards, Group, Trait
from pesten.rules.text import Text
from tests.effects import EXAMPLES


def of_rank(*ranks):
    return Cards((Group(frozenset(ranks)),))


def by_players(usual, other):
    return [ByPlayers.always(usual), ByPlayers.always(other), ByPlayers((other,) + (usual,) * 8)]


TWOS, FIVES = of_rank(Rank.TWO), of_rank(Rank.FIVE)
RED = Cards((Group(suits=frozenset({Suit.HEARTS, Suit.DIAMONDS})),))
TEXTS = [Text((("", "Zing"),)), Text((("", "Dans"),))]
CONDITIONS = [(), (Clause(Fact.LAST_CARD),), (Clause(TopIs(RED)),), (Clause(Players(2, 2)),)]
RULE = CardRule("2", TWOS, effects=(Draw(2),), never=CONDITIONS[2])
TABLE = Rules(score=Scoring.WINNER_POINTS, card_rules=(RULE,))
EFFECTS = list(EXAMPLES.values())
BY_TYPE = {
    bool: [False, True],
    int: [1, 2, 3],
    int | None: [None, 1, 2],
    int | Amount: [1, 2, *Amount],
    int | Amount | None: [None, 1, 2, *Amount],
    HeadStart: [HeadStart(), HeadStart((("Noor", 1),)), HeadStart((("Noor", 2),)), HeadStart((("Jan", 1),))],
    Cheat | None: [
        None,
        Cheat(),
        *[Cheat(called_by=caller) for caller in list(Caller)[1:]],
        *[Cheat(caught=caught) for caught in list(WhenCaught)[1:]],
        *[Cheat(**{price: cards}) for price in ("draws", "caller_draws") for cards in (0, 1)],
        Cheat(condition=CONDITIONS[1]),
    ],
    Cards: [ANY_CARD, FIVES, RED],
    Cards | None: [None, ANY_CARD, FIVES],
    Choice | Cards: [*Choice, ANY_CARD, FIVES, RED],
    Text: TEXTS,
    Text | None: [None, *TEXTS],
    tuple[Clause, ...]: CONDITIONS,
    tuple[Clause, ...] | None: [None, *CONDITIONS],
    tuple[Effect, ...]: [(), (Draw(),), (Draw(), Reverse()), (Reverse(), Draw())],
    tuple[CardRule, ...]: [(), (RULE,)],
    ByPlayers[int]: by_players(2, 3),
    ByPlayers[Rank]: by_players(Rank.TWO, Rank.THREE),
}
BY_FIELD = {
    (Demand, "among"): [ANY_CARD, RED],
    (Again, "smallest_set"): [2, 3, 5],
    (Rules, "hand_limit"): [None, 15, 20],
    (CardRule, "price"): [0, 1, 2],
    (CardRule, "points"): [None, 0, 1, 20],
    (Rules, "knock_penalty"): [0, 1, 2],
    (Rules, "false_knock_penalty"): [0, 1, 2],
}

# What an option needs in order to mean anything.
NEEDS = {
    "draw_limit": {"draw_count": None},
    "team_wins": {"teams": Teams.PAIRS},
    "at_hand_limit": {"hand_limit": 15},
    "blocked": {"reshuffle": False},
}

pytestmark = pytest.mark.parametrize("words", [Words(lang) for lang in LANGUAGES], ids=list(LANGUAGES))


def variations(part, name):
    kind = get_type_hints(type(part))[name]
    is_enum = isinstance(kind, type) and issubclass(kind, Enum)
    values = BY_FIELD.get((type(part), name)) or (
        keys_of(type(part))[name].choices if is_enum else BY_TYPE[kind]
    )
    return [replace(part, **{name: value}) for value in values]


def assert_all_read_differently(words, tables):
    """Even without the differences, and without the marks."""
    sheets = [rule_sheet(words, rules, Rules()) for rules in tables]
    read = [
        (sheet.title, *[replace(line, badge="") for part in sheet.sections[:-1] for line in part.lines])
        for sheet in sheets
    ]
    assert len(set(read)) == len(tables) > 1


def with_effect(effect):
    own = (Draw(2), Skip()) if isinstance(effect, Answer) else ()
    return replace(TABLE, card_rules=(CardRule("2", TWOS, effects=(*own, effect)),))


@pytest.mark.parametrize("name", [field.name for field in fields(Rules)])
def test_every_option_shows(words, name):
    assert_all_read_differently(words, variations(replace(TABLE, **NEEDS.get(name, {})), name))


@pytest.mark.parametrize("name", [field.name for field in fields(Rules) if field.name != "name"])
def test_every_option_shows_as_a_difference_in_both_directions(words, name):
    for one, other in combinations(variations(replace(TABLE, **NEEDS.get(name, {})), name), 2):
        for rules, standard in [(one, other), (other, one)]:
            assert rule_sheet(words, rules, standard).sections[-1].lines[0].text != words("sheet.same")


@pytest.mark.parametrize("name", [field.name for field in fields(CardRule) if field.name != "key"])
def test_every_field_of_a_card_rule_shows(words, name):
    tables = [replace(TABLE, card_rules=(rule,)) for rule in variations(RULE, name)]
    assert_all_read_differently(words, tables)


def test_every_kind_of_effect_shows(words):
    assert_all_read_differently(words, [with_effect(effect) for effect in EFFECTS])


@pytest.mark.parametrize(
    ("effect", "name"),
    [
        pytest.param(effect, field.name, id=f"{type(effect).__name__}.{field.name}")
        for effect in EFFECTS
        for field in fields(effect)
    ],
)
def test_every_field_of_an_effect_shows(words, effect, name):
    assert_all_read_differently(words, [with_effect(varied) for varied in variations(effect, name)])


def test_every_condition_has_its_own_words(words):
    tests = [*Fact, TopIs(TWOS), TopIs(RED), Players(2, 2), Players(3, 5), Players(5, 10)]
    tests += [Count(what, 3, 4) for what in Counted if what is not Counted.UNDER_TOP]
    tests += [Count(Counted.UNDER_TOP, cards=RED), Count(Counted.PILE, 2, cards=TWOS)]
    tests += [Count(Counted.OTHER_CARDS, cards=cards) for cards in (*Asked, RED)]
    clauses = [Clause(test, negated) for test in tests for negated in (False, True)]
    for played in (False, True):
        assert len({condition_text(words, (clause,), played) for clause in clauses}) == len(clauses)


def test_every_selection_has_its_own_words(words):
    some_traits = [frozenset(traits) for count in (0, 1, 2) for traits in combinations(Trait, count)]
    some_suits = [frozenset(suits) for count in range(4) for suits in combinations(Suit, count)]
    some_ranks = [frozenset(map(Rank, ranks)) for ranks in ([], [5], [5, 6], range(2, 6), range(3, 8))]
    groups = [Group(r, s, t) for r in some_ranks for s in some_suits for t in some_traits]
    selections = [Cards((group,)) for group in groups] + [Cards(RED.groups, TWOS.groups)]
    assert len({a_card(words, cards) for cards in selections}) == len(selections)
