import pytest

import pesten
from pesten.bots.hard import Hard
from pesten.bots.trials import LONGEST_PLAYOUT, Trials
from pesten.engine.chance import seeded
from tests.tabletop import house, play, position

OPENING = pesten.Round.deal(pesten.load_rules("standaard"), 2, seed=1).view(1)


def finished(search):
    while search.step():
        pass
    return search


def test_it_finds_the_order_that_goes_out_at_once():
    advice = Hard(1, playouts=200).advise(position("6H", ["3S 7S 8H 7H", "KH"], "4C 5C 9C").view(0))
    assert (str(advice[0][0]), advice[0][1]) == ("8H", 1)


def test_it_asks_for_the_suit_that_the_other_is_known_to_lack():
    game = position("6D", ["JD 3S 3H", "KH QC"], "5C 6C 9C 4C", house("[cards.jack]\nwild = true"), turn=1)
    play(game, "draw")
    chances = {str(move): chance for move, chance in Hard(1, playouts=400).advise(game.view(0))}
    assert max(chances["JD:S"], chances["JD:H"]) > chances["JD:C"]


def test_advice_ranks_every_legal_move_and_repeats_for_a_seed():
    advice = Hard(1, playouts=60).advise(OPENING)
    chances = [chance for _, chance in advice]
    assert len(advice) > 1
    assert sorted(str(move) for move, _ in advice) == sorted(map(str, OPENING.legal_moves))
    assert 1 >= chances[0] > 0 <= chances[-1]
    assert chances == sorted(chances, reverse=True)
    assert advice == Hard(1, playouts=60).advise(OPENING) != Hard(2, playouts=60).advise(OPENING)
    assert Hard(1, playouts=60).choose(OPENING) is advice[0][0]


def test_a_seat_that_is_not_on_turn_gets_no_advice():
    assert Hard(1).advise(position("6H", ["3H", "KC"]).view(1)) == []


def test_it_keeps_to_its_budget_and_its_deadline():
    assert 0 < finished(Hard(1, playouts=50).search(OPENING)).spent < 50 + len(OPENING.legal_moves)
    assert not Hard(1, playouts=10**9, deadline=0).search(OPENING).step()


def test_where_hands_change_owner_it_makes_fewer_playouts_for_the_same_budget():
    def spent(text):
        view = position("6H", ["3H 4H 5H 6C", "KH QH 10H 9H"], "3C 4C 5C 9C 3D 4D", house(text)).view(0)
        search = Hard(1, playouts=200).search(view)
        return finished(search).spent

    assert spent('[cards.any]\neffects = ["swap"]') < spent("") / 2


def test_rules_under_which_a_round_never_ends_do_not_stall_it():
    rules = house('last_card_acts = true\n[cards.any]\neffects = [{ draw = 1, who = "self" }]')
    game = position("6H", ["3H 4H 5H", "KH QH JH 9H"], "2C 3C 4C 5C 6C 9C 2D 3D 4D", rules)
    trials = Trials(game.view(0), seeded(1))
    assert trials.run(game.legal_moves(0), most_deals=5, enough_moves=3 * LONGEST_PLAYOUT + 4)[0] == 2


@pytest.mark.parametrize("wrong", [{"playouts": 0}, {"deadline": -1}, {"deadline": float("nan")}])
def test_a_budget_that_makes_no_sense_is_refused(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        Hard(1, **wrong)


@pytest.mark.parametrize("score", ["winner points", "penalty points"])
def test_where_points_decide_it_gets_rid_of_a_dear_card_before_it_loses(score):
    """The other's last card is wild, so the round is lost either way."""
    rules = f'score = "{score}"\n[cards.any]\nwild = true\n[cards.DEAR]\npoints = 90'
    for dear in ("3", "9"):
        game = position("6H", ["3H 9H 4S", "KC"], "5C", house(rules.replace("DEAR", dear)))
        assert Hard(1, 300).advise(game.view(0))[0] == (pesten.Move.parse(f"{dear}H"), 0)
