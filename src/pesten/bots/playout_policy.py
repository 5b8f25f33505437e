"""How the others play in the rounds that `hard` imagines: sensibly, and without a second thought."""

from __future__ import annotations

from typing import Final, assert_never

from mypy_extensions import i64

from pesten.cards import CARDS, Card
from pesten.engine.chance import Seeded
from pesten.engine.moves import Move, MoveKind
from pesten.engine.plan import MATCHING, NO_TOP, Plan
from pesten.engine.playouts.policies import Policy, held
from pesten.engine.state import State
from pesten.engine.turn import legality
from pesten.rules.effects import Aim

_GIVE: Final = MoveKind.GIVE
_NEVER: Final = -10_000

# What things are worth. Only the proportions matter; they were tuned against longest-suit.
_LONG_SUIT: Final = 25  # for each card left of the suit asked for
_KEEP_WILD: Final = 80
_RUN: Final = 30  # another go, with a card to follow
_WASTED_RUN: Final = -30
_DRAW: Final = 20
_SKIP: Final = 12
_DANGER: Final = 30  # for attacking someone who is nearly out
_WHIM: Final = 4


class PlayoutPolicy(Policy):
    """Follows its long suits, as most people do."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self.wild: i64 = plan.placing(NO_TOP, 0).wild  # and those that make a demand
        self.runs: i64 = 0
        self.draws: i64 = 0
        self.skips: i64 = 0
        self.gives: i64 = 0
        self.trades: i64 = 0
        for card in CARDS:
            self._note_effects(card)

    def choose(self, state: State, legal: list[Move], count: i64, chance: Seeded) -> Move:
        hand = state.hands[state.progress.turn]
        after: i64 = len(state.hands[state.neighbour(state.progress.turn, state.direction)])
        holding: i64 = 0
        for own in hand:
            holding |= own.bit
        free = self.free(state)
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
                merit = self._play(card, move.asks, hand, holding, after) + chance.below(_WHIM)
            else:
                merit = _NEVER - 1
            if merit > most:
                best, most = move, merit
        return best

    def free(self, state: State) -> i64:
        """The cards that have no price."""
        return self.plan.placing(state.top, legality.situation(state)).free if self.plan.has_prices else -1

    def _choice(self, state: State, move: Move, hand: list[Card]) -> i64:
        if move.seat is not None:
            partner = self.plan.has_teams and move.seat in state.team_of(state.progress.turn)
            return _NEVER if partner else -len(state.hands[move.seat])
        return held(hand, move.asks) if move.asks else _NEVER

    def _play(self, card: Card, asks: i64, hand: list[Card], holding: i64, after: i64) -> i64:
        """`holding` is the hand as bits, and `after` the number of cards that the next player holds."""
        bit = card.bit
        merit = _LONG_SUIT * held(hand, asks & ~bit)
        if bit & self.wild:
            merit -= _KEEP_WILD
        if bit & self.runs:
            merit += _RUN if holding & MATCHING[card.index] & ~bit else _WASTED_RUN
        elif bit & (self.draws | self.skips):
            merit += (_DRAW if bit & self.draws else _SKIP) + (_DANGER if after <= 2 else 0)
        if bit & self.gives:
            merit += _RUN
        if bit & self.trades:
            merit += _RUN * (len(hand) - 1 - after)
        return merit

    def _note_effects(self, card: Card) -> None:
        for step in self.plan.steps[card.index]:
            aim = step.purpose.aim
            if aim is Aim.MAY_PLAY_ON or aim is Aim.MUST_PLAY_ON or aim is Aim.OPENS_RUN:
                self.runs |= card.bit
            elif aim is Aim.MAKES_WAIT:
                if self.plan.players == 2:
                    self.runs |= card.bit
                else:
                    self.skips |= card.bit
            elif aim is Aim.MAKES_DRAW:
                self.draws |= card.bit
            elif aim is Aim.DEMANDS:
                self.wild |= card.bit
            elif aim is Aim.SHEDS:
                self.gives |= card.bit
            elif aim is Aim.TRADES:
                self.trades |= card.bit
            elif aim is not Aim.NOTHING and aim is not Aim.COSTS and aim is not Aim.REVERSES:
                assert_never(aim)
