"""What a finished round comes to, and the score over rounds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from pesten.cards import Card
from pesten.engine.events import Ending
from pesten.engine.state import State
from pesten.rules.points import card_points, multiplier
from pesten.rules.ruleset import NextDealer, Rules, Scoring


@dataclass(frozen=True)
class Result:
    ending: Ending
    places: tuple[int, ...]  # the seats that went out, the winner first
    loser: int | None
    hands: tuple[tuple[Card, ...], ...]
    points: tuple[int, ...]  # what each seat scored; all 0 where rounds are counted
    next_dealer: int

    @property
    def winner(self) -> int | None:
        return self.places[0] if self.places else None


def result_of(state: State, ending: Ending) -> Result:
    rules, players = state.plan.rules, state.plan.players
    hands = tuple(tuple(hand) for hand in state.hands)
    points = [0] * players
    if not state.places:
        dealer = (state.dealer + 1) % players if rules.next_dealer is NextDealer.LEFT else state.dealer
        return Result(ending, (), None, hands, tuple(points), dealer)

    winner = state.places[0]
    left = [len(hand) for hand in hands]
    if rules.score is not Scoring.ROUNDS:
        worth = card_points(rules)
        times = 1 if state.progress.winning_card is None else multiplier(rules, state.progress.winning_card)
        left = [times * sum(worth[card] for card in hand) for hand in hands]
        if rules.score is Scoring.WINNER_POINTS:
            points[winner] = sum(left)
        else:
            points = left
    others = [(winner + distance) % players for distance in range(1, players)]
    loser = max(others, key=lambda seat: (left[seat], len(hands[seat])))
    dealer = {
        NextDealer.WINNER: winner,
        NextDealer.LOSER: loser,
        NextDealer.LEFT: (state.dealer + 1) % players,
        NextDealer.SAME: state.dealer,
    }[rules.next_dealer]
    return Result(ending, tuple(state.places), loser, hands, tuple(points), dealer)


@dataclass(frozen=True)
class Score:
    """The standing of a match. It goes by name, since seats can change between rounds."""

    rounds: int = 0
    wins: dict[str, int] = field(default_factory=dict)
    points: dict[str, int] = field(default_factory=dict)

    def after(self, players: Sequence[str], result: Result) -> Score:
        wins, points = dict(self.wins), dict(self.points)
        for seat, name in enumerate(players):
            wins[name] = wins.get(name, 0) + (seat == result.winner)
            points[name] = points.get(name, 0) + result.points[seat]
        return Score(self.rounds + 1, wins, points)

    def decided(self, rules: Rules, rounds: int | None) -> bool:
        """Whether the agreed number of rounds, or the rules' limit, has been reached."""
        if rounds is not None and self.rounds >= rounds:
            return True
        tally = self.wins if rules.score is Scoring.ROUNDS else self.points
        return rules.score_limit is not None and max(tally.values(), default=0) >= rules.score_limit

    def leaders(self, rules: Rules) -> list[str]:
        """More than one on a tie, and none while no round has been won."""
        if not any(self.wins.values()):
            return []
        tally = self.wins if rules.score is Scoring.ROUNDS else self.points
        best = min(tally.values()) if rules.score is Scoring.PENALTY_POINTS else max(tally.values())
        return [name for name, count in tally.items() if count == best]
