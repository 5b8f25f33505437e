"""The extra rules, clause by clause, each switched on by itself."""

import pytest

import pesten
from pesten.cards import JOKER
from pesten.engine import events
from tests.tabletop import cards, hand, legal, play, position

STOCK = "3C 5C QS 9D 2D AS"
EXTRAS = {"10": "10H", "king": "KH", "ace": "AH"}


@pytest.mark.parametrize("extra", [*EXTRAS, "joker"])
@pytest.mark.parametrize("card", EXTRAS.values())
def test_each_extra_rule_is_switched_on_by_itself(extra, card):
    game = position("6H", [f"{card} 9S 9C", "KC 4C", "5D 6D"], STOCK, f"standaard+{extra}")
    acted = any(isinstance(event, events.Fired) for event in play(game, card))
    assert acted == (EXTRAS.get(extra) == card)
    assert (JOKER in game.rules.cards(3)) == (extra == "joker")


def test_the_preset_extra_has_all_four():
    assert (
        pesten.load_rules("extra").card_rules == pesten.load_rules("standaard+10+king+ace+joker").card_rules
    )


def test_extra_rules_can_be_added_between_rounds():
    match = pesten.Match(pesten.load_rules("standaard"), ["Oma", "Sem"])
    match.add(game := position("6H", ["3H", "4C"]))
    play(game, "3H")
    match.rules = pesten.load_rules("standaard+joker")
    assert len(match.deal().shuffles[0]) == 54


def test_rule_16_worked_example_on_a_ten_all_pass_their_whole_hand_to_the_left():
    game = position("6H", ["10H 9S", "KC 4C", "5D 6D 8D"], "3C 5C", "standaard+10")
    play(game, "10H")
    assert [hand(game, seat) for seat in range(3)] == [cards("5D 6D 8D"), ["9S"], cards("KC 4C")]
    assert (game.turn, game.view(None).owing) == (1, (1,))


def test_ruling_16_left_is_the_seat_whichever_way_play_runs():
    game = position("6H", ["KH 9S 9C", "KC 4C", "10H 6D 8D"], rules="standaard+10+king")
    play(game, "KH", "10H")
    assert (hand(game, 0), game.turn) == (cards("6D 8D"), 1)


def test_ruling_16_earlier_knocks_and_debts_lapse_and_whoever_holds_one_card_owes_a_knock():
    game = position("6H", ["3H 9S", "4H 9C", "10H 6D 8D", "5C 5S"], rules="standaard+10")
    play(game, "3H", "4H!", "10H")
    assert (game.view(None).owing, game.view(None).knocked) == ((1, 2), ())


def test_ruling_16_a_knock_sent_along_with_the_ten_counts_for_the_new_hand():
    game = position("6H", ["10H 9S 9C", "KC"], rules="standaard+10")
    play(game, "10H!")
    assert (hand(game, 0), game.owes_knock(0)) == (["KC"], False)


def test_rule_17_a_king_reverses_the_order_of_play():
    game = position("6H", ["KH 9S 9C", "KC 4C 4D", "3H 6D 8D"], rules="standaard+king")
    for card, following in [("KH", 2), ("3H", 1)]:
        play(game, card)
        assert game.turn == following


def test_rule_17_a_second_king_turns_it_back():
    game = position("6H", ["KH 9S 9C", "4C 4D", "KC 6D 8D"], rules="standaard+king")
    play(game, "KH", "KC")
    assert (game.turn, game.view(0).clockwise) == (0, True)


def test_rule_17_the_next_player_is_then_the_one_on_the_right():
    game = position("6H", ["KH 9S 9C", "4C 4D", "2H 6D 8D"], STOCK, "standaard+king")
    play(game, "KH", "2H")
    assert game.view(None).counts == (2, 4, 2)


def test_ruling_17_with_two_players_the_other_is_simply_next():
    game = position("6H", ["KH 9S 9C", "4C 4D"], rules="standaard+king")
    play(game, "KH")
    assert game.turn == 1


def test_ruling_17_every_round_starts_clockwise():
    match = pesten.Match(pesten.load_rules("standaard+king"), ["Oma", "Sem", "Noor"])
    match.add(game := position("6H", ["KH 9S 9C", "4C 4D", "3H"], rules=match.rules))
    play(game, "KH", "3H")
    view = match.deal().view(None)
    assert (view.dealer, view.turn, view.clockwise) == (2, 0, True)


def test_rule_18_on_an_ace_all_others_draw_one_and_nobody_loses_a_turn():
    game = position("6H", ["AH 9S 9C", "4C 4D", "6D 8D"], STOCK, "standaard+ace")
    play(game, "AH")
    assert [hand(game, seat) for seat in range(3)] == [cards("9S 9C"), cards("4C 4D 3C"), cards("6D 8D 5C")]
    assert game.turn == 1


def test_ruling_18_they_draw_in_order_of_play():
    game = position("6H", ["KH 9S 9C", "4C 4D", "AH 6D 8D"], STOCK, "standaard+king+ace")
    assert [event.seat for event in play(game, "KH", "AH") if isinstance(event, events.Drew)] == [1, 0]


def test_rule_19_after_a_joker_the_next_player_draws_five_and_misses_a_turn():
    game = position("6H", ["JOKER 9S 9C", "JOKER 4D", "6D 8D"], STOCK, "standaard+joker")
    play(game, "JOKER")
    assert (hand(game, 1), game.turn) == (cards("JOKER 4D 3C 5C QS 9D 2D"), 2)


def test_rule_19_a_joker_may_be_played_on_any_card_also_against_a_named_suit():
    game = position("6H", ["JH 9S 9C", "JOKER 4D"], STOCK, "standaard+joker")
    play(game, "JH:S")
    assert legal(game, 1) == ["JOKER"]


@pytest.mark.parametrize(("players", "jokers"), [(6, 2), (7, 4)])
def test_ruling_19_two_jokers_a_pack(players, jokers):
    game = pesten.Round.deal(pesten.load_rules("standaard+joker"), players, seed=1)
    assert game.shuffles[0].count(JOKER) == jokers


def test_ruling_19_any_card_may_follow_a_joker():
    game = position("6H", ["JOKER 9S 9C", "KC 4D", "6D 8S 3H"], STOCK, "standaard+joker")
    play(game, "JOKER")
    assert legal(game, 2) == cards("6D 8S 3H")


def test_ruling_19_any_card_may_follow_a_joker_that_was_turned_up():
    rules = pesten.load_rules("standaard+joker")
    deals = (pesten.Round.deal(rules, 3, seed=seed) for seed in range(1000))
    game = next(game for game in deals if game.discard == [JOKER])
    assert (game.turn, game.view(None).counts) == (1, (8, 8, 8))
    assert {move.card for move in game.legal_moves(1)} == set(game.hands[1])


def test_ruling_19_a_player_whose_only_playable_card_is_a_joker_may_not_draw():
    assert legal(position("6H", ["JOKER 9S", "KC"], STOCK, "standaard+joker"), 0) == ["JOKER"]
