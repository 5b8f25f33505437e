"""A player's move, call or reaction."""

import math

from pesten.engine.moves import CATCHES, FORGET, KNOCK, Move
from pesten.errors import IllegalMove
from pesten.protocol import commands
from pesten.protocol.messages import Reaction, Stage
from pesten.rules.ruleset import Knock
from pesten.table.commands import seats
from pesten.table.commands.context import Context
from pesten.table.refusal import Refusal
from pesten.table.state import rounds
from pesten.table.state.match import MatchState
from pesten.table.state.transaction import Transaction

_BETWEEN_REACTIONS = 2.0


def play(context: Context, command: commands.Play) -> None:
    change, member = context.change, context.sender()
    move, game = Move.parse(command.move), change.game
    if not move.is_call and command.step != change.state.step:
        raise Refusal("table.stale")
    context.require(Stage.PLAYING)
    seat = change.match.seat_of(member)
    if seat is None or game is None:
        raise Refusal("table.not-in-round")
    if move is FORGET:
        raise Refusal("table.forget")
    if move.is_call and move.seat is not None and move.seat != seat and move.seat in context.deadlines.debts:
        too_early = game.rules.knock is Knock.CATCH and move.seat not in context.deadlines.catchable(
            context.now
        )
        if too_early:
            raise Refusal("table.too-early")

    seats.come_back(change, member)
    due = not move.is_call and game.owes_knock(seat) and not context.deadlines.clocked(seat)
    if due and move.without_knock() in game.legal_moves(seat):
        _settle_knock_and_move(change, seat, move)
    else:
        change.move(seat, move)
    rounds.finish_if_over(change)


def react(context: Context, command: commands.React) -> None:
    member = context.sender()
    if context.now < context.deadlines.reacted.get(member.id, -math.inf) + _BETWEEN_REACTIONS:
        raise Refusal("table.easy-now")
    context.deadlines.reacted[member.id] = context.now
    context.change.reaction = Reaction(member.id, command.tease)


def catcher(match: MatchState) -> int | None:
    """The seat of a bot, which never misses a forgotten knock."""
    return next((seat for seat in range(len(match.seats)) if match.at(seat).bot is not None), None)


def _settle_knock_and_move(change: Transaction, seat: int, move: Move) -> None:
    """Without a clock, the knock is due with the next move."""
    rules = change.rules
    if move.knocks:
        change.move(seat, KNOCK)
        change.move(seat, move if rules.knock_going_out else move.without_knock())
        return
    if rules.knock is not Knock.CATCH:
        change.move(seat, FORGET)
    elif (bot := catcher(change.match)) is not None:
        change.move(bot, CATCHES[seat])
    try:
        change.move(seat, move)
    except IllegalMove as error:  # such as a draw, now that one of the penalty cards fits
        change.refusal = error
