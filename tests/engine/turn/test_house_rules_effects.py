"""What people play, as rule files: rules 26 to 47, on runs, moving cards, answers and scoring."""

import pytest

import pesten
from pesten.engine import events
from tests.engine.house import STACKING, counts, table
from tests.tabletop import cards, hand, house, legal, play


def shown_to(game, seat):
    history = game.view(seat).history
    return [event.seat for event in history if isinstance(event, events.Revealed) and event.cards]


def test_26_a_seven_sheds_its_suit_and_only_the_last_card_acts():
    text = '[cards.7]\neffects = [{ again = "any", cards = "same suit", acts = "last" }]'
    game = table(text, "7H 2H 8H 7C 9S", "4H 4D", "KC KD")
    play(game, "7H")
    assert legal(game, 0) == cards("2H 8H pass")
    play(game, "2H", "8H", "pass")
    assert (counts(game), game.turn) == ((2, 2, 2), 2)


def test_27_several_cards_of_one_rank_in_one_turn():
    game = table('[cards.any]\neffects = [{ again = "any", cards = "same rank" }]', "9H 9S 9C 4H 4C", "KC KD")
    play(game, "9H")
    assert legal(game, 0) == cards("9S 9C pass")
    play(game, "9S", "9C", "pass")
    assert (counts(game), game.turn) == ((2, 2), 1)


def test_28_a_run_of_neighbouring_cards_in_one_suit():
    text = '[cards.any]\neffects = [{ again = "any", cards = "same suit neighbouring rank" }]'
    game = table(text, "3H 4H 5H 4C 9H", "KC KD")
    for card, following in [("3H", "4H"), ("4H", "5H"), ("5H", "")]:
        play(game, card)
        assert legal(game, 0) == cards(f"{following} pass")


def test_29_play_goes_on_until_one_loser_is_left():
    game = table('round_ends = "one left"', "3H", "4H 5H", "KH KD KC")
    play(game, "3H", "4H!", "KH")
    assert (game.over, game.turn) == (False, 1)
    play(game, "5H")
    assert (game.result.places, game.result.loser, game.winner) == ((0, 1), 2, 0)


@pytest.mark.parametrize(("card", "following"), [("5H", "3D 5D"), ("10H", "10D KD KH")])
def test_30_after_a_five_comes_a_five_or_lower_and_after_a_ten_a_ten_or_higher(card, following):
    text = '[cards.5]\neffects = ["demand 5 or lower"]\n[cards.10]\neffects = ["demand 10 or higher"]'
    game = table(text, "5H 10H 9S", "3D 5D 9H 10D KD KH")
    play(game, card)
    assert legal(game, 1) == cards(following)


@pytest.mark.parametrize(
    ("effect", "to_player", "to_third"),
    [('{ reveal = "next" }', [1], [1]), ('{ reveal = "others", to = "self" }', [1, 2], [2])],
)
def test_31_on_a_ten_hands_are_shown(effect, to_player, to_third):
    game = table(f'[cards.10]\nname = "Tien zien"\neffects = [{effect}]', "10H 9S 9C", "4H 4D", "KC KD")
    play(game, "10H")
    assert (shown_to(game, 0), shown_to(game, 2)) == (to_player, to_third)
    assert game.view(0).knowledge().surely_holds(1) == sorted(game.hands[1])


def test_32_on_a_ten_everyone_passes_one_card_to_the_left_all_at_once():
    game = table('[cards.10]\neffects = [{ pass = 1, to = "left" }]', "10H 9S 9C", "4H 4D", "KC")
    play(game, "10H", "give:9S")
    assert legal(game, 1) == cards("give:4H give:4D")
    play(game, "give:4D")
    assert [hand(game, seat) for seat in range(3)] == [cards("9C KC"), cards("4H 9S"), ["4D"]]
    assert game.turn == 1


def test_33_on_a_ten_swap_hands_with_the_next_player():
    game = table('[cards.10]\neffects = [{ swap = "all", with = "next" }]', "10H 9S 9C", "4H", "KC KD")
    play(game, "10H")
    assert [hand(game, seat) for seat in range(3)] == [["4H"], cards("9S 9C"), cards("KC KD")]
    assert game.owes_knock(0)


def test_34_on_a_six_give_a_card_away():
    game = table('[cards.6]\neffects = [{ give = 1, to = "chosen" }]', "6C 9S 9C", "4H 4D", "KC KD")
    play(game, "6C", "player:2", "give:9S!")
    assert (hand(game, 2), game.turn, game.view(0).knocked) == (cards("KC KD 9S"), 1, (0,))


def test_35_on_a_three_everyone_else_draws_one():
    game = table('[cards.3]\neffects = [{ draw = 1, who = "others" }]', "3H 9S 9C", "4H 4D", "KC KD")
    play(game, "3H")
    assert counts(game) == (2, 3, 3)


def test_36_a_skip_is_answered_with_a_skip_which_passes_it_on():
    game = table('[cards.8]\neffects = ["skip", "answer pass"]', "8H 9S 9C", "8C 4H 4D", "KC KD")
    play(game, "8H")
    assert legal(game, 1) == cards("8C pass")
    assert play(game, "8C", "pass")[-1] == events.Skipped(2)
    assert (game.turn, game.view(0).skips) == (0, (0, 0, 0))


def test_37_a_card_passes_a_penalty_on_without_adding_to_it():
    game = table('[cards.ace]\neffects = ["answer pass"]', "2H 9S 9C", "AH 4H 4D", "KC KD")
    play(game, "2H", "AH", "draw")
    assert (counts(game), game.turn) == ((2, 2, 4), 2)


def test_38_a_card_cancels_a_penalty():
    game = table('[cards.queen]\neffects = ["answer cancel"]', "2H 9S 9C", "QH 4H 4D", "KC KD")
    assert events.Cancelled(1) in play(game, "2H", "QH")
    assert (counts(game), game.turn, game.view(2).penalty) == ((2, 2, 2), 2, None)


@pytest.mark.parametrize("wild", ["true", '"not pending"'])
def test_39_a_wild_card_cannot_dodge_a_penalty(wild):
    game = table(f"{STACKING}[cards.jack]\nwild = {wild}", "2H 9S 9C", "JC 4H 4D")
    play(game, "2H")
    assert legal(game, 1) == ["draw"]
    play(game, "draw")
    assert "JC" in legal(game, 1)


@pytest.mark.parametrize(
    ("top", "card", "drawn"), [("6H", "5H", 5), ("6D", "5D", 0), ("6C", "JC", 3), ("6H", "JH", 0)]
)
def test_40_an_effect_belongs_to_one_suit_or_colour_of_a_rank(top, card, drawn):
    text = '[cards."harten 5"]\neffects = ["draw 5"]\n[cards."black jacks"]\neffects = ["draw 3"]'
    game = table(text, f"{card} 9S 9C", "4H 4D", top=top)
    play(game, card)
    assert counts(game)[1] == 2 + drawn


@pytest.mark.parametrize(("effect", "held", "skips"), [("draw", 3, 0), ("skip", 2, 1)])
def test_41_the_player_picks_who_draws_or_is_skipped(effect, held, skips):
    game = table(f'[cards.3]\neffects = [{{ {effect} = 1, who = "chosen" }}]', "3H 9S 9C", "4H 4D", "KC KD")
    play(game, "3H")
    assert legal(game, 0) == ["player:1", "player:2"]
    play(game, "player:2")
    assert (counts(game)[2], game.view(0).skips[2], game.turn) == (held, skips, 1)


def test_42_the_player_names_the_rank_that_must_follow():
    game = table('[cards.queen]\neffects = ["demand rank"]', "QH 9S 9C", "4H 4D KH QC")
    play(game, "QH")
    assert len(legal(game, 0)) == 13
    play(game, "rank:4")
    assert legal(game, 1) == cards("4H 4D")


def test_43_play_runs_anticlockwise():
    text = 'direction = "anticlockwise"'
    game = table(text, "3H 9S 9C", "4H 4D", "KC KD")
    play(game, "3H")
    assert (game.turn, pesten.Round.deal(house(text), 4, dealer=0, seed=1).turn) == (2, 3)


def test_44_cards_left_in_hand_score_points_up_to_a_limit_and_a_jack_doubles_them():
    text = 'score = "penalty points"\nscore_limit = 50\n[cards.jack]\npoints = 20\nmultiplier = 2'
    match = pesten.Match(house(text), ["Oma", "Sem", "Noor"])
    for last, points in [("3H", (0, 8, 30)), ("JH", (0, 16, 60))]:
        assert not match.over
        match.add(game := table(text, last, "4H 4D", "KC JD"))
        play(game, last)
        assert game.result.points == points
    assert (match.over, match.winners, match.score.points["Noor"]) == (True, ["Oma"], 90)


@pytest.mark.parametrize(("last", "winner"), [("3H!", 0), ("3H", None)])
def test_45_the_last_card_must_be_announced_too(last, winner):
    game = table("knock_going_out = true", "7H 3H", "4H 4D")
    play(game, "7H!", last)
    assert game.winner == winner


@pytest.mark.parametrize(("who", "dealer"), [("loser", 2), ("left", 0), ("same", 3), ("winner", 0)])
def test_46_someone_else_deals_next(who, dealer):
    game = table(f'next_dealer = "{who}"', "3H", "4H", "KC KD", "QC")
    play(game, "3H")
    assert (game.dealer, game.result.next_dealer) == (3, dealer)


def test_47_without_a_reshuffle_a_stuck_player_passes_once_the_stock_is_gone():
    game = table("reshuffle = false", "3H 9S 9C", "4C 4D", stock="KS")
    play(game, "3H", "draw")
    assert (game.stock, legal(game, 0)) == ([], ["pass"])
    play(game, "pass", "pass")
    assert (game.winner, game.result.ending) == (None, events.Ending.BLOCKED)
