"""Rule sets that no list has: the parts of the vocabulary have to work together."""

import pytest

import pesten
from pesten.engine import events
from tests.engine.house import STACKING, counts, table
from tests.tabletop import cards, hand, legal, play

PLACES = 'round_ends = "one left"\n'
SEND_BACK = '[cards.ace]\neffects = ["answer back"]\n'
CHOSEN_VICTIM = '[cards.2]\neffects = [{ draw = 2, who = "chosen" }, "answer add"]\n'


def runs(acts="every"):
    return f'[cards.any]\neffects = [{{ again = "any", cards = "same rank", acts = "{acts}" }}]\n'


@pytest.mark.parametrize(("acts", "drawn"), [("every", 8), ("last", 4), ("first", 4)])
def test_stacking_with_runs_of_one_rank(acts, drawn):
    game = table(
        STACKING + runs(acts), "2H 2S 9S 9C", "2C 2D 4H 4D", "KC KD", stock="3C 5C QS 9D AS KS 10S 4S 6S"
    )
    play(game, "2H", "2S", "pass", "2C", "2D", "pass", "draw")
    assert (counts(game), game.turn) == ((2, 2, 2 + drawn), 2)


def test_a_pair_of_eights_costs_the_next_player_two_turns():
    game = table(runs(), "8H 8S 9S 9C", "4H 4D", "KC KD", "QC QD")
    play(game, "8H", "8S", "pass")
    assert (game.turn, game.view(0).skips) == (2, (0, 1, 0, 0))


def test_circuits_that_everyone_misses_are_told_once():
    game = table(
        '[cards.8]\neffects = [{ skip = 100, who = "everyone" }, "skip"]', "8H 9S 9C", "4H 4D", "KC KD"
    )
    assert [event.seat for event in play(game, "8H") if isinstance(event, events.Skipped)] == [1, 2, 0, 1]
    assert (game.turn, game.view(0).skips) == (2, (0, 0, 0))


def test_a_pair_of_jacks_of_which_the_last_names_the_suit():
    game = table(runs("last"), "JH JS 9S 9C", "4H 4D 7S")
    play(game, "JH", "JS", "pass", "suit:D")
    assert legal(game, 1) == ["4D"]


def test_a_run_that_must_be_begun_may_be_ended_without_drawing():
    game = table(
        '[cards.7]\neffects = [{ again = "any", cards = "same suit", or = "draw" }]', "7H 3H 4H 9C", "KC"
    )
    play(game, "7H")
    assert legal(game, 0) == cards("3H 4H")
    play(game, "3H")
    assert legal(game, 0) == cards("4H pass")


def test_a_penalty_that_is_sent_back_hits_its_sender_and_play_goes_on():
    game = table(STACKING + SEND_BACK, "2H 9S 9C", "AH 4H 4D", "KC KD")
    play(game, "2H", "AH", "draw")
    assert (counts(game), game.turn) == ((4, 2, 2), 2)


def test_a_penalty_can_be_sent_back_and_forth():
    game = table(STACKING + SEND_BACK, "2H AC 9S 9C", "AH 4H 4D", "KC KD")
    play(game, "2H", "AH", "AC", "draw")
    assert (counts(game), game.turn) == ((2, 4, 2), 1)


def test_a_card_that_adds_and_sends_back():
    text = '[cards.3]\neffects = ["answer add", { draw = 3, who = "previous" }]'
    game = table(text, "2H 9S 9C", "3H 4H 4D", "KC KD")
    play(game, "2H", "3H", "draw")
    assert counts(game) == (7, 2, 2)


def test_a_reversing_answer_turns_the_penalty_round():
    game = table('[cards.king]\neffects = ["answer pass", "reverse"]', "2H 9S 9C", "KH 4H 4D", "KC KD")
    play(game, "2H", "KH", "draw")
    assert (counts(game), game.turn) == ((4, 2, 2), 0)


def test_answering_the_skip_of_a_joker_does_not_escape_its_draw():
    game = table(
        'with = ["joker"]\n[cards.8]\neffects = ["skip", "answer pass"]', "JOKER 9S 9C", "8H 4D", "KC KD"
    )
    play(game, "JOKER", "8H", "pass")
    assert (counts(game), game.turn) == ((2, 6, 2), 0)


def test_a_chosen_victim_who_takes_the_cards_does_not_take_the_turn():
    game = table(CHOSEN_VICTIM, "2H 9S 9C", "4H 4D", "2C KC KD", "QC QD")
    play(game, "2H", "player:2", "draw")
    assert (counts(game), game.turn) == ((2, 2, 5, 2), 1)


def test_a_chosen_victim_who_answers_chooses_the_next_victim_and_play_goes_on_from_there():
    game = table(CHOSEN_VICTIM, "2H 9S 9C", "4H 4D", "2C KC KD", "QC QD")
    play(game, "2H", "player:2", "2C", "player:0", "draw")
    assert (counts(game), game.turn) == ((6, 2, 2, 2), 3)


def test_playing_on_for_places_a_penalty_passes_over_whoever_is_out():
    game = table(PLACES + STACKING, "3H", "2H 4H 4D", "2C KC KD")
    play(game, "3H", "2H", "2C", "draw")
    assert (counts(game), game.turn) == ((0, 6, 2), 1)


@pytest.mark.parametrize(("last_card_acts", "drawn"), [("false", 2), ("true", 4)])
def test_playing_on_for_places_going_out_on_an_answer_moves_the_penalty_on(last_card_acts, drawn):
    game = table(f"last_card_acts = {last_card_acts}\n{PLACES}{STACKING}", "2H 9S 9C", "2C", "KC KD")
    play(game, "2H", "2C", "draw")
    assert (counts(game), game.view(0).places, game.turn) == ((2, 0, 2 + drawn), (1,), 2)


def test_playing_on_for_places_hands_only_go_round_among_those_who_are_left():
    game = table(f'with = ["10"]\n{PLACES}', "3H", "10H 4H 4D", "KC KD KH")
    play(game, "3H", "10H")
    assert counts(game) == (0, 3, 2)


def test_a_last_card_that_acts_adds_to_the_points_of_the_loser():
    game = table(f'last_card_acts = true\nscore = "winner points"\n{STACKING}', "2H", "2C 4D")
    play(game, "2H")
    assert game.result.points == (2 + 4 + 3 + 5, 0)


def test_a_last_card_that_makes_its_own_player_draw_does_not_win():
    game = table('[cards.ace]\neffects = [{ draw = 1, who = "self", if = "last card" }]', "AH", "4H 4D")
    play(game, "AH")
    assert (game.over, hand(game, 0), game.owes_knock(0), game.turn) == (False, ["3C"], True, 1)


def test_giving_away_the_last_card_wins():
    game = table("[cards.6]\neffects = [{ give = 1 }]", "6C 9S", "4H 4D")
    play(game, "6C!")
    assert (game.winner, counts(game)) == (0, (0, 3))


MAKAO = """
    without = ["7", "8"]
    [cards."2, 3"]
    effects = ["answer add"]
    [cards.3]
    effects = ["draw 3"]
    [cards.4]
    effects = ["skip", "answer add"]
    [cards.jack]
    effects = [{ demand = "rank", among = "5-10", or = "jack" }]
    [cards.queen]
    wild = true
    effects = ["demand any"]
    [cards."king of spades"]
    effects = [{ draw = 5, who = "previous" }]
"""


def test_makao_twos_and_threes_stack_by_suit():
    game = table(MAKAO, "2H 9S 9C", "3H 3D 4D", "KC KD")
    play(game, "2H")
    assert legal(game, 1) == cards("3H draw")
    play(game, "3H", "draw")
    assert counts(game) == (2, 2, 7)


def test_makao_fours_add_up_to_several_turns_for_one_player():
    game = table(MAKAO, "4H 9C 9H 9S", "4C 10C 10D 10H", "KC KD")
    play(game, "4H", "4C", "pass", "9C", "10C")
    assert (game.turn, game.view(0).skips) == (0, (0, 0, 0))


def test_makao_a_jack_asks_for_a_plain_rank_and_a_queen_goes_on_and_under_anything():
    game = table(MAKAO, "JH 9S 9C", "QC 10H 5D")
    play(game, "JH")
    assert legal(game, 0) == sorted(f"rank:{rank}" for rank in range(5, 11))
    play(game, "rank:5")
    assert legal(game, 1) == cards("QC 5D")
    play(game, "QC")
    assert legal(game, 0) == cards("9S 9C")


def test_makao_the_king_of_spades_hits_the_previous_player():
    game = table(MAKAO, "KS 9S 9C", "4H 4D", "KC KD", top="KH", stock="5C 5S 6C 6D 6S 7S")
    play(game, "KS", "draw")
    assert (counts(game), game.turn) == ((2, 2, 7), 1)


SWITCH = """
    without = ["jack"]
    [cards."black jacks"]
    effects = ["draw 5", { answer = "add", on = "jack" }]
    [cards."red jacks"]
    effects = [{ answer = "cancel", on = "jack" }]
"""


@pytest.mark.parametrize(("moves", "held"), [("JS draw", (2, 2, 12)), ("JH", (2, 2, 2))])
def test_switch_a_black_jack_adds_to_a_black_jack_and_a_red_one_cancels_it(moves, held):
    game = table(SWITCH, "JC 9S 9C", "JS JH 4D", "KC KD", top="6C")
    play(game, "JC", *moves.split())
    assert (counts(game), game.turn) == (held, 2)


def test_switch_a_two_that_nothing_answers_is_drawn_at_once():
    game = table(SWITCH, "2H 9S 9C", "JS JH 4D")
    play(game, "2H")
    assert (counts(game), game.view(1).phase) == ((2, 5), pesten.Phase.PLAY)


def test_laying_the_same_rank_makes_the_next_player_sing():
    text = '[cards."same rank"]\neffects = [{ say = "Zing een liedje", who = "next" }]'
    game = table(text, "6C 9S 9C", "4C 4H 4D")
    told = [event.seats for event in play(game, "6C", "4C") if isinstance(event, events.Told)]
    assert told == [(1,)]


def test_one_chosen_player_serves_all_effects_of_a_card():
    text = '[cards.3]\neffects = [{ reveal = "chosen", to = "self" }, { swap = 1, with = "chosen" }]'
    game = table(text, "3H 9S 9C", "4H 4D", "KC KD")
    play(game, "3H", "player:2", "give:9S", "give:KD")
    assert (hand(game, 0), hand(game, 2), game.turn) == (cards("9C KD"), cards("KC 9S"), 1)


def test_the_table_knocks_for_a_player_when_knocking_is_automatic():
    game = table('knock = "automatic"', "7H 3H", "4H 4D")
    assert events.Knocked(0) in play(game, "7H", "3H")
    assert game.winner == 0
