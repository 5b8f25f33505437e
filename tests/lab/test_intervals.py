import random
from collections import Counter
from dataclasses import astuple

import pytest

from pesten.lab.intervals import mean, quantile, rate, share


def coverage(estimate, truth, tries=600):
    chance = random.Random(1)
    return sum(not estimate(chance).excludes(truth) for _ in range(tries)) / tries


def test_a_share_has_the_textbook_wilson_interval():
    assert astuple(share(10, 100)) == pytest.approx((0.1, 0.0552, 0.1744), abs=1e-4)
    assert astuple(share(0, 100)) == pytest.approx((0, 0, 0.0370), abs=1e-4)
    assert share(7, 7).high == 1


def test_the_median_of_a_hundred_lies_between_the_40th_and_the_61st():
    assert astuple(quantile(Counter(range(1, 101)), 0.5)) == (50, 40, 61)


def test_a_tail_has_no_upper_bound_until_the_sample_can_give_one():
    assert quantile(Counter(range(367)), 0.99).high is None
    assert quantile(Counter(range(368)), 0.99).high == 367


def test_a_quantile_of_a_million_is_as_sharp_as_the_normal_approximation_says():
    found = quantile(dict.fromkeys(range(10_000), 100), 0.5)
    assert (found.low, found.high) == (4990, 5009)


def test_a_mean_has_the_textbook_t_interval():
    assert astuple(mean(Counter(range(1, 11)))) == pytest.approx((5.5, 3.334, 7.666), abs=2e-3)
    assert mean({7: 1}).high is None


@pytest.mark.parametrize("part", [0.5, 0.95])
def test_a_quantile_of_a_skewed_distribution_is_covered_as_often_as_promised(part):
    def estimate(chance):
        return quantile(Counter(int(1 / (1 - chance.random()) * 1000) for _ in range(150)), part)

    assert 0.93 < coverage(estimate, 1000 / (1 - part)) < 0.995


def test_a_rate_of_clustered_events_is_covered_as_often_as_promised():
    def estimate(chance):
        return rate([sum(chance.choices([0, 0, 0, 8], k=10)) for _ in range(32)], [10] * 32)

    assert 0.93 < coverage(estimate, 2) < 0.98


def test_what_never_happened_may_still_happen():
    assert 0.003 < rate([0] * 10, [100] * 10).high < 0.004
