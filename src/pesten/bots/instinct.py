"""How `hard` would play without searching: by learnt weights for the traits of a move."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from pesten.bots import weights
from pesten.bots.kinds import kinds_for
from pesten.bots.memory import Memory
from pesten.bots.playout_policy import PlayoutPolicy
from pesten.bots.traits import VALUES, Position
from pesten.cards import CARDS
from pesten.engine.chance import Seeded
from pesten.engine.moves import Move
from pesten.engine.plan import Plan
from pesten.engine.playouts import playout
from pesten.engine.playouts.policies import Policy
from pesten.engine.state import State
from pesten.engine.turn import legality, rowdy
from pesten.engine.turn.progress import OVER

NEVER: Final = -1_000_000

_EXCHANGE: Final = 12  # moves that take as long as passing cards between hands
_NOUGHT: Final = 128  # the byte that stands for a weight of 0


def packed(tables: list[list[int]]) -> bytes:
    """One after the other, as bytes, which compiled code reads far faster than lists."""
    return bytes([_NOUGHT + weight for table in tables for weight in table + [0] * (VALUES - len(table))])


def _tables(text: str) -> list[list[int]]:
    return [[int(weight) for weight in table.split()] for table in text.split("|")]


_DUEL: Final = packed(_tables(weights.DUEL))
_CROWD: Final = packed(_tables(weights.CROWD))


class Instinct(PlayoutPolicy):
    """Which card to play, if any. What an effect asks for, it chooses as the others do."""

    def __init__(self, plan: Plan, memory: Memory) -> None:
        super().__init__(plan)
        self.memory = memory
        self.tables = _DUEL if plan.players == 2 else _CROWD
        self.effort: i64 = 0  # beyond making the moves, in the time that one of those takes
        self.kinds: Final = kinds_for(plan)
        self._legal: Final = legality.room_for_moves(len(CARDS))

    def choose(self, state: State, legal: list[Move], count: i64, chance: Seeded) -> Move:
        if not rowdy.between_cards(state):
            return super().choose(state, legal, count, chance)
        position, free = Position(self.kinds, state, self.memory), self.free(state)
        best = legal[0]
        most: i64 = NEVER
        for at in range(count):
            merit = self.merit(position, legal[at], free)
            if merit > most:
                best, most = legal[at], merit
        return best

    def merit(self, position: Position, move: Move, free: i64) -> i64:
        """Differences are about those in the chance of winning, in thousandths."""
        if move.card is not None and not move.card.bit & free:
            return NEVER
        return self.weigh(position.traits(move))

    def weigh(self, traits: list[int]) -> i64:
        self.effort += 1
        merit: i64 = 0
        table: i64 = 0
        for trait in traits:
            merit += i64(self.tables[table + trait]) - _NOUGHT
            table += VALUES
        return merit

    def play_on(self, state: State, move: Move, seats: list[Policy], chance: Seeded, most_moves: i64) -> None:
        """Makes the move and finishes the round, while it remembers what it sees."""
        legal, last = self._legal, state.moves_made + most_moves
        while True:
            self.memory.watch(state, move)
            if move.card is not None and move.card.bit & (self.trades | self.gives):
                self.effort += _EXCHANGE
                if move.card.bit & self.trades:
                    self.memory.forget_hands()
            playout.make(state, move)
            if state.progress.phase is OVER or state.moves_made > last:
                return
            count = legality.list_moves(state, legal)
            move = legal[0] if count == 1 else seats[state.progress.turn].choose(state, legal, count, chance)
