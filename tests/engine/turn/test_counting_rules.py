"""Recipes that count: players, cards in a hand or on the pile, skips and limits."""

import pytest

import pesten
from pesten.engine.events import Ending
from tests.engine.house import STOCK, counts, with_packs
from tests.known_rules import recipe
from tests.tabletop import cards, house, legal, play, position


def at(title, *hands, before="", **piles):
    return with_packs(recipe(title, before), *hands, **piles)


def test_three_of_a_rank_go_down_together_and_cannot_stop_at_two():
    game = at("Three or more", "9H 9S 9D 9C QS 4D", "3D 4D")
    play(game, "9H")
    assert legal(game, 0) == cards("9C 9D 9S pass")
    play(game, "9S")
    assert legal(game, 0) == cards("9C 9D")
    play(game, "9D")
    assert legal(game, 0) == cards("9C pass")


def test_a_pair_is_no_set_and_the_others_cannot_tell_who_held_one():
    pair, three = (at("Three or more", f"9H 9S {third} QS", "3D 4D") for third in ("4C", "9D"))
    play(pair, "9H")
    play(three, "9H")
    assert legal(pair, 0) == ["pass"]
    assert pair.view(1) == three.view(1)


def test_two_eights_skip_two_players():
    game = at("Two eights", "8H 8S QS 4D", "3D 4D", "3C 4C", "3H 4H")
    play(game, "8H", "8S", "pass")
    assert game.turn == 3


@pytest.mark.parametrize("rules", [recipe("The Ace reverses"), house('round_ends = "one left"', "populair")])
def test_the_ace_gives_another_turn_once_only_two_are_left(rules):
    game = with_packs(rules, "AH 9H 4D 4C", "4S 3D 3C", "5H")
    game.apply(2, "knock")
    play(game, "9H", "draw", *["pass"] * (rules.drawn_card.value != "waits"), "5H!", "AH")
    assert (game.turn, game.view(0).clockwise) == (0, True)


@pytest.mark.parametrize(("held", "victim"), [("2H 9S 9C", 4), ("2H 9S 9C 9D", 2)])
def test_a_card_acts_only_from_a_small_hand(held, victim):
    game = at("A card acts only", held, "3D 4D")
    play(game, "2H")
    assert counts(game)[1] == victim


@pytest.mark.parametrize(("held", "turn"), [("8H 9S 9C", 2), ("8H 9H 9C", 1)])
def test_a_card_acts_only_as_the_last_of_its_suit(held, turn):
    game = at("A card acts only", held, "3D 4D", "3C 4C")
    play(game, "8H")
    assert game.turn == turn


@pytest.mark.parametrize(("under", "others"), [("4S 9C 9D", 3), ("9C 4S 9D", 2), ("9H 9C 9D", 2)])
def test_only_the_fourth_of_a_rank_in_a_row_makes_the_others_draw(under, others):
    game = at("The fourth", "9H 4C 4D", "3D 4D", "3C 4C", top="9S", under=under)
    play(game, "9H")
    assert counts(game) == (2, others, others)


def test_the_next_player_draws_the_number_on_the_card():
    game = at("The next player draws", "5S 4C 4D", "3D 4D", top="9S")
    play(game, "5S")
    assert counts(game) == (2, 7)


def test_the_cards_of_this_turn_can_be_the_number():
    game = with_packs(house('[cards.9]\neffects = [{ draw = "cards this turn" }]'), "7H 7S 9S 4C 4D", "3D 4D")
    play(game, "7H", "7S", "9S")
    assert counts(game) == (2, 5)


def test_a_named_suit_holds_for_three_cards():
    game = at("A named suit", "JH 4D 5H 5S 9C", "3D 5D 4S 9H")
    play(game, "JH:D", "3D", "4D")
    assert legal(game, 1) == ["5D"]
    play(game, "5D")
    assert legal(game, 0) == cards("5H 5S")


@pytest.mark.parametrize(("stock", "drawn"), [("4H 3C", 1), ("3C 4H", 2), ("3C 4C 4H", 2)])
def test_drawing_until_a_card_fits_stops_at_two(stock, drawn):
    game = at("Draw until", "9S 9C", "3D 4D", stock=stock)
    play(game, "draw")
    assert counts(game)[0] == 2 + drawn


THIRTEEN = "3D 4D 5D 6D 9D 10D QD KD 3C 4C 9C 10C QC"


def test_fifteen_cards_put_a_player_out_and_the_others_play_on():
    game = at("With 15 cards", "2H 9S 9C", THIRTEEN, "4H 5H 4S")
    play(game, "2H")
    assert (game.view(0).dropped, game.turn, game.over) == ((1,), 2, False)


def test_the_last_one_left_under_a_hand_limit_wins():
    game = at("With 15 cards", "2H 9S 9C", THIRTEEN)
    play(game, "2H")
    assert (game.winner, game.result.ending) == (0, Ending.HAND_LIMIT)


def test_a_hand_limit_can_end_the_round_for_the_lowest_hand():
    game = at("With 15 cards", "2H 9S 9C 5H", THIRTEEN, "4H 4S", before='at_hand_limit = "round ends"')
    play(game, "2H")
    assert game.winner == 2


@pytest.mark.parametrize(("other", "winner"), [("3D 4D 5D", 0), ("3D 4D", None)])
def test_the_lowest_hand_wins_a_blocked_round_unless_there_is_a_tie(other, winner):
    game = at("When nobody can move", "9S 9C", other, stock="")
    play(game, "pass", "pass")
    assert (game.result.ending, game.winner) == (Ending.BLOCKED, winner)


def test_a_blocked_round_of_crazy_eights_goes_by_points():
    game = position("6H", ["KS KC", "2D 3D 4D"], "", "crazy-eights")
    play(game, "pass", "pass")
    assert (game.winner, game.result.points) == (1, (0, 20))


def test_a_head_start_goes_by_seat_where_players_have_no_names():
    assert counts(pesten.Round.deal(house('head_start = { "seat 1" = 3 }'), 3, seed=1)) == (8, 5, 8)


def test_a_head_start_leaves_at_least_one_card():
    assert counts(pesten.Round.deal(house('head_start = { "seat 0" = 20 }'), 2, seed=1)) == (1, 8)


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("holding 2+ clubs", True),
        ("holding no other hearts", True),
        ("holding 2 of 5 or lower", False),
        ("holding the suit asked for", True),
        ("holding no other fitting cards", True),
        ("next player holds 2 cards", True),
        ("next player holds more than 2 cards", False),
        ("1 card this turn", True),
        ("2 hearts in a row", True),
        ("3 hearts in a row", False),
        ("pile has 3+ cards", False),
        ("pile has no joker", True),
        ("under the top is 7", True),
        ("not under the top is 7", False),
        ("fitting", True),
        ("thrown in", False),
    ],
)
def test_each_count_looks_at_the_moment_before_the_card(condition, holds):
    rules = house(f'[cards.9]\nif = "{condition}"\neffects = ["draw 1"]')
    game = position("6H", ["9H 4C QC", "3D 4D"], STOCK, rules, under="7S")
    play(game, "9H")
    assert counts(game)[1] == 2 + holds
