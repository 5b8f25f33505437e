"""Counts over many rounds. They are all whole numbers, so tallies add up exactly in any order."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from pesten.engine.events import Ending, Event, Fired, Gave
from pesten.engine.round import Round
from pesten.rules.ruleset import Direction


@dataclass
class Tally:
    """Each dict maps something to how often it happened, and leaves out what never did."""

    rounds: int = 0
    decisions: int = 0  # knocks and other calls are not decisions
    wins_by_seat: dict[int, int] = field(default_factory=dict)
    wins_by_distance: dict[int, int] = field(default_factory=dict)  # 0 is the dealer, and 1 begins
    endings: dict[Ending, int] = field(default_factory=dict)
    lengths: dict[int, int] = field(default_factory=dict)  # rounds by their number of decisions
    largest_hands: dict[int, int] = field(default_factory=dict)  # rounds by the most cards anyone held
    fires: dict[int, int] = field(default_factory=dict)  # by index into `rules.card_rules`

    def add_round(self, game: Round) -> None:
        """Counts a finished round."""
        result = game.result
        if result is None:
            raise ValueError("only a round that is over can be counted")
        events = game.events
        decisions = len([move for _, move in game.moves if not move.is_call])
        self.count(result.ending, decisions, _largest_hand(game.players, events))
        if result.winner is not None:
            direction = 1 if game.rules.direction is Direction.CLOCKWISE else -1
            self.count_win(result.winner, (result.winner - game.dealer) * direction % game.players)
        for event in events:
            if isinstance(event, Fired):
                _add(self.fires, event.rule, 1)

    def count(self, ending: Ending, decisions: int, largest_hand: int) -> None:
        self.rounds += 1
        self.decisions += decisions
        _add(self.endings, ending, 1)
        _add(self.lengths, decisions, 1)
        _add(self.largest_hands, largest_hand, 1)

    def count_win(self, seat: int, distance: int) -> None:
        _add(self.wins_by_seat, seat, 1)
        _add(self.wins_by_distance, distance, 1)

    def merge(self, other: Tally) -> Tally:
        """Adds the other's counts to this tally, and returns it."""
        self.rounds += other.rounds
        self.decisions += other.decisions
        for mine, theirs in zip(self._histograms(), other._histograms(), strict=True):
            for key, times in theirs.items():
                _add(mine, key, times)
        return self

    def _histograms(self) -> list[dict[Any, int]]:
        wins: list[dict[Any, int]] = [self.wins_by_seat, self.wins_by_distance]
        return [*wins, self.endings, self.lengths, self.largest_hands, self.fires]

    def __reduce__(self) -> tuple[Any, ...]:
        return Tally, (self.rounds, self.decisions, *self._histograms())


def _add(histogram: dict[Any, int], key: object, times: int) -> None:
    histogram[key] = histogram.get(key, 0) + times


def _largest_hand(players: int, events: list[Event]) -> int:
    held = [0] * players
    largest = 0
    for event in events:
        if not isinstance(event, Gave):  # the gifts of one exchange move at once
            largest = max(largest, max(held))
        if (transfer := event.transfer()) is not None:
            for place, change in ((transfer.source, -transfer.size), (transfer.target, transfer.size)):
                if isinstance(place, int):
                    held[place] += change
    return largest
