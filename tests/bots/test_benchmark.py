"""The benchmark must measure the bot that people play against."""

import pytest

import pesten
from benchmarks.bots import Gains, Timed
from tests.bots.test_instinct import FirstThought
from tests.strategies import PRESETS


def moves_of_rounds(rules, bot):
    games = [pesten.Round.deal(rules, 2, seed=seed) for seed in range(10)]
    for game in games:
        pesten.play_round(game, [bot, pesten.load_bot("normal")])
    return [game.moves for game in games]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_bot_plays_the_same_while_it_is_timed(preset):
    rules, bot = pesten.load_rules(preset), pesten.load_bot("normal")
    assert moves_of_rounds(rules, Timed(bot)) == moves_of_rounds(rules, bot)


def test_a_bot_that_follows_its_instinct_gains_nothing_and_a_careless_one_loses():
    rules, gains = pesten.load_rules("standaard"), []
    for bot in (FirstThought(), pesten.load_bot("random", 1)):
        measured, game = Gains(bot, rules, 2), pesten.Round.deal(rules, 2, seed=2)
        measured.follow(game)
        pesten.play_round(game, [measured, pesten.load_bot("longest-suit")])
        gains += measured._gains
    assert gains[0] == 0 > gains[1]
