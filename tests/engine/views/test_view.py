import gc
import pickle
from enum import Enum
from types import FunctionType, ModuleType

import pytest

import pesten
from pesten.cards import parse_cards
from pesten.engine import events
from pesten.engine.chance import Shuffler
from pesten.engine.state import State
from tests.tabletop import cards, house, play, position


def reachable(start):
    """Every object that can be reached from `start`, short of code."""
    found, waiting = {}, [start]
    while waiting:
        thing = waiting.pop()
        if id(thing) not in found and not isinstance(thing, type | ModuleType | FunctionType | Enum):
            found[id(thing)] = thing
            waiting += gc.get_referents(thing)
    return list(found.values())


def last(view, kind):
    return [event for event in view.history if isinstance(event, kind)][-1]


def known(view, seat):
    return sorted(map(str, view.knowledge().surely_holds(seat)))


def test_a_view_shows_the_table_as_that_seat_sees_it():
    game = position("6C", ["JC 9S", "4D 4C KH"], "3C 5C")
    play(game, "JC:D")
    view = game.view(1)
    assert (view.hand, str(view.top)) == (tuple(parse_cards("4D 4C KH")), "JC")
    assert (view.counts, view.stock_size, view.owing) == ((1, 3), 2, (0,))
    assert view.suit is view.named_suit is pesten.Suit.DIAMONDS
    assert (list(view.legal_moves), view.rules) == (game.legal_moves(1), game.rules)


def test_a_spectator_sees_no_hand_and_has_no_move():
    view = position("6H", ["3H 9S", "KC"]).view(None)
    assert view.hand == view.legal_moves == ()


@pytest.mark.parametrize("seat", [0, None])
@pytest.mark.parametrize("carry", [lambda view: view, lambda view: pickle.loads(pickle.dumps(view))])
def test_no_hidden_card_can_be_reached_from_a_view_not_even_later(seat, carry):
    rules = house('[cards.3]\neffects = [{ give = 1 }, { reveal = "self", to = "next" }]')
    game = position("6H", ["2H 9H 5H", "3H KS QS", "10S 9S"], "4S 5S AS 7S", rules)
    early = game.view(seat)
    play(game, "2H", "3H", "give:KS", "draw")
    game.view(1), game.view(2)
    hidden = set(parse_cards("KS QS 10S 9S 4S 5S AS 7S"))
    for view in (early, game.view(seat)):
        things = reachable(carry(view))
        assert not hidden & {thing for thing in things if isinstance(thing, pesten.Card)}
        assert not any(isinstance(thing, pesten.Round | State | Shuffler) for thing in things)


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("", "2H draw"),
        ("", "7H pass draw"),
        ('[cards.2]\neffects = ["draw 2", "answer add"]', "2H draw"),
        ('drawn_card = "may play"\ndraw_when = "choice"', "3H draw pass"),
    ],
)
def test_positions_that_differ_only_in_hidden_cards_give_equal_views(text, moves):
    one = position("6H", ["2H 7H 3H", "KC 4D", "9S"], "5C 9C QS AS", house(text))
    if "answer" in text or "choice" in text:  # here the other player could have played
        other = position("6H", ["2H 7H 3H", "2C 4H", "10D"], "5H 9H QD AD", house(text))
    else:
        other = position("6H", ["2H 7H 3H", "QC 5S", "10D"], "4S 9D QD AD", house(text))
    for move in moves.split():
        play(one, move)
        play(other, move)
        for seat in (0, None):
            assert one.view(seat) == other.view(seat)
            assert hash(one.view(seat)) == hash(other.view(seat))
        assert one.view(1) != other.view(1)


def test_an_old_view_does_not_change():
    game = pesten.Round.deal(pesten.load_rules("extra"), 3, seed=4)
    views = []
    while not game.over:
        view = game.view(0)
        views.append((view, pickle.dumps(view), len(view.history)))
        play(game, game.legal_moves(game.turn)[0].with_knock())
    assert all(view == pickle.loads(then) and len(list(view.history)) == told for view, then, told in views)


def test_the_history_is_the_events_as_that_seat_saw_them():
    game = position("6H", ["2H 9S 5D", "KC 4D"], "3C 5C QS")
    happened = play(game, "2H", "draw")
    for seat in (0, 1, None):
        assert game.view(seat).history[-len(happened) :] == [
            events.seen_by(event, seat) for event in happened
        ]
    assert last(game.view(0), events.Drew).cards is None


def test_a_bot_can_work_out_who_drew_on_what():
    game = position("6C", ["JC 9S 5S", "KC 4H"], "3C 5C")
    play(game, "JC:D", "draw")
    drew = last(game.view(0), events.Drew)
    assert (drew.seat, str(drew.on), drew.cause) == (1, "JC", events.Cause.TURN)
    assert set(drew.lacked) == set(game.view(0).fitting)
    assert {card.suit for card in drew.lacked if card.rank is not pesten.Rank.JACK} == {pesten.Suit.DIAMONDS}


def test_a_draw_by_choice_proves_nothing():
    game = position("6H", ["3H 9S", "KC"], "3C 5C", house('draw_when = "choice"'))
    play(game, "draw")
    assert last(game.view(1), events.Drew).lacked == ()


def test_a_bot_can_work_out_which_cards_it_passed_on_and_follows_them():
    game = position("6H", ["10H 9S 5D 3C", "10C KC 4C", "5S 6D 8D"], "QS QD", "standaard+10")
    play(game, "10H")
    assert [known(game.view(0), seat) for seat in (1, 2)] == [cards("9S 5D 3C"), []]
    play(game, "draw", "10C")
    assert [known(game.view(0), seat) for seat in (1, 2)] == [cards("5S 6D 8D"), cards("9S 5D 3C")]


def test_after_a_reshuffle_everyone_knows_what_the_stock_can_hold():
    game = position("6H", ["9S 4D", "KC 4C"], "3C", under="QS QD")
    play(game, "draw")
    assert game.view(1).knowledge().stock == parse_cards("QD QS")


def test_a_round_from_a_view_keeps_known_cards_in_place_and_deals_the_rest_at_random():
    game = position("6H", ["10H 9S 5D", "KC 4C", "5S 6D 8D"], "3C 5C", "standaard+10")
    play(game, "10H")
    redealt = [pesten.Round.from_view(game.view(0), seed) for seed in range(5)]
    assert all(sorted(other.hands[1]) == sorted(game.hands[1]) for other in redealt)
    assert len({tuple(other.hands[2]) for other in redealt}) == 5


def test_whoever_picks_a_card_to_give_knows_who_will_get_it():
    rules = house('[cards.3]\neffects = [{ give = 2, to = "others" }]')
    game = position("6H", ["3H 2S 4S 5S 6S 9S", "KC 4C", "5D 6D"], rules=rules)
    receivers = [game.view(0).receiver]
    for move in ("3H", "give:2S", "give:4S", "give:5S", "give:6S"):
        game.apply(0, move)
        receivers.append(game.view(0).receiver)
    assert receivers == [None, 1, 1, 2, 2, None]


def test_a_player_who_drew_can_hold_one_card_that_fits_in_a_round_from_a_view():
    game = position("6S", ["9H 4C", "KC QD 5D 3C 4H"], "5C 6C", turn=1)
    play(game, "draw")
    view = game.view(0)
    hands = [pesten.Round.from_view(view, seed).hands[1] for seed in range(40)]
    assert {sum(card in view.fitting for card in hand) for hand in hands} == {0, 1}


def test_a_player_who_had_to_pass_holds_nothing_that_fits():
    game = position("6S", ["9H 4C", "KC QD"], "", house("reshuffle = false"), turn=1)
    play(game, "pass")
    view = game.view(0)
    others = set(game.rules.cards(2)) - {*view.fitting, *view.hand}
    assert view.knowledge().may_hold(1) == sorted(others)


def test_of_two_copies_only_the_one_that_was_reshuffled_can_be_in_the_stock():
    game = position("6H", ["9S 4D", "KC 4C"], "3C", house("packs = 2"), under="QS QD")
    play(game, "draw")
    stocks = [sorted(pesten.Round.from_view(game.view(1), seed).stock) for seed in range(20)]
    assert stocks == [parse_cards("QD QS")] * 20
