"""The moves between hands and piles from which an effect can be built."""

import random
from collections import Counter

import pytest

import pesten
from pesten.engine.events import Moved, Place
from pesten.engine.turn import exchanges, piles
from pesten.language.catalogue import Words
from pesten.language.story import Storyteller
from pesten.protocol.views import event_from, event_info
from tests.engine.checker import check_position, check_views, random_action
from tests.tabletop import position


def named(cards):
    return " ".join(map(str, cards))


def move(game, count, source, target):
    if source is not Place.HAND:
        piles.move(game._state, 0, count, source, target)
        return
    progress = game._state.progress
    asked = progress.turn, progress.phase
    done = exchanges.begin(game._state, [(0, target)], count)
    while not done:
        assert (game.turn, game.view(0).receiver) == (0, None)
        done = exchanges.pick(game._state, game.view(0).legal_moves[0].card)
    progress.ask(*asked)


@pytest.mark.parametrize(
    ("source", "target", "hand", "stock", "discard", "line"),
    [
        (
            "stock",
            "discard",
            "9S 5D 2C",
            "QS",
            "3C 5C KD 6H",
            "A puts ♣3 and ♣5 from the stock under the discard.",
        ),
        ("stock", "stock", "9S 5D 2C", "QS 5C 3C", "KD 6H", "A puts 2 cards from the stock under the stock."),
        ("discard", "hand", "9S 5D 2C KD", "3C 5C QS", "6H", "A puts ♦K from the discard in the hand."),
        (
            "hand",
            "discard",
            "2C",
            "3C 5C QS",
            "5D 9S KD 6H",
            "A puts ♦5 and ♠9 from the hand under the discard.",
        ),
        ("hand", "stock", "2C", "3C 5C QS 9S 5D", "KD 6H", "A puts 2 cards from the hand under the stock."),
    ],
)
def test_two_cards_move_and_the_others_hear_what_they_may(source, target, hand, stock, discard, line):
    game = position("6H", ["9S 5D 2C", "KC 4D"], "3C 5C QS", under="KD")
    move(game, 2, Place(source), Place(target))
    assert (named(game.hands[0]), named(game.stock), named(game.discard)) == (hand, stock, discard)
    [event] = [event for event in game.view(1).history if isinstance(event, Moved)]
    assert Storyteller(Words("en"), game.rules, "AB", 1).tell([event]) == [line]
    assert event_from(event_info(event)) == event


@pytest.mark.parametrize("target", Place)
@pytest.mark.parametrize("source", Place)
def test_what_a_seat_knows_stays_true(source, target):
    if source is target is Place.HAND:
        source = Place.STOCK
    chance, rules = random.Random(1), pesten.parse_rules('extends = "standaard"\nlowest_rank = 7')
    game = pesten.Round.deal(rules, 3, seed=1)
    for step in range(60):
        if game.over:
            break
        if step % 6 == 5 and game.view(None).phase is pesten.Phase.PLAY and len(game.hands[0]) > 2:
            move(game, 2, source, target)
            game = game.copy()  # which forgets the legal moves from before
            check_position(game, Counter(rules.cards(3)))
            check_views(game, chance)
        game.apply(*random_action(game, chance, calls=False))
    assert any(isinstance(event, Moved) for event in game.events)
