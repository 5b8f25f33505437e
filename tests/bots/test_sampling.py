import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pesten
from pesten.bots.sampling import Sampler
from pesten.cards import parse_cards
from pesten.engine.chance import seeded
from pesten.engine.plan import plan_for
from pesten.engine.views.viewing import view_of
from tests.engine.checker import fits
from tests.engine.test_any_rules import seeded as examples
from tests.strategies import PRESETS, rule_sets
from tests.tabletop import house, play, position


def deals(game, count=100):
    sampler = Sampler(game.view(game.turn), seeded(1), plan_for(game.rules, game.players))
    return [sampler.deal() for _ in range(count)]


def check_a_round(rules, players, seed):
    game, chance = pesten.Round.deal(rules, players, seed=seed), random.Random(seed)
    for _ in range(120):
        if game.over:
            return
        view = game.view(game.turn)
        if view.moves_made % 5 == 0:
            known, [dealt] = view.knowledge(), deals(game, 1)
            assert all(map(fits, dealt.hands, known.slots))
            assert Counter(dealt.stock) <= Counter(known.stock)
            everything = [card for pile in [*dealt.hands, dealt.stock, dealt.discard] for card in pile]
            assert Counter(everything) == Counter(rules.cards(players))
            seen = view_of(dealt, game.turn)
            seen.history = view.history
            assert seen == view
        game.apply(game.turn, chance.choice(view.legal_moves).with_knock())


@pytest.mark.parametrize("players", [2, 5])
@pytest.mark.parametrize("preset", PRESETS)
def test_a_sampled_deal_fits_the_view(preset, players):
    check_a_round(pesten.load_rules(preset), players, seed=players)


@examples(15)
@given(rules=rule_sets(), seed=st.integers(0, 1000), data=st.data())
def test_it_fits_under_any_rules(rules, seed, data):
    check_a_round(rules, data.draw(st.sampled_from(rules.player_counts())), seed)


def test_of_a_player_who_drew_only_the_new_card_can_fit():
    game = position("6S", ["9H 4C", "KC QD 5D"], "5C 6C", turn=1)
    play(game, "draw")
    fitting = game.view(0).fitting
    assert {sum(card in fitting for card in deal.hands[1]) for deal in deals(game)} == {0, 1}


def test_after_a_reshuffle_the_stock_holds_what_was_on_the_discard():
    game = position("6S", ["9H 4C", "KC QD"], "5C", turn=1, under="3D 4D 9D")
    play(game, "draw")
    assert {tuple(sorted(deal.stock)) for deal in deals(game)} == {tuple(parse_cards("3D 4D 9D"))}
    assert len({tuple(deal.stock) for deal in deals(game)}) == 6


@pytest.mark.parametrize(
    ("effect", "known"), [('{ swap = "all" }', "4C 5S"), ('{ reveal = "next" }', "KH QD")]
)
def test_a_hand_that_was_passed_on_or_shown_is_known(effect, known):
    rules = house(f'[cards.9]\neffects = [{effect}, "skip"]')
    game = position("6H", ["9H 4C 5S", "KH QD"], "5C", rules)
    play(game, "9H")
    assert all(sorted(deal.hands[1]) == sorted(parse_cards(known)) for deal in deals(game))


def test_a_player_probably_holds_the_suit_that_they_asked_for_but_may_bluff():
    game = position("6S", ["9H 4C", "JS 5D"], "5C 6C", turn=1)
    play(game, "JS:D!")
    suits = Counter(str(deal.hands[1][0].suit) for deal in deals(game))
    assert 55 < suits["D"] < 100


def held_on_average(game, suit):
    return sum(str(card.suit) == suit for deal in deals(game) for card in deal.hands[1]) / 100


def test_a_player_who_changes_suit_probably_has_more_of_the_new_one():
    game = position("6S", ["9H 4C 4D 9S", "6D 3D 5C QH KS 9C"], turn=1)
    play(game, "6D")
    assert held_on_average(game, "D") > 1.5 * held_on_average(game, "S")


def test_a_player_who_draws_by_choice_probably_could_not_play():
    game = position("6S", ["9H 4C", "KC QD 5D 3C"], "5C 6C", house('draw_when = "choice"'), turn=1)
    play(game, "draw")
    assert 0 < held_on_average(game, "S") < 0.7 * held_on_average(game, "D")


def test_a_choice_says_nothing_about_the_cards_that_were_drawn_after_it():
    game = position("6S", ["2D 9H 4C", "6D 3D"], "5C 6C 9C", turn=1)
    play(game, "6D!", "2D", "3D")
    assert 0.3 < held_on_average(game, "D") < 0.6  # two of the 49 unseen cards, of which ten are diamonds
