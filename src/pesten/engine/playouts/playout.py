"""Playing rounds to their end at full speed: the same engine, but without views or events."""

from __future__ import annotations

from pesten.cards import CARDS
from pesten.engine.chance import Seeded, seeded
from pesten.engine.moves import Move
from pesten.engine.plan import plan_for
from pesten.engine.playouts.policies import FAST_POLICIES, Policy
from pesten.engine.playouts.tally import Tally
from pesten.engine.round import Round
from pesten.engine.state import State
from pesten.engine.turn import dealing, flow, knocking, legality
from pesten.engine.turn.progress import OVER, Progress
from pesten.rules.ruleset import Rules

__all__ = ["FAST_POLICIES", "Tally", "deal_numbered", "make", "play_on", "tally_rounds"]


def tally_rounds(rules: Rules, policies: list[str], seed: int, first: int, count: int) -> Tally:
    """Plays `count` rounds from number `first` on, with one of `FAST_POLICIES` at each seat.

    A round depends on the seed and its number alone, so a run can be split in any way.
    """
    players = len(policies)
    dealing.check_players(rules, players)
    for name in policies:
        if name not in FAST_POLICIES:
            raise ValueError(f"{name!r} is not a fast policy: use one of {', '.join(FAST_POLICIES)}")
    plan = plan_for(rules, players)
    seats = [FAST_POLICIES[name](plan) for name in policies]
    deals, choices = seeded(seed, "deals"), seeded(seed, "choices")
    legal = legality.room_for_moves(len(CARDS))
    tally = Tally()
    fires = [0] * len(rules.card_rules)
    for number in range(first, first + count):
        state = State(plan, number % players, deals.branch(number), None, Progress())
        state.fires = fires
        dealing.begin(state)
        play_on(state, seats, choices.branch(number), legal, flow.MOST_MOVES)
        assert state.ending is not None
        tally.count(state.ending, state.moves_made, state.largest_hand)
        if state.places:
            winner = state.places[0]
            tally.count_win(winner, (winner - state.dealer) * plan.direction % players)
    tally.fires = {rule: times for rule, times in enumerate(fires) if times}
    return tally


def deal_numbered(rules: Rules, players: int, seed: int, number: int) -> Round:
    """The deal that `tally_rounds` gives this number, as an ordinary round."""
    dealing.check_players(rules, players)
    return Round(dealing.deal(rules, players, number % players, seeded(seed, "deals").branch(number)))


def play_on(state: State, seats: list[Policy], chance: Seeded, legal: list[Move], most_moves: int) -> None:
    """Until the round is over, or has had `most_moves` more moves. `legal` is room to work in."""
    last = state.moves_made + most_moves
    while state.progress.phase is not OVER and state.moves_made < last:
        count = legality.list_moves(state, legal)
        make(
            state, legal[0] if count == 1 else seats[state.progress.turn].choose(state, legal, count, chance)
        )


def make(state: State, move: Move) -> None:
    """Makes a legal move at a table where nobody forgets to knock."""
    if state.owing:
        for seat in range(state.plan.players):
            knocking.pay(state, seat)
    announces = state.plan.knock_going_out and move.lays
    flow.make(state, move, announces and len(state.hands[state.progress.turn]) == 1)
