"""How everyone plays in the rounds that `hard` imagines: sensibly, and without a second thought."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from pesten.cards import CARDS, Card
from pesten.engine import legality
from pesten.engine.chance import Seeded
from pesten.engine.moves import Move, MoveKind
from pesten.engine.plan import MATCHING, NO_TOP, Plan
from pesten.engine.policies import Policy, held
from pesten.engine.state import State
from pesten.rules.effects import Demand, Give, PassRound, Swap, Who

_GIVE: Final = MoveKind.GIVE
_NEVER: Final = -10_000


class Weights:
    """What things are worth. Only the proportions matter."""

    def __init__(self) -> None:
        self.suit: i64 = 10  # for each card that is left of the suit asked for
        self.rank: i64 = 0  # for each card that is left of the same rank
        self.void: i64 = 0  # for playing the last card of a suit
        self.wild: i64 = -40
        self.demand: i64 = -40
        self.run: i64 = 30  # another go, with a card to follow
        self.wasted_run: i64 = -20
        self.draw: i64 = 0
        self.skip: i64 = 0
        self.danger: i64 = 20  # for attacking someone who is nearly out
        self.noise: i64 = 4


class Instinct(Policy):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self.worth = Weights()
        self.wild: i64 = plan.placing(NO_TOP, 0).wild
        self.demands: i64 = 0
        self.runs: i64 = 0
        self.draws: i64 = 0
        self.skips: i64 = 0
        self.gives: i64 = 0
        self.trades: i64 = 0
        for card in CARDS:
            self._note_effects(card)

    def choose(self, state: State, legal: list[Move], count: i64, chance: Seeded) -> Move:
        hand = state.hands[state.turn]
        after: i64 = len(state.hands[state.neighbour(state.turn, state.direction)])
        free: i64 = -1
        if self.plan.has_prices:
            free = self.plan.placing(state.top, legality.situation(state)).free
        best = legal[0]
        most: i64 = 2 * _NEVER
        for at in range(count):
            move = legal[at]
            card = move.card
            if card is None:
                merit = self._choice(state, move, hand)
            elif move.kind is _GIVE:
                merit = -held(hand, card.suit_bits) - (5 if card.bit & self.plan.special else 0)
            elif card.bit & free:
                merit = self._play(card, move.asks, hand, after) + chance.below(self.worth.noise)
            else:
                merit = _NEVER - 1
            if merit > most:
                best, most = move, merit
        return best

    def _choice(self, state: State, move: Move, hand: list[Card]) -> i64:
        if move.seat is not None:
            return -len(state.hands[move.seat])
        return held(hand, move.asks) if move.asks else _NEVER

    def _play(self, card: Card, asks: i64, hand: list[Card], after: i64) -> i64:
        """`after` is the number of cards that the next player holds."""
        worth, bit = self.worth, card.bit
        same_suit = held(hand, card.suit_bits & ~bit)
        same_rank = held(hand, MATCHING[card.index] & ~card.suit_bits) if card.suit_bits else 0
        merit = worth.suit * (same_suit if asks == card.suit_bits else held(hand, asks))
        merit += worth.rank * same_rank + (0 if same_suit else worth.void)
        if not bit & self.plan.special:
            return merit
        if bit & self.wild:
            merit += worth.wild
        elif bit & self.demands:
            merit += worth.demand
        if bit & self.runs:
            merit += worth.run if same_suit or same_rank else worth.wasted_run
        elif bit & (self.draws | self.skips):
            merit += (worth.draw if bit & self.draws else worth.skip) + (worth.danger if after <= 2 else 0)
        if bit & self.gives:
            merit += worth.run
        if bit & self.trades:
            merit += worth.run * (len(hand) - 1 - after)
        return merit

    def _note_effects(self, card: Card) -> None:
        for step in self.plan.steps[card.index]:
            effect = step.effect
            attacks = step.victim is not Who.SELF
            if step.again or (step.skips and attacks and self.plan.players == 2):
                self.runs |= card.bit
            elif step.draws and attacks:
                self.draws |= card.bit
            elif step.skips and attacks:
                self.skips |= card.bit
            elif isinstance(effect, Demand):
                self.demands |= card.bit
            elif isinstance(effect, Give) and effect.giver is Who.SELF:
                self.gives |= card.bit
            elif isinstance(effect, (Swap, PassRound)) and effect.count is None:
                self.trades |= card.bit
