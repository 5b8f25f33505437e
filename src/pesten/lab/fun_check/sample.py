"""A small sample, played a move at a time so that it can stop on the dot and go on later."""

from collections import Counter
from collections.abc import Iterator
from itertools import count

from pesten.bots.running import ask, knock_for_all
from pesten.engine.playouts.playout import deal_numbered
from pesten.lab.entrants import SKILLED, UNSKILLED, Entrant
from pesten.rules.ruleset import Direction, Rules

SECONDS_A_MOVE = 5
LONGEST_ROUND = 3600 // SECONDS_A_MOVE  # no family plays on after an hour
ENOUGH_ROUNDS = 2000
_MOST_EVENTS = 50_000  # in a round: as unplayable as an hour of moves, and it bounds the memory


class Sample:
    """Rounds with `normal` in the first seat, and `others` in the rest."""

    def __init__(self, rules: Rules, players: int, others: Entrant) -> None:
        self.rounds = 0
        self.endless = 0
        self.lengths: Counter[int] = Counter()
        self.largest_hands: Counter[int] = Counter()
        self.wins: Counter[int] = Counter()  # by distance from the dealer
        self.first_seat_wins = 0
        self.under_way = (0, 0)  # the moves and the largest hand of the round that is being played
        self._moves = self._play(rules, [SKILLED, *[others] * (players - 1)])

    def move(self) -> None:
        if self.rounds < ENOUGH_ROUNDS:
            next(self._moves)

    def _play(self, rules: Rules, entrants: list[Entrant]) -> Iterator[None]:
        players, direction = len(entrants), 1 if rules.direction is Direction.CLOCKWISE else -1
        for number in count():
            game = deal_numbered(rules, players, 0, number)
            bots = [entrant.fresh(number * players + seat) for seat, entrant in enumerate(entrants)]
            moves = events = largest = 0
            while not game.over and moves < LONGEST_ROUND and events < _MOST_EVENTS:
                knock_for_all(game)
                view = game.view(game.turn)
                events += len(game.apply(view.turn, ask(bots[view.turn], view)))
                moves, largest = moves + 1, max(largest, *view.counts)
                self.under_way = moves, largest
                yield
            self.rounds += 1
            self.lengths[moves] += 1
            self.largest_hands[max(largest, *map(len, game.hands))] += 1
            if game.winner is None:
                self.endless += 1
            else:
                self.wins[(game.winner - game.dealer) * direction % players] += 1
                self.first_seat_wins += game.winner == 0
            yield


class Samples:
    """Attentive players among themselves, and one of them among careless ones."""

    def __init__(self, rules: Rules, players: int) -> None:
        self.players = players
        self.even = Sample(rules, players, SKILLED)
        self.uneven = Sample(rules, players, UNSKILLED)

    @property
    def complete(self) -> bool:
        return min(self.even.rounds, self.uneven.rounds) >= ENOUGH_ROUNDS

    def advance(self) -> None:
        self.even.move()
        if self.even.rounds:  # until then, all the time goes to learning whether a round ends at all
            self.uneven.move()
