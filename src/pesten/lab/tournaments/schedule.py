"""Who meets whom, on which deals. It follows from the names, the table's size and the seed."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, count, permutations
from typing import NamedTuple

from pesten.engine.chance import seeded
from pesten.rules.ruleset import Rules

DEALS = 10**9
_CANDIDATES = 15  # patterns that are tried, for each bot


class Table(NamedTuple):
    """One deal, which is played once for each seating. After each whole cycle, all have played as much."""

    cycle: int
    deal: int
    seatings: tuple[tuple[str, ...], ...]

    @property
    def bots(self) -> tuple[str, ...]:
        return self.seatings[0]


def schedule(names: Sequence[str], rules: Rules, players: int, rounds: int | None, seed: int) -> list[Table]:
    """Whole cycles, until each bot has `rounds` rounds and has met every other."""
    if len(names) < 2:
        return []
    names = sorted(names)
    rounds = rounds or min(max(6000 // len(names), 200), 1000)
    cycles = _pairs(names) if players == 2 else _groups(names, rules, players, seed)
    rivals = [(a, b) for a, b in permutations(range(players), 2) if b not in rules.team_of(a, players)]
    unmet = set(permutations(names, 2))
    tables: list[Table] = []
    seats = 0
    for cycle in count():
        # A deal goes by who plays it, so that a table is the same whoever else takes part.
        added = [Table(cycle, seeded(cycle, *bots).below(DEALS), _rotations(bots)) for bots in next(cycles)]
        tables += sorted(added)
        seats += players * sum(len(table.seatings) for table in added)
        if unmet:
            unmet -= {(table.bots[a], table.bots[b]) for table in added for a, b in rivals}
        if seats >= rounds * len(names) and not unmet:
            break
    return tables


def _rotations(bots: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    return tuple(dict.fromkeys(bots[turn:] + bots[:turn] for turn in range(len(bots))))


def _pairs(names: list[str]) -> Iterator[list[tuple[str, ...]]]:
    while True:
        yield list(combinations(names, 2))


def _groups(names: list[str], rules: Rules, players: int, seed: int) -> Iterator[list[tuple[str, ...]]]:
    """A cyclic design: the bots stand in a ring, and a cycle moves one pattern of places all the way round.

    Two bots then meet as often as their distance in the ring occurs in the patterns. So each pattern is
    chosen for the distances that have occurred least, at the table and between any two of its seats.
    """
    chance, size = random.Random(f"schedule {seed}"), len(names)
    ring = chance.sample(names, size)
    # With too few bots for the seats, a team is one bot's, and a bot may have several seats.
    period = players if size >= players else players // len(rules.team_of(0, players))
    different = min(size, period)
    seat_pairs = list(permutations(range(players), 2))
    used: Counter[tuple[int, int]] = Counter()

    def candidate() -> list[int]:
        places = chance.sample(range(size), different)
        return [places[seat % period % different] for seat in range(players)]

    def meetings(pattern: list[int]) -> Counter[tuple[int, int]]:
        apart = [((pattern[a] - pattern[b]) % size, (a - b) % players) for a, b in seat_pairs]
        return Counter([*apart, *[(distance, 0) for distance, _ in apart]])

    def unevenness(pattern: list[int]) -> int:
        return sum(times * (2 * used[key] + times) for key, times in meetings(pattern).items())

    while True:
        pattern = min((candidate() for _ in range(_CANDIDATES * size)), key=unevenness)
        used += meetings(pattern)
        yield [tuple(ring[(place + step) % size] for place in pattern) for step in range(size)]
