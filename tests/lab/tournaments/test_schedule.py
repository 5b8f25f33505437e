import random
from collections import Counter
from itertools import permutations

import pytest

import pesten
from pesten.lab.intervals import clustered_share, share
from pesten.lab.tournaments.schedule import schedule


def tables_for(bots, players, rules="standaard", rounds=200):
    names = [f"bot {number}" for number in range(bots)]
    return names, schedule(names, pesten.load_rules(rules), players, rounds, 1)


@pytest.mark.parametrize(("bots", "players"), [(2, 2), (12, 2), (2, 3), (3, 4), (4, 4), (12, 4), (30, 5)])
def test_every_bot_has_every_seat_as_often_and_meets_the_others_evenly(bots, players):
    names, tables = tables_for(bots, players)
    seats = Counter(place for table in tables for seating in table.seatings for place in enumerate(seating))
    assert (len(seats), len(set(seats.values()))) == (bots * players, 1)
    assert seats.total() >= 200 * bots
    met = Counter(pair for table in tables for pair in permutations(set(table.bots), 2))
    counts = [met[pair] for pair in permutations(names, 2)]
    assert max(counts) - min(counts) <= (0 if players == 2 else 2)


def test_on_one_deal_each_bot_gets_each_hand():
    for table in tables_for(7, 3, rounds=9)[1]:
        assert all(set(hand) == set(table.bots) for hand in zip(*table.seatings, strict=True))


def test_all_have_met_however_few_rounds_are_asked_for():
    names, tables = tables_for(20, 3, rounds=1)
    assert {pair for table in tables for pair in permutations(table.bots, 2)} == set(permutations(names, 2))


def test_partners_change_evenly():
    names, tables = tables_for(7, 4, "standaard+teams")
    partners = Counter((table.bots[seat], table.bots[seat - 2]) for table in tables for seat in range(4))
    counts = [partners[pair] for pair in permutations(names, 2)]
    assert max(counts) - min(counts) <= 2


def test_with_too_few_bots_for_the_seats_each_is_its_own_partner():
    for table in tables_for(2, 4, "standaard+teams")[1]:
        assert table.bots[0] == table.bots[2] != table.bots[1] == table.bots[3]


def test_the_order_in_which_bots_are_given_does_not_matter():
    names, tables = tables_for(6, 4)
    assert schedule(names[::-1], pesten.load_rules("standaard"), 4, 200, 1) == tables


@pytest.mark.parametrize("chances", [(0.4, 0, 0.6), (0.05, 0.8, 0.15), (0.9, 0.08, 0.02)], ids=str)
@pytest.mark.parametrize("deals", [10, 60])
def test_the_interval_holds_whether_the_rounds_of_a_deal_agree_or_cancel_out(chances, deals):
    chance, true = random.Random(1), chances[1] / 2 + chances[2]
    samples = ([(wins, 2) for wins in chance.choices(range(3), chances, k=deals)] for _ in range(1000))
    assert sum(clustered_share(sample).excludes(true) for sample in samples) < 65


def test_it_is_wider_than_for_independent_rounds_where_they_agree_and_narrower_where_they_cancel_out():
    agreeing, cancelling = clustered_share([(0, 2), (2, 2)] * 50), clustered_share([(1, 2)] * 100)
    assert agreeing.low < share(100, 200).low < cancelling.low < 0.5
