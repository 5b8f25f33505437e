"""Estimates with their confidence intervals, from exact counts."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from statistics import NormalDist

CONFIDENCE = 0.95
_RARE = 100  # below this many events, their spread between batches is too uncertain to go by alone


@dataclass(frozen=True)
class Estimate:
    """`high` is None where the sample is too small to give an upper bound."""

    value: float
    low: float
    high: float | None

    def times(self, factor: float) -> "Estimate":
        return Estimate(
            self.value * factor, self.low * factor, None if self.high is None else self.high * factor
        )

    def exceeds(self, other: "Estimate | float") -> bool:
        """Whether the whole interval lies above the other."""
        bound = other.high if isinstance(other, Estimate) else other
        return bound is not None and self.low > bound

    def excludes(self, value: float) -> bool:
        return value < self.low or (self.high is not None and value > self.high)


def share(hits: int, tries: int, confidence: float = CONFIDENCE) -> Estimate:
    """Wilson's score interval, which also holds for shares near 0 and 1."""
    if not tries:
        return Estimate(0, 0, 1)
    z = _z(confidence)
    centre = (hits + z * z / 2) / (tries + z * z)
    margin = z * math.sqrt(hits * (tries - hits) / tries + z * z / 4) / (tries + z * z)
    return Estimate(hits / tries, centre - margin if hits else 0, centre + margin if hits < tries else 1)


def clustered_share(clusters: Sequence[tuple[int, int]]) -> Estimate:
    """Of (hits, tries) that are independent of each other, while the tries within one are not.

    The interval is from the spread between them. As in Agresti and Coull's, two are added that are all hits
    and two that have none, or a few that happen to agree would seem to leave no doubt.
    """
    tries = sum(size for _, size in clusters)
    if not tries:
        return Estimate(0, 0, 1)
    value, usual = sum(hits for hits, _ in clusters) / tries, tries / len(clusters)
    padded = [*clusters, *[(usual, usual), (0, usual)] * 2]
    total = tries + 4 * usual
    centre = (value * tries + 2 * usual) / total
    spread = sum((hits - centre * size) ** 2 for hits, size in padded)
    margin = _t(len(padded) - 1) * math.sqrt(spread) / total
    return Estimate(value, max(min(centre - margin, value), 0), min(max(centre + margin, value), 1))


def mean(histogram: Mapping[int, int]) -> Estimate:
    """Student's t interval, for values that cannot be negative."""
    size = sum(histogram.values())
    total = sum(value * count for value, count in histogram.items())
    if size < 2:
        return Estimate(total, 0, None)
    squares = sum(value * value * count for value, count in histogram.items())
    margin = _t(size - 1) * math.sqrt((size * squares - total * total) / (size * size * (size - 1)))
    return Estimate(total / size, max(total / size - margin, 0), total / size + margin)


def quantile(histogram: Mapping[int, int], part: float) -> Estimate:
    """The interval lies between two order statistics, so it assumes nothing about the distribution."""
    values = sorted(histogram)
    up_to = list(accumulate(histogram[value] for value in values))
    size = up_to[-1]

    def at(rank: int) -> int:
        return values[bisect_left(up_to, rank)]

    lower, upper = _ranks(size, part)
    value = at(max(math.ceil(round(size * part, 6)), 1))
    return Estimate(value, at(lower) if lower else 0, at(upper) if upper <= size else None)


def rate(events: Sequence[int], rounds: Sequence[int]) -> Estimate:
    """Events a round, by batch means: events cluster within a round, but batches are independent."""
    total, size, batches = sum(events), sum(rounds), len(rounds)
    value = total / size
    if batches < 2:
        return Estimate(value, 0, None)
    spread = sum((count - value * length) ** 2 for count, length in zip(events, rounds, strict=True))
    margin = _t(batches - 1) * math.sqrt(spread * batches / (batches - 1)) / size
    low, high = value - margin, value + margin
    if total < _RARE:
        z = _z(CONFIDENCE)
        centre, reach = total + z * z / 2, z * math.sqrt(total + z * z / 4)  # Poisson's score interval
        low, high = min(low, (centre - reach) / size), max(high, (centre + reach) / size)
    return Estimate(value, max(low, 0), high)


def _ranks(size: int, part: float) -> tuple[int, int]:
    """The 2.5% and 97.5% points of the binomial distribution, as ranks. 0 and size + 1 mean no bound."""
    tail = (1 - CONFIDENCE) / 2
    first = max(0, int(size * part - 8 * math.sqrt(size * part * (1 - part))) - 20)  # no weight lies below
    lower, chance = None, 0.0
    for below in range(first, size + 1):
        ways = math.lgamma(size + 1) - math.lgamma(below + 1) - math.lgamma(size - below + 1)
        chance += math.exp(ways + below * math.log(part) + (size - below) * math.log(1 - part))
        if lower is None and chance > tail:
            lower = below
        if chance >= 1 - tail:
            break
    return lower or 0, below + 1


def _z(confidence: float) -> float:
    return NormalDist().inv_cdf((1 + confidence) / 2)


def _t(freedom: int) -> float:
    """The 97.5% point of Student's t: from a table, and then by the Cornish-Fisher expansion."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    z = _z(CONFIDENCE)
    return (
        z
        + (z**3 + z) / (4 * freedom)
        + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
        + (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / (384 * freedom**3)
    )
