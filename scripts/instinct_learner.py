"""The inner loop of `learn_instinct.py`, which compiles it together with the engine."""

from __future__ import annotations

import math
from typing import Final

from mypy_extensions import i64

from pesten.bots.card_sets import suit_of
from pesten.bots.instinct import Instinct
from pesten.bots.memory import blank
from pesten.bots.stakes import WIN, Stakes
from pesten.bots.traits import TRAITS, VALUES, Position
from pesten.bots.trials import LONGEST_PLAYOUT
from pesten.engine.chance import Seeded
from pesten.engine.moves import Move
from pesten.engine.plan import Plan
from pesten.engine.playouts.policies import Policy
from pesten.engine.state import State
from pesten.engine.turn import dealing, legality, rowdy
from pesten.engine.turn.progress import Progress

_MOST_CARDS: Final = 12


class Slope:
    """Of the worth of a round, for one weight."""

    def __init__(self) -> None:
        self.sum = 0.0


class Choice:
    def __init__(self, traits: list[list[int]], odds: list[float], made: i64, standing: i64) -> None:
        self.traits: Final = traits
        self.odds: Final = odds
        self.made: Final = made
        self.standing: Final = standing


class Learner(Instinct):
    """Plays at seat 0, and picks a move the more often the higher its merit is: a policy gradient."""

    def __init__(self, plan: Plan, slopes: list[Slope]) -> None:
        super().__init__(plan, blank(plan.players, 0))
        self.heat = 0.0  # the merit that makes a move e times as likely; at 0 it takes the best
        self._slopes: Final = slopes
        self._stakes: Final = Stakes(plan, 0)
        self._choices: list[Choice] = []
        self._expected: Final = [1 / int(plan.players)] * (_MOST_CARDS + 1) ** 2  # by the sizes of the hands

    def play(self, others: list[Policy], rounds: i64, chance: Seeded) -> float:
        """Adds to the slopes, and gives the share of the rounds that it won."""
        won = 0
        seats: list[Policy] = [self, *others]
        for number in range(rounds):
            state = State(self.plan, chance.below(self.plan.players), chance.branch(number), None, Progress())
            dealing.begin(state)
            self.memory, self._choices = blank(self.plan.players, suit_of(state.discard[-1].suit_bits)), []
            legal = legality.legal_moves(state)
            first = seats[state.progress.turn].choose(state, legal, len(legal), chance)
            self.play_on(state, first, seats, chance, LONGEST_PLAYOUT)
            won += self._stakes.wins(state)
            worth = self._stakes.worth(state) / WIN
            for choice in self._choices:
                self._learn(choice, worth)
        return won / int(rounds)

    def choose(self, state: State, legal: list[Move], count: i64, chance: Seeded) -> Move:
        if not self.heat or not rowdy.between_cards(state):
            return super().choose(state, legal, count, chance)
        position, free = Position(self.kinds, state, self.memory), self.free(state)
        moves = [move for move in legal[:count] if move.card is None or move.card.bit & free]
        traits = [position.traits(move) for move in moves]
        odds = [math.exp(float(self.weigh(each)) / self.heat) for each in traits]
        total = 0.0
        for odd in odds:
            total += odd
        odds = [odd / total for odd in odds]
        left = float(chance.below(1 << 30)) / (1 << 30) - odds[0]
        made: i64 = 0
        while left > 0 and made + 1 < len(odds):
            made += 1
            left -= odds[made]
        fewest = _MOST_CARDS
        for seat in range(1, len(state.hands)):
            fewest = min(fewest, len(state.hands[seat]))
        standing = min(len(state.hands[0]), _MOST_CARDS) * (_MOST_CARDS + 1) + fewest
        self._choices.append(Choice(traits, odds, made, standing))
        return moves[made]

    def _learn(self, choice: Choice, worth: float) -> None:
        surprise = worth - self._expected[choice.standing]
        self._expected[choice.standing] += surprise / 500
        entropy = 0.0
        for odd in choice.odds:
            entropy -= odd * math.log(odd + 1e-30)
        for at in range(len(choice.odds)):
            odd, traits = choice.odds[at], choice.traits[at]
            # The reward for variety keeps merits in proportion to what moves are worth.
            slope = surprise * ((1.0 if at == choice.made else 0.0) - odd)
            slope -= self.heat / WIN * odd * (math.log(odd + 1e-30) + entropy)
            for trait in range(len(traits)):
                self._slopes[trait * VALUES + traits[trait]].sum += slope


def no_slopes() -> list[Slope]:
    return [Slope() for _ in range(TRAITS * VALUES)]


def take(slopes: list[Slope]) -> list[float]:
    sums = [slope.sum for slope in slopes]
    for slope in slopes:
        slope.sum = 0.0
    return sums
