"""A player's move, call or reaction."""

import math

from pesten.engine.moves import CATCHES, FORGET, KNOCK, Move
from pesten.errors import IllegalMove
from pesten.protocol import commands
from pesten.protocol.messages import Reaction, Stage
from pesten.rules.ruleset import Knock
from pesten.table import rounds, seating
from pesten.table.desk import Desk
from pesten.table.draft import Draft
from pesten.table.refusal import Refusal
from pesten.table.sitting import Sitting

_BETWEEN_REACTIONS = 2.0


def play(desk: Desk, command: commands.Play) -> None:
    draft, member = desk.draft, desk.sender()
    move, game = Move.parse(command.move), draft.game
    if not move.is_call and command.step != draft.state.step:
        raise Refusal("table.stale")
    desk.require(Stage.PLAYING)
    seat = draft.sitting.seat_of(member)
    if seat is None or game is None:
        raise Refusal("table.not-in-round")
    if move is FORGET:
        raise Refusal("table.forget")
    if move.is_call and move.seat is not None and move.seat != seat and move.seat in desk.timers.debts:
        too_early = game.rules.knock is Knock.CATCH and move.seat not in desk.timers.catchable(desk.now)
        if too_early:
            raise Refusal("table.too-early")

    seating.come_back(draft, member)
    due = not move.is_call and game.owes_knock(seat) and not desk.timers.clocked(seat)
    if due and move.without_knock() in game.legal_moves(seat):
        _settle_knock_and_move(draft, seat, move)
    else:
        draft.move(seat, move)
    rounds.finish_if_over(draft)


def react(desk: Desk, command: commands.React) -> None:
    member = desk.sender()
    if desk.now < desk.timers.reacted.get(member.id, -math.inf) + _BETWEEN_REACTIONS:
        raise Refusal("table.easy-now")
    desk.timers.reacted[member.id] = desk.now
    desk.draft.reaction = Reaction(member.id, command.tease)


def catcher(sitting: Sitting) -> int | None:
    """The seat of a bot, which never misses a forgotten knock."""
    return next((seat for seat in range(len(sitting.seats)) if sitting.at(seat).bot is not None), None)


def _settle_knock_and_move(draft: Draft, seat: int, move: Move) -> None:
    """Without a clock, the knock is due with the next move."""
    rules = draft.rules
    if move.knocks:
        draft.move(seat, KNOCK)
        draft.move(seat, move if rules.knock_going_out else move.without_knock())
        return
    if rules.knock is not Knock.CATCH:
        draft.move(seat, FORGET)
    elif (bot := catcher(draft.sitting)) is not None:
        draft.move(bot, CATCHES[seat])
    try:
        draft.move(seat, move)
    except IllegalMove as error:  # such as a draw, now that one of the penalty cards fits
        draft.refusal = error
