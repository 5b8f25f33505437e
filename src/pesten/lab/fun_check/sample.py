"""A small sample, played a move at a time so that it can stop on the dot and go on later."""

from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field

from pesten.bots.running import next_move
from pesten.engine.playouts.playout import deal_numbered
from pesten.lab.entrants import SKILLED, UNSKILLED, Entrant
from pesten.rulefile.endless import find_endless
from pesten.rulefile.trial import LONGEST_ROUND
from pesten.rules.ruleset import Direction, Rules

SECONDS_A_MOVE = 3600 // LONGEST_ROUND
ENOUGH_ROUNDS = 2000
_MOST_EVENTS = 50_000  # in a round: as unplayable as an hour of moves, and it bounds the memory
# The first look ends with the round that reaches any of these. They are counts, so it is the same anywhere.
_FIRST_ROUNDS, _FIRST_MOVES, _FIRST_EVENTS = 40, 2000, 20_000


@dataclass
class Counts:
    rounds: int = 0
    moves: int = 0
    events: int = 0
    endless: int = 0
    won: int = 0
    lengths: Counter[int] = field(default_factory=Counter)
    largest_hands: Counter[int] = field(default_factory=Counter)
    wins: Counter[int] = field(default_factory=Counter)  # by distance from the dealer, for partners too
    first_seat_wins: int = 0


class Samples:
    """Attentive players among themselves, and one of them among careless ones."""

    def __init__(self, rules: Rules, players: int) -> None:
        self.rules, self.players = rules, players
        self.sides = players // len(rules.team_of(0, players))
        self.endless = find_endless(rules, players)
        self.even, self.uneven = Counts(), Counts()
        self.first_look: Counts | None = None  # `even`, as it was after its first rounds
        self._even_moves = _play(self.even, rules, [SKILLED] * players)
        self._uneven_moves = _play(self.uneven, rules, [SKILLED, *[UNSKILLED] * (players - 1)])

    @property
    def complete(self) -> bool:
        return self.endless is not None or min(self.even.rounds, self.uneven.rounds) >= ENOUGH_ROUNDS

    def advance(self) -> None:
        even = self.even
        next(self._even_moves, None)
        if self.first_look:  # until then, all the time goes to that
            next(self._uneven_moves, None)
        elif even.rounds >= _FIRST_ROUNDS or even.moves >= _FIRST_MOVES or even.events >= _FIRST_EVENTS:
            self.first_look = deepcopy(even)


def _play(counts: Counts, rules: Rules, entrants: list[Entrant]) -> Iterator[None]:
    players, direction = len(entrants), 1 if rules.direction is Direction.CLOCKWISE else -1
    for number in range(ENOUGH_ROUNDS):
        game = deal_numbered(rules, players, 0, number)
        bots = [entrant.fresh(number * players + seat) for seat, entrant in enumerate(entrants)]
        moves, events, largest = 0, 0, max(map(len, game.hands))
        while not game.over and moves < LONGEST_ROUND and events < _MOST_EVENTS:
            seat, move = next_move(game, bots)
            events += len(game.apply(seat, move))
            moves, largest = moves + 1, max(largest, *map(len, game.hands))
            yield
        counts.rounds += 1
        counts.moves += moves
        counts.events += events
        counts.lengths[moves] += 1
        counts.largest_hands[largest] += 1
        if game.winner is None:
            counts.endless += 1
        else:
            counts.won += 1
            counts.wins.update((seat - game.dealer) * direction % players for seat in game.winners)
            counts.first_seat_wins += 0 in game.winners
        yield
