"""How the four presets with house rules play."""

import pytest

import pesten
from pesten.cards import JOKER
from tests.engine.house import STOCK, counts
from tests.tabletop import cards, hand, legal, play, position


@pytest.mark.parametrize(
    ("preset", "players", "total", "jokers", "dealt"),
    [
        ("populair", 4, 54, 2, 7),
        ("dubbel", 4, 108, 4, 7),
        ("mau-mau", 4, 32, 0, 5),
        ("crazy-eights", 2, 52, 0, 7),
        ("crazy-eights", 3, 52, 0, 5),
    ],
)
def test_each_preset_has_its_pack_and_its_deal(preset, players, total, jokers, dealt):
    game = pesten.Round.deal(pesten.load_rules(preset), players, seed=1)
    pack = game.shuffles[0]
    assert (len(pack), pack.count(JOKER), counts(game)[0]) == (total, jokers, dealt)


def test_populair_twos_and_jokers_stack_and_the_victim_still_plays_anything_on_a_joker():
    game = position("6H", ["2H 9S 9C", "JOKER 4H 4D", "KC QD"], STOCK, "populair")
    play(game, "2H", "JOKER", "draw")
    assert counts(game) == (2, 2, 9)
    assert legal(game, 2) == sorted([*hand(game, 2), "draw"])


@pytest.mark.parametrize("card", ["7H", "KH"])
def test_populair_after_a_seven_or_a_king_play_again_or_draw(card):
    game = position("6H", [f"{card} 3H 9C", "4H 4D"], "5H", "populair")
    play(game, card)
    assert legal(game, 0) == cards("3H draw")
    play(game, "draw")
    assert legal(game, 0) == cards("5H pass")


@pytest.mark.parametrize("preset", ["populair", "dubbel"])
@pytest.mark.parametrize(
    ("card", "others", "following"),
    [("AH", ["4H"], 0), ("AH", ["4H", "4D", "4C"], 3), ("8H", ["4H", "4D", "4C"], 2)],
)
def test_populair_and_dubbel_an_eight_skips_and_an_ace_reverses(preset, card, others, following):
    game = position("6H", [f"{card} 3H 9C", *others], STOCK, preset)
    play(game, card)
    assert game.turn == following


@pytest.mark.parametrize(
    ("preset", "wild"), [("populair", "JC"), ("dubbel", "JC"), ("mau-mau", "JC"), ("crazy-eights", "8C")]
)
def test_each_preset_has_a_wild_card_that_names_the_suit(preset, wild):
    game = position("9H", [f"{wild} 9S 9C", "KH KD KC"], rules=preset)
    play(game, f"{wild}:D")
    assert [move for move in legal(game, 1) if move != "draw"] == ["KD"]


def test_populair_going_out_on_a_special_card_and_a_missed_knock_each_cost_two():
    game = position("6H", ["8H", "4H 4D", "3H 5D"], STOCK, "populair")
    play(game, "8H", "3H")
    game.apply(2, "forget")
    assert counts(game) == (2, 2, 3)


@pytest.mark.parametrize(("move", "held"), [("2H", 4), ("JOKER:D", 6)])
def test_dubbel_nothing_stacks_and_the_victim_is_skipped(move, held):
    game = position("6H", ["2H JOKER 9C", "2C JOKER", "KD KH"], STOCK, "dubbel")
    play(game, move)
    assert (counts(game)[1], game.turn) == (held, 2)
    assert legal(game, 2) == cards("KH draw" if move == "2H" else "KD draw")


def test_dubbel_a_seven_is_ordinary_and_a_missed_knock_costs_two_if_caught():
    game = position("6H", ["7H 9C", "4H 4D"], STOCK, "dubbel")
    play(game, "7H", "catch:0")
    assert (counts(game), game.turn) == ((3, 2), 1)


@pytest.mark.parametrize(
    ("preset", "others", "points", "limit"),
    [("dubbel", ["JC JOKER 2C", "8C AC KC 7C"], 177, 500), ("crazy-eights", ["8C JC", "AC KC 2C"], 73, 100)],
)
def test_the_winner_scores_the_other_hands(preset, others, points, limit):
    game = position("6H", ["3H", *others], rules=preset)
    play(game, "3H")
    assert (game.result.points, game.rules.score_limit) == ((points, 0, 0), limit)


def test_mau_mau_sevens_stack():
    game = position("9H", ["7H 9S 9C", "7C KH KD", "QC QD"], "AS AC AD AH 10S", "mau-mau")
    play(game, "7H", "7C", "draw")
    assert counts(game) == (2, 2, 6)


def test_mau_mau_no_jack_on_a_jack():
    game = position("9H", ["JS 9S 9C", "JD KD"], rules="mau-mau")
    play(game, "JS:D")
    assert legal(game, 1) == ["KD"]


def test_mau_mau_a_turned_up_seven_must_be_answered_or_taken():
    deals = (pesten.Round.deal(pesten.load_rules("mau-mau"), 3, seed=seed) for seed in range(100))
    game = next(game for game in deals if game.discard[0].rank is pesten.Rank.SEVEN)
    play(game, "draw")
    assert (counts(game), game.turn) == ((5, 7, 5), 1)


def test_crazy_eights_draw_until_a_card_fits_without_reshuffling_or_knocking():
    game = position("6H", ["9S", "KC KD"], "3C 2D 5H", "crazy-eights", under="QS QD")
    play(game, "draw", "5H")
    assert (hand(game, 0), legal(game, 1)) == (cards("9S 3C 2D"), ["pass"])
    game = position("6H", ["3H 9S", "KC KD"], rules="crazy-eights")
    play(game, "3H")
    assert not game.owes_knock(0)
