from collections import Counter

import pytest

from pesten import SetupError
from pesten.cards import parse_cards
from pesten.engine.chance import Recorded, Seeded, seeded


def test_the_generator_gives_the_stream_of_xoshiro128_starstar():
    generator = Seeded(1, 2, 3, 4)
    assert [generator.below(2**32) for _ in range(4)] == [11520, 0, 5927040, 70819200]


@pytest.mark.parametrize(("pile", "orders"), [("", 1), ("2C", 1), ("2C 3C 4C", 6), ("2C 3C 4C 5C", 24)])
def test_a_seeded_shuffle_gives_every_order_about_equally_often(pile, orders):
    generator, seen = seeded(1), Counter()
    for _ in range(400 * orders):
        shuffled = parse_cards(pile)
        generator.shuffle(shuffled)
        seen[tuple(shuffled)] += 1
    assert len(seen) == orders
    assert all(320 < count < 480 for count in seen.values())


@pytest.mark.parametrize(
    ("results", "reason"), [([], "setup.shuffle-missing"), (["2C 2C"], "setup.shuffle-differs")]
)
def test_a_recorded_shuffle_must_be_there_and_hold_the_same_cards(results, reason):
    with pytest.raises(SetupError) as refusal:
        Recorded([parse_cards(result) for result in results]).shuffle(parse_cards("2C 3C"))
    assert refusal.value.reason == reason
