"""The library's face: what it takes, what it gives, and how it refuses a table that cannot exist."""

import copy
import pickle

import pytest

import pesten
from pesten.engine import events
from pesten.engine.turn.flow import MOST_MOVES
from tests.tabletop import cards, hand, house, legal, play, position


@pytest.fixture
def rules():
    return pesten.load_rules("standaard")


@pytest.fixture
def game():
    return position("6H", ["2H 9S 5D", "KC 4D"], "3C 5C QS", under="AS")


def test_a_position_shows_its_piles_in_the_order_given(game):
    assert list(map(str, game.stock)) == ["3C", "5C", "QS"]
    assert list(map(str, game.discard)) == ["AS", "6H"]
    assert (game.turn, game.over, game.winner, game.result) == (0, False, None, None)


@pytest.mark.parametrize("move", ["2H", " 2h ", pesten.Move.parse("2H"), pesten.Card.parse("2H")])
def test_apply_takes_a_move_a_card_or_notation_and_returns_what_happened(game, move):
    two, *drawn = map(pesten.Card.parse, ["2H", "3C", "5C"])
    assert game.apply(0, move) == [
        events.Played(0, two),
        events.Fired(0, two, rule=0),
        events.Drew(1, 2, tuple(drawn), events.Cause.EFFECT, on=two, lacked=()),
    ]


def test_events_cannot_be_changed_and_differ_by_type(game):
    with pytest.raises(AttributeError):
        game.apply(0, "2H")[0].seat = 1
    assert events.Skipped(1) == events.Skipped(1) != events.Knocked(1)


def test_a_jack_that_names_its_own_suit_is_the_plain_move():
    assert pesten.Move.parse("JC:C") is pesten.Move.parse("JC")
    assert str(pesten.Move.parse("jc:d").with_knock()) == "JC:D!"


def test_two_copies_of_a_card_are_one_move():
    assert legal(position("6H", ["3H 3H", "KC"], rules=house("packs = 2")), 0) == ["3H"]


def test_changing_what_a_round_hands_out_does_not_change_the_round(game):
    for handed_out in (game.hands[0], game.stock, game.discard, game.legal_moves(0)):
        handed_out.clear()
    game.apply(0, "2H").clear()
    assert hand(game, 1) == cards("KC 4D 3C 5C")
    assert isinstance(game.view(1).history[-1], events.Drew)


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_goes_its_own_way(game, duplicate):
    before = game.view(1)
    twin = duplicate(game)
    play(twin, "2H")
    assert game.view(1) == before != twin.view(1)


def test_a_round_that_goes_on_for_ever_is_cut_off_and_says_why():
    game = position(
        "6H", ["3H 9S", "4H 9C"], rules=house('[cards.any]\neffects = [{ draw = 1, who = "self" }]')
    )
    while not game.over:
        play(game, game.legal_moves(game.turn)[0])
    assert (game.winner, game.result.ending, len(game.moves)) == (None, events.Ending.TOO_LONG, MOST_MOVES)


@pytest.mark.parametrize(
    ("changes", "sentence"),
    [
        ({"hands": ["2H", "2H"]}, "♥2 appears 2 times, but there is only one of it"),
        ({"stock": "6H"}, "♥6 appears 2 times, but there is only one of it"),
        ({"hands": ["JOKER", "KC"]}, "is not in play with these rules"),
        ({"hands": ["2H", ""]}, "Every player must hold at least one card"),
        ({"hands": ["2H"]}, "Pesten is for 2 to 10 players, not 1"),
        ({"hands": ["2H"] * 11}, "Pesten is for 2 to 10 players, not 11"),
        ({"discard": ""}, "There must be a card on the discard"),
        ({"turn": 2}, "There is no seat 2: the seats run from 0 to 1"),
        ({"turn": -1}, "There is no seat -1: the seats run from 0 to 1"),
        ({"hands": ["2X", "KC"]}, "‘2X’ is not a card"),
    ],
)
def test_an_impossible_position_is_refused(rules, changes, sentence):
    with pytest.raises(pesten.PestenError) as refusal:
        pesten.Round.from_position(rules, **{"hands": ["2H", "KC"], "discard": "6H", **changes})
    assert sentence in refusal.value.explain("en") != refusal.value.explain("nl")
    assert isinstance(refusal.value, ValueError)


def test_more_players_than_the_cards_can_serve_are_refused():
    with pytest.raises(pesten.SetupError) as refusal:
        pesten.Round.deal(house("packs = 1"), 7)
    assert refusal.value.explain("en") == "7 players need 57 cards, and these rules have only 52"


@pytest.mark.parametrize("seat", [-1, 2])
@pytest.mark.parametrize("question", ["legal_moves", "owes_knock", "view"])
def test_nothing_is_told_about_a_seat_that_does_not_exist(game, question, seat):
    with pytest.raises(pesten.SetupError):
        getattr(game, question)(seat)


@pytest.mark.parametrize(
    ("call", "hint"),
    [
        (lambda rules, game: pesten.Round.deal("standaard", 4), "load_rules"),
        (lambda rules, game: pesten.Round.deal(rules, "4"), "whole number"),
        (lambda rules, game: pesten.Round.deal(rules, 4.0), "whole number"),
        (lambda rules, game: pesten.Round.deal(rules, 4, dealer=0.5), "whole number"),
        (lambda rules, game: game.apply(0, None), "a move must be|Move.* expected"),
        (lambda rules, game: pesten.Round.from_position(None, ["2H", "KC"], "6H"), "load_rules"),
        (lambda rules, game: pesten.Round.from_position(rules, "2H KC", "6H"), "a hand for each seat"),
        (lambda rules, game: pesten.Round.from_view(game), "Round.view"),
        (lambda rules, game: game.apply("2H", 0), "whole number"),
        (lambda rules, game: game.apply(None, "knock"), "whole number"),
        (lambda rules, game: game.legal_moves("0"), "whole number"),
        (lambda rules, game: game.view(0.5), "whole number"),
        (lambda rules, game: pesten.Match(rules, "Oma"), "list of names"),
        (lambda rules, game: pesten.Match(rules, 4), "list of names"),
        (lambda rules, game: pesten.Match(rules, ["Oma", 2]), "list of names"),
        (lambda rules, game: pesten.Match(rules, ["Oma", "Sem"], rounds="3"), "whole number"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(rules, game, call, hint):
    # Compiled code checks its arguments itself, in its own words.
    with pytest.raises(TypeError, match=hint.replace("whole number", "whole number|^int .*expected")):
        call(rules, game)
