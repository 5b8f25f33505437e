"""Trying moves out on sampled deals. This is where `hard` spends its time."""

from __future__ import annotations

from typing import Final

from pesten.bots.instinct import Instinct
from pesten.bots.memory import recalled
from pesten.bots.playout_policy import PlayoutPolicy
from pesten.bots.sampling import Sampler
from pesten.bots.stakes import Stakes
from pesten.bots.traits import Position
from pesten.engine.chance import Seeded
from pesten.engine.moves import Move
from pesten.engine.plan import orderly, plan_for
from pesten.engine.playouts.policies import Policy
from pesten.engine.turn import rowdy
from pesten.engine.views.view import View

LONGEST_PLAYOUT: Final = 300  # moves, so that rules under which a round never ends cannot stall a search

_FAVOURED: Final = 20  # the merit of the first thought, for choices that instinct has no weights for


class Outcomes:
    """Of one move."""

    def __init__(self) -> None:
        self.won = 0  # a bit for each deal
        self.worths: Final[list[int]] = []


class Trials:
    def __init__(self, view: View, chance: Seeded) -> None:
        plan = orderly(plan_for(view.rules, view.players))
        self._chance: Final = chance
        self._sampler: Final = Sampler(view, chance, plan)
        self._memory: Final = recalled(view)
        self._instinct: Final = Instinct(plan, self._memory)
        self._seats: Final[list[Policy]] = [PlayoutPolicy(plan)] * view.players
        self._seats[view.turn] = self._instinct
        self.stakes: Final = Stakes(plan, view.turn)
        self.moves_made = 0  # in all playouts
        self.deals = 0

    @property
    def effort(self) -> int:
        """The work so far, in the time of a move. Unlike a clock, it gives the same each time."""
        return self.moves_made + int(self._instinct.effort) + self.deals * self._sampler.effort

    def first_thought(self, moves: list[Move]) -> Move:
        merits = self.merits(moves)
        return moves[merits.index(max(merits))]

    def merits(self, moves: list[Move]) -> list[int]:
        """What instinct makes of them, on the scale of their worth. Only the differences mean anything."""
        state, instinct = self._sampler.deal(), self._instinct
        if not rowdy.between_cards(state):
            favourite = instinct.choose(state, moves, len(moves), self._chance)
            return [_FAVOURED if move is favourite else 0 for move in moves]
        position = Position(instinct.kinds, state, self._memory)
        return [instinct.merit(position, move, instinct.free(state)) for move in moves]

    def run(self, moves: list[Move], most_deals: int, enough_moves: int) -> tuple[int, list[int]]:
        """The number of deals tried, and for each move a bit for each deal that it won."""
        outcomes = [Outcomes() for _ in moves]
        return self.add(moves, outcomes, most_deals, enough_moves), [outcome.won for outcome in outcomes]

    def add(self, moves: list[Move], outcomes: list[Outcomes], most_deals: int, enough_moves: int) -> int:
        """Tries more deals, and says how many.

        Every move meets the same cards and the same luck, so that their differences stand out.
        """
        deals, enough = 0, self.moves_made + enough_moves
        while deals < most_deals and self.moves_made < enough:
            deal = self._sampler.deal()
            for at, move in enumerate(moves):
                state, outcome = deal.copy(None), outcomes[at]
                self._instinct.memory = self._memory.copy()
                self._instinct.play_on(state, move, self._seats, self._chance.branch(1), LONGEST_PLAYOUT)
                self.moves_made += state.moves_made - deal.moves_made
                if self.stakes.wins(state):
                    outcome.won |= 1 << len(outcome.worths)
                outcome.worths.append(self.stakes.worth(state))
            deals += 1
        self.deals += deals
        return deals
