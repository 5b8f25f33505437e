import pytest

import pesten
from pesten.bots.card_sets import suit_of
from pesten.bots.memory import CHOSE, blank, recalled
from pesten.bots.running import knock_for_all
from tests.tabletop import play, position

CLUBS, DIAMONDS, HEARTS, SPADES = range(4)


def opinions(memory, counts):
    return [[memory.opinion(seat, suit, held) for suit in range(4)] for seat, held in enumerate(counts)]


def test_whoever_drew_on_a_suit_has_at_most_the_new_cards_of_it():
    game = position("6S", ["9S 4S 4C 5H", "KC QD 5D"], "3S 6C 9C", turn=1)
    play(game, "draw")
    assert opinions(recalled(game.view(0)), game.view(0).counts)[1][SPADES] == 1
    play(game, "9S", "3S")
    assert opinions(recalled(game.view(0)), game.view(0).counts)[1][SPADES] == 0


def test_it_remembers_the_suit_that_was_named_and_not_that_of_the_card():
    game = position("6S", ["9H 4C", "JS 5D 6D"], turn=1)
    play(game, "JS:D")
    assert [opinion == CHOSE for opinion in opinions(recalled(game.view(0)), [2, 2])[1]] == [0, 1, 0, 0]


@pytest.mark.parametrize("players", [2, 4])
def test_watching_a_round_leaves_what_its_history_tells(players):
    bot = pesten.load_bot("longest-suit")
    for seed in range(5):
        game = pesten.Round.deal(pesten.load_rules("standaard"), players, seed=seed)
        watched = blank(players, suit_of(game.discard[-1].suit_bits))
        while not game.over and len(game.events) < 200:
            view = game.view(game.turn)
            assert opinions(watched, view.counts) == opinions(recalled(view), view.counts)
            watched.watch(game._state, bot.choose(view))
            game.apply(game.turn, bot.choose(view))
            knock_for_all(game)
