"""The standard game, clause by clause: knocking, going out, and the match."""

import pytest

import pesten
from pesten.engine import events
from tests.tabletop import cards, hand, legal, play, position

STOCK = "3C 5C QS 9D 2D"


def one_card_left():
    game = position("6H", ["3H 9S", "KH 4C 4D", "QH 5D 5S"], STOCK)
    play(game, "3H")
    return game


def match_of(rounds=None, **more):
    return pesten.Match(pesten.load_rules("standaard"), ["Oma", "Sem", "Noor"], rounds, **more)


def win(match, seat):
    game = position("6H", ["3H", "4H", "5H"], turn=seat)
    match.add(game)
    play(game, *game.legal_moves(seat))


def test_rule_2_the_oldest_player_deals_first():
    assert match_of(dealer=2).deal().dealer == 2


def test_ruling_2_if_nobody_says_who_is_oldest_the_first_seat_deals():
    assert match_of().deal().dealer == 0


def test_rule_2_the_winner_of_a_round_deals_the_next():
    match = match_of()
    win(match, 2)
    assert match.deal().dealer == 2


def test_ruling_2_after_a_round_without_a_winner_the_same_dealer_deals_again():
    match, game = match_of(), position("6H", ["3C", "4C", "5C"], turn=2)
    match.add(game)
    play(game, "draw", "draw", "draw")
    assert match.deal().dealer == game.dealer == 1


def test_rule_13_a_player_who_knocks_is_safe():
    game = one_card_left()
    assert game.apply(0, "knock") == [events.Knocked(0)]
    assert game.apply(0, "forget") == []
    assert hand(game, 0) == ["9S"]


def test_rule_13_a_player_who_forgets_draws_four_cards():
    game = one_card_left()
    game.apply(0, "forget")
    assert hand(game, 0) == cards("9S 3C 5C QS 9D")
    assert not game.owes_knock(0)


def test_ruling_13_the_knock_is_owed_from_the_moment_a_play_leaves_one_card():
    game = position("6H", ["3H 9S", "KH 4C 4D"], STOCK)
    assert not game.owes_knock(0)
    play(game, "3H")
    assert game.owes_knock(0)


def test_ruling_13_the_knock_is_owed_afresh_each_time():
    game = position("6H", ["3H 9S", "KH 4H 4D 5D"], "9H 5C")
    play(game, "3H!", "KH", "draw", "4H", "9H")
    assert game.owes_knock(0)


def test_ruling_13_play_goes_on_meanwhile_and_a_knock_is_valid_out_of_turn():
    game = one_card_left()
    play(game, "KH")
    assert game.owes_knock(0)
    game.apply(0, "knock")
    assert (game.owes_knock(0), game.turn) == (False, 2)


def test_ruling_13_the_knock_may_be_sent_along_with_the_play():
    game = position("6H", ["3H 9S", "KH 4C"], STOCK)
    assert events.Knocked(0) in play(game, "3H!")
    assert not game.owes_knock(0)


@pytest.mark.parametrize("last", ["3H", "3H!"])
def test_ruling_13_worked_example_playing_the_last_card_first_counts_as_forgetting(last):
    game = position("6H", ["7H 3H", "KC 4C"], STOCK)
    play(game, "7H", last)
    assert (hand(game, 0), game.turn) == (cards("3C 5C QS 9D"), 1)


def test_ruling_13_after_the_four_cards_that_card_is_played_as_usual():
    game = position("6H", ["7H 2H", "KC 4C"], f"{STOCK} AS KS")
    play(game, "7H", "2H")
    assert (hand(game, 0), hand(game, 1)) == (cards("3C 5C QS 9D"), cards("KC 4C 2D AS"))


def test_ruling_13_the_penalty_costs_no_turn():
    game = one_card_left()
    play(game, "KH", "QH")
    game.apply(0, "forget")
    assert (game.turn, legal(game, 0)) == (0, ["QS"])


def test_ruling_13_the_debt_lapses_if_the_hand_grows():
    game = position("6H", ["3H 9S", "2H 4C 4D"], STOCK)
    play(game, "3H", "2H")
    assert not game.owes_knock(0)
    assert game.apply(0, "forget") == []


@pytest.mark.parametrize("seat", [0, 1])
def test_ruling_13_a_knock_that_is_not_owed_changes_nothing(seat):
    game = position("6H", ["3H 9S", "KH"], STOCK)
    before = game.view(seat)
    assert game.apply(seat, "knock") == []
    assert (game.view(seat), game.moves) == (before, [])


def test_ruling_13_a_knock_that_comes_too_early_does_not_count_for_later():
    game = position("6H", ["7H 3H 9S", "KH 4C"], STOCK)
    play(game, "7H!", "3H")
    assert game.owes_knock(0)


def test_rule_14_worked_example_the_first_to_play_their_last_card_wins():
    game = position("6H", ["7H 2H", "KC 4C"], "3C 5C")
    play(game, "7H", "knock", "2H")
    assert (game.over, game.winner, hand(game, 1)) == (True, 0, cards("KC 4C"))
    assert legal(game, 0) == legal(game, 1) == []


@pytest.mark.parametrize("last", ["2H", "7H", "8H", "JH", "10H", "KH", "AH", "JOKER"])
def test_ruling_14_any_card_may_be_the_last_and_its_effect_is_not_carried_out(last):
    game = position("6H", [last, "KC 4C"], STOCK, rules="extra")
    assert [type(event) for event in play(game, last)] == [events.Played, events.WentOut, events.RoundEnded]
    assert game.winner == 0


def test_rule_15_whoever_wins_most_rounds_wins_the_match():
    match = match_of(rounds=3)
    for seat in (1, 0, 1):
        assert not match.over
        win(match, seat)
    assert (match.over, match.winners) == (True, ["Sem"])
    assert match.score.wins == {"Oma": 1, "Sem": 2, "Noor": 0}


def test_ruling_15_the_number_of_rounds_may_be_left_open():
    match = match_of()
    for _ in range(20):
        win(match, 2)
    assert (match.over, match.winners) == (False, ["Noor"])


def test_ruling_15_a_tie_is_a_shared_win_unless_one_more_round_is_played():
    match = match_of(rounds=2)
    win(match, 0)
    win(match, 2)
    assert (match.over, match.winners) == (True, ["Oma", "Noor"])
    match.rounds += 1
    assert not match.over
    win(match, 2)
    assert (match.over, match.winners) == (True, ["Noor"])
