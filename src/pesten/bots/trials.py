"""Trying moves out on sampled deals. This is where `hard` spends its time."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from pesten.bots.playout_policy import PlayoutPolicy
from pesten.bots.sampling import Sampler
from pesten.cards import CARDS
from pesten.engine.chance import Seeded
from pesten.engine.moves import Move
from pesten.engine.plan import plan_for
from pesten.engine.playouts import playout
from pesten.engine.playouts.policies import Policy
from pesten.engine.state import State
from pesten.engine.turn import legality
from pesten.engine.turn.progress import OVER
from pesten.engine.views.view import View

LONGEST_PLAYOUT: Final = 300  # moves, so that rules under which a round never ends cannot stall a search


class Trials:
    def __init__(self, view: View, chance: Seeded) -> None:
        self._seat: Final[i64] = view.turn
        self._chance: Final = chance
        self._sampler: Final = Sampler(view, chance)
        plan = plan_for(view.rules, view.players)
        self._seats: Final[list[Policy]] = [PlayoutPolicy(plan)] * view.players
        self._seats[view.turn] = PlayoutPolicy(plan, duel=view.players == 2)
        self._legal: Final = legality.room_for_moves(len(CARDS))

    def first_thought(self, moves: list[Move]) -> Move:
        return self._seats[self._seat].choose(self._sampler.deal(), moves, len(moves), self._chance)

    def run(self, moves: list[Move], most_deals: int, enough_moves: int) -> tuple[int, list[int]]:
        """The number of deals tried, and for each move a bit for each deal that it won.

        Every move meets the same cards and the same luck, so that their differences stand out.
        """
        won = [0] * len(moves)
        deals = 0
        while deals < most_deals and enough_moves > 0:
            deal = self._sampler.deal()
            for at, move in enumerate(moves):
                state = deal.copy(None)
                playout.make(state, move)
                playout.play_on(state, self._seats, self._chance.branch(1), self._legal, LONGEST_PLAYOUT)
                enough_moves -= state.moves_made - deal.moves_made
                if _wins(state, self._seat):
                    won[at] |= 1 << deals
            deals += 1
        return deals, won


def _wins(state: State, seat: i64) -> bool:
    """A playout that was cut short goes to whoever alone holds the fewest cards."""
    if state.places:
        return state.places[0] == seat or (state.plan.has_teams and state.places[0] in state.team_of(seat))
    if state.out >> seat & 1:
        return False
    mine = len(state.hands[seat])
    return state.progress.phase is not OVER and all(
        len(state.hands[other]) > mine for other in state.others(seat)
    )
