"""Seeded rounds that show whether anyone goes out, within a fixed amount of work.

Work is counted and not timed, so that the same rules get the same answer on every machine.
"""

import math
from dataclasses import dataclass

from pesten.cards import CARDS, Card
from pesten.engine.chance import Seeded, seeded
from pesten.engine.moves import Move, MoveKind
from pesten.engine.plan import Plan, Step
from pesten.engine.playouts.playout import make
from pesten.engine.state import State
from pesten.engine.turn import dealing, legality
from pesten.engine.turn.progress import Progress
from pesten.rules.effects import Who
from pesten.rules.ruleset import Rules

LONGEST_ROUND = 720  # moves: an hour, at five seconds each
_MOVES_A_CARD = 6  # dealt, for tables that need more than that hour

# In units of one ordinary move.
_PLAN, _PLAN_A_STEP = 100, 6
_LIVE_SCOPE = 1.5
_CARDS_A_UNIT = 25  # looked at, drawn or shuffled


@dataclass(frozen=True)
class Played:
    won: bool
    stuck: bool
    moves: int


class Trial:
    def __init__(self, work: int) -> None:
        self.work = float(work)  # what is left
        self._legal = legality.room_for_moves(len(CARDS))

    def table(self, rules: Rules, players: int) -> "TrialTable":
        plan = Plan(rules, players)  # not `plan_for`, whose cache is for the tables that people play at
        self.work -= _PLAN + _PLAN_A_STEP * (len(plan.all_steps) + len(rules.card_rules))
        return TrialTable(plan)

    def round(self, table: "TrialTable", number: int) -> Played:
        """Until someone is out, nobody can move, it has gone on for too long, or the work is used up."""
        plan, chance = table.plan, seeded(number, "trial choices")
        state = State(plan, number % plan.players, seeded(number, "trial deals"), None, Progress())
        state.fires = table.fires
        dealing.begin(state)
        self.work -= len(plan.pack) / 4
        moves = 0
        while state.ending is None and not state.places and moves < table.longest and self.work > 0:
            hand, stock = state.hands[state.progress.turn], len(state.stock)
            move = _any_card(self._legal[: legality.list_moves(state, self._legal)], hand, chance)
            self.work -= table.work_a_move * (1 + len(hand) / _CARDS_A_UNIT)
            if move.kind is MoveKind.PLAY and move.card is not None:
                self.work -= table.work_of[move.card.index]
            make(state, move)
            self.work -= abs(len(state.stock) - stock) / _CARDS_A_UNIT
            moves += move.kind is not MoveKind.GIVE  # people pick those all at once
        return Played(bool(state.places), state.ending is not None and moves < table.longest, moves)


class TrialTable:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.longest = max(LONGEST_ROUND, _MOVES_A_CARD * plan.hand_size * plan.players)
        self.fires = [0] * len(plan.rules.card_rules)
        work = {step.number: _work_of(step, plan.players) for step in plan.all_steps}
        self.work_of = [sum([work[step.number] for step in steps]) for steps in plan.steps]
        scopes = len(plan.live_wild) + len(plan.live_never) + 3 * len(plan.cheating)
        self.work_a_move = 1 + _LIVE_SCOPE * scopes


def _work_of(step: Step, players: int) -> float:
    named = vars(step.effect).values() if step.effect else ()
    crowds = sum(isinstance(value, Who) and value.several for value in named)
    if step.needs_hand and not step.again:  # cards change hands
        return 2.0 * math.pow(players, max(crowds, 1))
    return 0.5 * math.pow(players, crowds) + len(step.tests) / 2


def _any_card(legal: list[Move], hand: list[Card], chance: Seeded) -> Move:
    """Plays when it can, and asks for a suit or rank that it holds. That is quick with a hand of any size."""
    if len(legal) == 1:
        return legal[0]
    moves = [move for move in legal if move.card is not None] or legal
    move = moves[chance.below(len(moves))]
    if hand and (move.suit is not None or move.card is None):
        held = hand[chance.below(len(hand))].bit
        return next((other for other in moves if other.card is move.card and other.asks & held), move)
    return move
