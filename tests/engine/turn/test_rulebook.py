"""The standard game, clause by clause: setting up, a turn and the special cards."""

from collections import Counter

import pytest

import pesten
from pesten.cards import CARDS, JOKER
from pesten.engine import events
from pesten.engine.chance import Recorded
from pesten.engine.turn import dealing
from tests.tabletop import cards, hand, legal, play, position

PACK = CARDS[:52]


def deal(players=4, dealer=0, seed=1):
    return pesten.Round.deal(pesten.load_rules("standaard"), players, dealer, seed)


def all_cards(game):
    return Counter([card for pile in [*game.hands, game.stock, game.discard] for card in pile])


def deal_turning_up(notation):
    """Two players, from a pack in order but for the card that is turned up."""
    card = pesten.Card.parse(notation)
    rest = [other for other in PACK if other is not card]
    stacked = Recorded([[*rest[:16], card, *rest[16:]]])
    return pesten.Round(dealing.deal(pesten.load_rules("standaard"), 2, 0, stacked))


def test_rule_1_one_pack_of_52_cards_without_jokers():
    assert all_cards(deal()) == Counter(PACK)
    assert JOKER not in all_cards(deal())


@pytest.mark.parametrize(("players", "packs"), [(2, 1), (6, 1), (7, 2), (10, 2)])
def test_ruling_1_from_seven_players_on_a_second_pack_joins(players, packs):
    assert all_cards(deal(players)) == Counter(PACK * packs)


@pytest.mark.parametrize("players", [-1, 0, 1, 11])
def test_ruling_1_two_to_ten_play(players):
    with pytest.raises(pesten.SetupError) as refusal:
        deal(players)
    assert refusal.value.explain("en") == f"Pesten is for 2 to 10 players, not {players}"


def test_rule_3_the_dealer_deals_one_card_at_a_time_until_everyone_has_eight():
    game = deal(players=3, dealer=1)
    shuffled = list(game.shuffles[0])
    assert game.hands == [shuffled[1:24:3], shuffled[2:24:3], shuffled[0:24:3]]


def test_rule_3_the_dealer_shuffles():
    assert deal(seed=1).hands == deal(seed=1).hands != deal(seed=2).hands
    assert deal(seed=None).hands != deal(seed=None).hands


def test_rule_3_cards_are_dealt_face_down():
    dealt = [event for event in deal().view(2).history if isinstance(event, events.Dealt)]
    assert [event.seat for event in dealt if event.cards] == [2]


def test_rule_4_the_rest_is_the_stock_and_its_top_card_starts_the_discard():
    game = deal()
    assert game.discard + game.stock == list(game.shuffles[0][32:])
    assert len(game.discard) == 1


@pytest.mark.parametrize("special", ["2S", "7S", "8S", "JS"])
def test_rule_4_a_special_first_card_has_no_effect(special):
    view = deal_turning_up(special).view(1)
    assert (view.turn, view.phase, view.counts) == (1, pesten.Phase.PLAY, (8, 8))


def test_ruling_4_a_turned_up_jack_asks_for_its_own_suit_or_another_jack():
    assert legal(deal_turning_up("JS"), 1) == ["draw"]
    assert legal(deal_turning_up("JD"), 1) == cards("3D")
    assert legal(position("JS", ["4S JH 4H", "KC"]), 0) == cards("4S JH JH:C JH:D JH:S")


@pytest.mark.parametrize(("dealer", "first"), [(0, 1), (2, 3), (3, 0)])
def test_rule_5_the_player_to_the_dealers_left_begins(dealer, first):
    assert deal(dealer=dealer).turn == first


def test_rule_5_play_goes_clockwise():
    game = position("6H", ["3H 9S 5S", "4H 9C 5C", "5H 9D 5D"])
    for card, following in [("3H", 1), ("4H", 2), ("5H", 0)]:
        play(game, card)
        assert game.turn == following


def test_rule_6_worked_example_a_card_has_the_same_rank_or_suit_also_a_special_one():
    game = position("6H", ["6S 9H JC 4D", "KC 4C"], "3C 5C")
    assert legal(game, 0) == cards("6S 9H")


def test_rule_6_no_special_card_is_wild():
    assert legal(position("6H", ["2C 7C 8C JC", "KC"], "3C"), 0) == ["draw"]


def test_rule_7_worked_example_who_cannot_play_draws_one_card_which_waits_a_turn():
    game = position("6H", ["9S 4D", "KC 4C"], "3H 5C")
    play(game, "draw")
    assert hand(game, 0) == cards("9S 4D 3H")
    assert game.turn == 1
    assert legal(game, 0) == []


@pytest.mark.parametrize("move", ["draw", "pass"])
def test_ruling_7_who_can_play_may_not_draw_or_pass(move):
    with pytest.raises(pesten.IllegalMove):
        play(position("6H", ["9H 4D", "KC 4C"], "3H 5C"), move)


def test_rule_8_the_moment_the_last_card_is_drawn_the_discard_becomes_the_stock():
    game = position("6H", ["9S 4D", "KC 4C"], "3C", under="QS QD QC")
    play(game, "draw")
    assert sorted(map(str, game.stock)) == cards("QS QD QC")
    assert list(map(str, game.discard)) == ["6H"]


def test_rule_8_the_new_stock_is_shuffled():
    under = "2S 3S 4S 5S 6S 7S 8S 10S JS QS KS AS"
    game = position("6H", ["9S 4D", "KC 4C"], "3C", under=under)
    play(game, "draw")
    assert list(map(str, game.stock)) not in (under.split(), under.split()[::-1])


def test_ruling_8_the_stock_is_also_renewed_in_the_middle_of_a_penalty():
    game = position("6H", ["2H 9S 5D", "KC 4C"], "3C")
    play(game, "2H")
    assert hand(game, 1) == cards("KC 4C 3C 6H")
    assert list(map(str, game.discard)) == ["2H"]


def test_ruling_8_with_nothing_to_shuffle_it_happens_when_someone_next_has_to_draw():
    game = position("6H", ["9S 4D", "5H KC 4C"], "3C")
    play(game, "draw", "5H")
    assert game.stock == []
    play(game, "draw")
    assert hand(game, 0) == cards("9S 4D 3C 6H")


def test_ruling_8_who_must_draw_more_than_there_is_takes_what_there_is_and_owes_nothing():
    game = position("6H", ["2H 9H 5D", "KH 4C 4D"])
    play(game, "2H")
    assert hand(game, 1) == cards("KH 4C 4D 6H")
    play(game, "KH", "9H")
    assert hand(game, 1) == cards("4C 4D 6H")


def test_a_round_in_which_nobody_can_play_or_draw_ends_without_a_winner():
    game = position("6H", ["9S 4D", "KC 4C"])
    play(game, "draw")
    assert not game.over
    play(game, "draw")
    assert (game.over, game.winner, game.result.ending) == (True, None, events.Ending.BLOCKED)


def test_rule_9_worked_example_after_a_two_the_next_player_draws_two_and_takes_a_turn():
    game = position("6H", ["2H 9S 5D", "2C 4D"], "3C 5C QS")
    play(game, "2H")
    assert hand(game, 1) == cards("2C 4D 3C 5C")
    assert (game.turn, legal(game, 1)) == (1, ["2C"])


def test_ruling_9_nothing_answers_a_two():
    game = position("6H", ["2H 9S 5D", "2C 4D"], "3C 5C QS KS AS")
    play(game, "2H", "2C")
    assert hand(game, 0) == cards("9S 5D QS KS")


def test_ruling_9_a_victim_who_then_cannot_play_draws_once_more():
    game = position("6H", ["2H 9S 5D", "KC 4D"], "3C 5C QS KS")
    play(game, "2H", "draw")
    assert (len(game.hands[1]), game.turn) == (5, 0)


def test_rule_10_after_a_seven_the_player_may_play_one_more_card():
    game = position("6H", ["7H 3H 4H 9C", "KC 4C"])
    play(game, "7H", "3H")
    assert game.turn == 1


def test_ruling_10_the_extra_card_must_match():
    game = position("6H", ["7H 3H 6S 9C", "KC 4C"], "3C")
    play(game, "7H")
    assert legal(game, 0) == cards("3H pass")


def test_ruling_10_the_extra_card_has_its_own_effect():
    game = position("6H", ["7H 2H 6S 9C", "KC 4C"], "3C 5C QS")
    play(game, "7H", "2H")
    assert (len(game.hands[1]), game.turn) == (4, 1)


def test_ruling_10_worked_example_sevens_chain_and_passing_draws_nothing():
    game = position("6H", ["7H 7S 9C 4D", "KC 4C"], "3C 5C")
    play(game, "7H", "7S")
    assert legal(game, 0) == ["pass"]
    play(game, "pass")
    assert (hand(game, 0), game.turn) == (cards("9C 4D"), 1)


def test_ruling_10_a_player_with_a_matching_card_may_pass_too():
    game = position("6H", ["7H 3H 9C", "KC 4C"], "3C")
    play(game, "7H", "pass")
    assert (hand(game, 0), game.turn) == (cards("3H 9C"), 1)


@pytest.mark.parametrize(("others", "following"), [(["8C 4C", "KD 4D"], 2), (["8C 4C"], 0)])
def test_rule_11_after_an_eight_the_next_player_misses_a_turn(others, following):
    game = position("6H", ["8H 3H 9C", *others])
    assert events.Skipped(1) in play(game, "8H")
    assert game.turn == following


def test_rule_11_only_one_turn_is_missed():
    game = position("6H", ["8H 3H 9C 9D", "8C 4C"])
    play(game, "8H", "3H")
    assert game.turn == 1


def test_rule_12_worked_example_after_a_jack_comes_the_named_suit_or_a_jack():
    game = position("6C", ["JC 9S 5D", "JH 4D 4C"], "3C 5C")
    play(game, "JC:D")
    assert legal(game, 1) == cards("4D JH JH:C JH:D JH:S")


@pytest.mark.parametrize("move", ["JC", "JC:C"])
def test_rule_12_naming_another_suit_is_optional(move):
    game = position("6C", ["JC 9S 5D", "4D 4C"])
    play(game, move)
    assert legal(game, 1) == ["4C"]


def test_ruling_12_the_named_suit_holds_until_a_card_is_played():
    game = position("6C", ["JC 9C 5D 5S", "4S 5C"], "3S 4H", under="QH")
    play(game, "JC:D", "draw")
    assert legal(game, 0) == ["5D"]
    play(game, "5D")
    assert legal(game, 1) == ["5C"]


def test_ruling_12_the_named_suit_outlasts_a_reshuffle():
    game = position("6C", ["JC 9C 5D", "4S 5C"], "3S")
    play(game, "JC:D", "draw")
    assert (len(game.discard), legal(game, 0)) == (1, ["5D"])
