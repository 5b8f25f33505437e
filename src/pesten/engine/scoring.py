"""What a finished round comes to, and the score over rounds."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from pesten.cards import Card
from pesten.engine.events import Ending
from pesten.engine.state import State
from pesten.rules.points import card_points, multiplier
from pesten.rules.ruleset import NextDealer, Rules, Scoring

Player = TypeVar("Player")


@dataclass(frozen=True)
class Result:
    ending: Ending
    places: tuple[int, ...]  # the seats that went out, the winner first
    loser: int | None
    hands: tuple[tuple[Card, ...], ...]
    points: tuple[int, ...]  # what each seat scored; all 0 where rounds are counted
    next_dealer: int
    scoring: Scoring = Scoring.ROUNDS
    partners: tuple[int, ...] = ()  # of the winner, who win too

    @property
    def winner(self) -> int | None:
        return self.places[0] if self.places else None

    @property
    def winners(self) -> tuple[int, ...]:
        return self.places[:1] + self.partners


def result_of(state: State, ending: Ending) -> Result:
    rules, players = state.plan.rules, state.plan.players
    hands = tuple(tuple(hand) for hand in state.hands)
    points = [0] * players
    if not state.places:
        dealer = (state.dealer + 1) % players if rules.next_dealer is NextDealer.LEFT else state.dealer
        return Result(ending, (), None, hands, tuple(points), dealer, rules.score)

    winner = state.places[0]
    team, left = state.team_of(winner), [len(hand) for hand in hands]
    if rules.score is not Scoring.ROUNDS:
        worth = card_points(rules)
        times = 1 if state.progress.winning_card is None else multiplier(rules, state.progress.winning_card)
        left = [times * sum(worth[card] for card in hand) for hand in hands]
        held = [0 if seat in team else worth_left for seat, worth_left in enumerate(left)]
        if rules.score is Scoring.WINNER_POINTS:
            points = [sum(held) if seat in team else 0 for seat in range(players)]
        else:
            points = [sum(held[one] for one in state.team_of(seat)) for seat in range(players)]
    others = [seat for distance in range(players) if (seat := (winner + distance) % players) not in team]
    loser = max(others, key=lambda seat: (left[seat], len(hands[seat])))
    dealer = {
        NextDealer.WINNER: winner,
        NextDealer.LOSER: loser,
        NextDealer.LEFT: (state.dealer + 1) % players,
        NextDealer.SAME: state.dealer,
    }[rules.next_dealer]
    return Result(ending, tuple(state.places), loser, hands, tuple(points), dealer, rules.score, team[1:])


@dataclass(frozen=True)
class Score(Generic[Player]):
    """How far a match has come. It goes by player, since seats can change between rounds.

    `among` are the players who are still at the table, by default all who have played.
    """

    rounds: int = 0
    wins: dict[Player, int] = field(default_factory=dict)
    points: dict[Player, int] = field(default_factory=dict)
    missed: int = 0  # the points of someone who has missed every round
    dealer: Player | None = field(default=None, compare=False)  # of the round under way, or the next

    def after(self, players: Sequence[Player], result: Result) -> Score[Player]:
        """Where the lowest total wins, whoever missed the round gets its worst score."""
        worst = max(result.points) if result.scoring is Scoring.PENALTY_POINTS else 0
        wins, points = dict(self.wins), {player: total + worst for player, total in self.points.items()}
        for seat, player in enumerate(players):
            wins[player] = wins.get(player, 0) + (seat in result.winners)
            points[player] = self.points.get(player, self.missed) + result.points[seat]
        return Score(self.rounds + 1, wins, points, self.missed + worst, players[result.next_dealer])

    def dealer_among(self, players: Sequence[Player]) -> int:
        return next((seat for seat, player in enumerate(players) if player == self.dealer), 0)

    def tally(self, rules: Rules, among: Collection[Player] | None = None) -> dict[Player, int]:
        """The numbers that decide the match."""
        counted = self.wins if rules.score is Scoring.ROUNDS else self.points
        return {player: count for player, count in counted.items() if among is None or player in among}

    def decided(self, rules: Rules, rounds: int | None, among: Collection[Player] | None = None) -> bool:
        """Whether the agreed number of rounds, or the rules' limit, has been reached."""
        if rounds is not None and self.rounds >= rounds:
            return True
        highest = max(self.tally(rules, among).values(), default=0)
        return rules.score_limit is not None and highest >= rules.score_limit

    def places(self, rules: Rules, among: Collection[Player] | None = None) -> dict[Player, int]:
        """From 1, the best first. Players who are level share a place."""
        tally = self.tally(rules, among)
        best_first = sorted(tally, key=tally.__getitem__, reverse=rules.score is not Scoring.PENALTY_POINTS)
        counts = [tally[player] for player in best_first]
        return {player: counts.index(tally[player]) + 1 for player in best_first}

    def leaders(self, rules: Rules, among: Collection[Player] | None = None) -> list[Player]:
        """More than one on a tie, and none while there is nothing to tell them apart by."""
        places = self.places(rules, among)
        won = self.wins.values() if rules.score is Scoring.PENALTY_POINTS else map(self.wins.get, places)
        return [player for player, place in places.items() if place == 1] if any(won) else []
