import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pesten
from pesten.bots import announced
from pesten.engine.chance import seeded
from pesten.engine.playouts.playout import Tally, deal_numbered, tally_rounds
from tests.engine.test_any_rules import seeded as examples
from tests.strategies import PRESETS, rule_sets

STANDARD = pesten.load_rules("standaard")


def through_the_public_api(rules, players, seed, numbers):
    tally = Tally()
    for number in numbers:
        game, chance = deal_numbered(rules, players, seed, number), seeded(seed, "choices").branch(number)
        while not game.over:
            for seat in filter(game.owes_knock, range(players)):
                game.apply(seat, "knock")
            legal = game.legal_moves(game.turn)
            move = legal[chance.below(len(legal)) if len(legal) > 1 else 0]
            game.apply(game.turn, announced(game.view(game.turn), move) if rules.knock_going_out else move)
        tally.add_round(game)
    return tally


@pytest.mark.parametrize("players", [2, 5])
@pytest.mark.parametrize("preset", PRESETS)
def test_a_playout_is_the_game_that_the_public_api_plays_with_the_same_choices(preset, players):
    rules = pesten.load_rules(preset)
    tally = tally_rounds(rules, ["random"] * players, 7, 3, 10)
    assert tally == through_the_public_api(rules, players, 7, range(3, 13))
    assert tally.rounds == 10
    assert tally.fires


@examples(30)
@given(rules=rule_sets(), seed=st.integers(0, 1000), data=st.data())
def test_a_playout_is_the_same_game_under_any_rules(rules, seed, data):
    players = data.draw(st.sampled_from(rules.player_counts()))
    tally = tally_rounds(rules, ["random"] * players, seed, seed, 1)
    assert tally == through_the_public_api(rules, players, seed, [seed])


def test_longest_suit_plays_the_same_in_a_playout_as_from_a_view():
    rules, tally = pesten.load_rules("extra"), Tally()
    for number in range(20):
        game = deal_numbered(rules, 3, 1, number)
        pesten.play_round(game, [pesten.load_bot("longest-suit")] * 3)
        tally.add_round(game)
    assert tally == tally_rounds(rules, ["longest-suit"] * 3, 1, 0, 20)


def test_a_run_comes_to_the_same_however_it_is_split():
    parts = [tally_rounds(STANDARD, ["random"] * 3, 1, first, count) for first, count in [(13, 17), (0, 13)]]
    parts = [pickle.loads(pickle.dumps(part)) for part in parts]
    assert parts[0].merge(parts[1]) == tally_rounds(STANDARD, ["random"] * 3, 1, 0, 30)


def test_neighbouring_numbers_and_seeds_give_unrelated_deals():
    games = [deal_numbered(STANDARD, 2, seed, number) for seed in range(4) for number in range(390)]
    assert len({game.shuffles[0] for game in games}) == len(games)
    tops = [game.discard[0] for game in games]
    assert sum((tops.count(card) - 30) ** 2 / 30 for card in STANDARD.cards(2)) < 88  # chi-square, 99.9%


def test_what_cannot_be_played_or_counted_is_refused():
    with pytest.raises(ValueError, match="'clever' is not a fast policy"):
        tally_rounds(STANDARD, ["random", "clever"], 1, 0, 1)
    with pytest.raises(pesten.SetupError):
        tally_rounds(STANDARD, ["random"], 1, 0, 1)
    with pytest.raises(ValueError, match="over"):
        Tally().add_round(pesten.Round.deal(STANDARD, 2))
