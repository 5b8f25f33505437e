"""Throwing in, cheating and teams."""

import pytest

import pesten
from pesten.engine import events
from tests.engine.house import counts
from tests.engine.house import with_packs as at
from tests.known_rules import recipe
from tests.tabletop import cards, hand, house, legal, play


def words(moves):
    return sorted(map(str, moves))


def test_the_very_card_on_top_is_thrown_in_and_play_goes_on_from_there():
    game = at(recipe("Tussendoor"), "9H 4C 4D", "3D 4D", "9H 9S 5C", "3H 4H")
    assert game.interruptions(2) == []
    play(game, "9H")
    assert (words(game.interruptions(2)), game.interruptions(3)) == (["throw:9H"], [])
    assert game.apply(2, "throw:9H")[0] == events.ThrewIn(2, 1)
    assert (game.turn, counts(game)) == (3, (2, 2, 2, 2))


def test_a_card_that_may_not_be_thrown_in_is_refused_and_nothing_changes():
    game = at(recipe("Tussendoor"), "9H 4C 4D", "3D 4D", "9H 9S 5C")
    play(game, "9H")
    before = game.view(2)
    with pytest.raises(pesten.IllegalMove):
        game.apply(2, "throw:9S")
    assert game.view(2) == before


def test_a_thrown_answer_takes_the_penalty_along():
    game = at("kroeg", "2H 4C 4D", "3D 4D", "2H 9S 5C", "3H 4H")
    play(game, "2H")
    game.apply(2, "throw:2H")
    assert (game.view(0).penalty.seat, game.view(0).penalty.draw) == (3, 4)


def test_any_card_can_be_thrown_in_under_any_condition():
    rules = house('[cards.9]\nthrow_in = ["fitting", "holding at most 3 cards"]')
    game = at(rules, "4H 4C 4D", "3D 4D", "9H 9S 5C", "9H 3C 4S 5S")
    assert (words(game.interruptions(2)), game.interruptions(3)) == (["throw:9H"], [])


def test_a_cheat_who_is_caught_takes_the_card_back_and_draws():
    game = at(recipe("Vals!"), "9S 4C 4D", "3D 4D", "3H 4H")
    assert (legal(game, 0), words(game.cheats(0))) == (["draw"], cards("cheat:4C cheat:4D cheat:9S"))
    play(game, "cheat:9S")
    game.apply(2, "challenge")
    assert (str(game.discard[-1]), counts(game), game.turn) == ("6H", (6, 2, 2), 1)
    assert "9S" in hand(game, 0)


def test_a_wrong_caller_draws_and_the_card_stays():
    game = at(recipe("Vals!"), "9H 4C 4D", "3D 4D", "3H 4H")
    play(game, "9H")
    game.apply(2, "challenge")
    assert (str(game.discard[-1]), counts(game), game.turn) == ("9H", (2, 2, 3), 1)
    assert game.interruptions(1) == game.interruptions(2) == []


def test_the_next_card_buries_a_cheat():
    game = at(recipe("Vals!"), "9S 4C 4D", "3S 4D 5D", "3H 4H")
    play(game, "cheat:9S", "3S")
    game.apply(2, "challenge")
    assert counts(game) == (2, 2, 3)


def test_a_card_that_does_not_fit_is_never_a_cheat_by_accident():
    with pytest.raises(pesten.IllegalMove):
        at(recipe("Vals!"), "9S 4C 4D", "3D 4D").apply(0, "9S")


def test_a_cheat_with_the_last_card_waits_for_a_challenge():
    game = at(recipe("Vals!"), "9S", "3D 4D")
    play(game, "cheat:9S!")
    caught, missed = game.copy(), game.copy()
    caught.apply(1, "challenge")
    missed.apply(1, "pass")
    assert (game.over, caught.over, missed.winner) == (False, False, 0)


def test_what_a_caught_card_did_is_undone():
    game = at("kroeg", "AS 4C 4D", "3D 4D", "3H 4H")
    play(game, "cheat:AS")
    assert game.turn == 2
    game.apply(2, "challenge")
    assert (game.turn, game.view(0).clockwise) == (1, True)


@pytest.mark.parametrize("rules", [recipe("A joker is only"), pesten.load_rules("dubbel+challenge")])
class TestAChallengedJoker:
    def test_a_cheat_draws_the_four_and_only_the_victim_sees_the_hand(self, rules):
        game = at(rules, "JOKER 9H 4D", "3D 4D", "3H 4H")
        play(game, "cheat:JOKER:D")
        assert game.interruptions(2) == []
        game.apply(1, "challenge")
        assert (counts(game), game.turn) == ((6, 2, 2), 1)
        shown = [
            [event.cards for event in game.view(seat).history if isinstance(event, events.Revealed)]
            for seat in (1, 2)
        ]
        assert (words(shown[0][0]), shown[1]) == (cards("9H 4D"), [None])

    def test_a_wrong_challenger_draws_six(self, rules):
        game = at(rules, "JOKER 9S 4D", "3D 4D", "3H 4H")
        play(game, "JOKER:D")
        game.apply(1, "challenge")
        assert counts(game) == (2, 8, 2)

    def test_without_a_challenge_the_victim_draws_four(self, rules):
        game = at(rules, "JOKER 9H 4D", "3D 4D", "3H 4H")
        play(game, "cheat:JOKER:D", "pass")
        assert counts(game) == (2, 6, 2)

    def test_the_victim_cannot_tell_a_cheat_from_an_honest_joker(self, rules):
        cheat, honest = (at(rules, f"JOKER {card} 4D", "3D 4D", "3H 4H") for card in ("9H", "9S"))
        play(cheat, "cheat:JOKER:D")
        play(honest, "JOKER:D")
        assert cheat.view(1) == honest.view(1)


def test_partners_sit_opposite_and_win_together():
    game = at("standaard+teams", "9H", "3D 4D", "3H 4H", "3C 4C")
    play(game, "9H!")
    assert (game.view(0).partners, game.winners) == ((2,), (0, 2))


def test_partners_who_must_both_go_out_play_on_and_can_help_each_other():
    game = at(recipe("Partners sit"), "6S 4C", "3D 4D 5D", "4S", "3C 4C 5C")
    game.apply(2, "knock")
    play(game, "6S!")
    assert (game.over, hand(game, 2), game.view(1).places) == (False, cards("4C 4S"), (0,))
    play(game, "draw", "4S!", "4C", "4D", "4C")
    assert game.winners == (0, 2)


def test_a_team_scores_the_hands_of_the_others():
    game = at("dubbel+teams", "9H", "3D 4D", "KH QH", "3C 5C")
    play(game, "9H!")
    assert game.result.points == (15, 0, 15, 0)


def test_two_sides_sit_in_turn():
    assert pesten.Round.deal(house('teams = "two sides"'), 6, seed=1).view(1).partners == (3, 5)


@pytest.mark.parametrize("players", [2, 3, 5])
def test_teams_need_an_even_number_from_four(players):
    with pytest.raises(pesten.SetupError, match="even aantal"):
        pesten.Round.deal(pesten.load_rules("standaard+teams"), players)
