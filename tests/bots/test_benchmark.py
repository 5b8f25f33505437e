"""The benchmark must measure the bot that people play against."""

from collections import Counter

import pytest

import pesten
from benchmarks.bots import Gains, Timed
from benchmarks.likely_deals import LikelyDeals
from pesten.bots.running import next_move
from pesten.cards import parse_cards
from pesten.engine.chance import seeded
from tests.bots.test_instinct import FirstThought
from tests.strategies import PRESETS
from tests.tabletop import position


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
        measured.play(game, [pesten.load_bot("longest-suit")])
        gains += measured._gains
    assert gains[0] == 0 > gains[1]


def test_likely_deals_are_those_that_explain_the_moves_and_each_comes_as_often():
    """Whoever drew on the six of spades held no spade, and may have drawn any card."""
    game = position("6S", ["9H 4C", "KC QD"], "3S 5H 4S", turn=1)
    likely = LikelyDeals(game._state)
    seat, move = next_move(game, [pesten.load_bot("longest-suit")] * 2)
    likely.watch(move)
    game.apply(seat, move)
    hands = [deal.hands[1] for deal in likely.deals(300, seeded(1))]
    assert {card for hand in hands for card in hand[:2]} == set(parse_cards("KC QD 5H"))
    drawn = Counter(str(hand[2].suit) for hand in hands)
    assert 180 < drawn["S"] < 220  # two of the three cards that are left
