"""The benchmark must measure the bot that people play against."""

import pytest

import pesten
from benchmarks.bots import Timed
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
