"""A player's move, call or reaction."""

import math
from collections.abc import Iterator

from pesten.engine.moves import CATCHES, FORGET, KNOCK, Move, MoveKind
from pesten.engine.round import Round
from pesten.engine.turn.progress import Phase
from pesten.errors import IllegalMove
from pesten.protocol import commands
from pesten.protocol.messages import Reaction, Stage
from pesten.rules.ruleset import Knock
from pesten.table.commands import teaching
from pesten.table.commands.context import Context
from pesten.table.refusal import NothingToCatch, Refusal
from pesten.table.state import rounds
from pesten.table.state.match import MatchState
from pesten.table.state.transaction import Transaction

_BETWEEN_REACTIONS = 2.0


def play(context: Context, command: commands.Play) -> None:
    change, member = context.change, context.sender()
    move = Move.parse(command.move)
    if not move.is_call and command.step != change.state.step:
        _check_still_meant(context, move, change.state.step - command.step)
    game, seat = _at_play(context)
    knocks = context.deadlines.knocks
    if move is FORGET:
        raise Refusal("table.forget")
    if change.match.teaching:
        teaching.check_move(game, seat, move)
    if move.is_call and move.seat is not None and game.rules.knock is Knock.CATCH:
        _check_catch(context, game, seat, move.seat)

    if member.stand_in or member.claim:
        context.speaker()
    due = not move.is_call and game.owes_knock(seat) and not knocks.clocked(seat)
    own_move = move.lays or (not move.interrupts and game.phase is not Phase.CHALLENGE)
    if due and own_move and is_allowed(game, seat, move):
        _settle_knock_and_move(change, seat, move)
    elif move is KNOCK and game.rules.knock is Knock.CLOCK and knocks.pressed_late(seat, command.waited):
        change.move(seat, FORGET)
    elif move is not KNOCK or game.owes_knock(seat) or not _has_knocked(game, seat):
        change.move(seat, move)
    rounds.finish_if_over(change)


def catch(context: Context, command: commands.Catch) -> None:
    (game, seat), knocks = _at_play(context), context.deadlines.knocks
    caught = [move.seat for _, move in _since_last_move(game) if move.kind is MoveKind.CATCH]
    debtor = next(
        (other for other in (*knocks.catchable(), *knocks.debts, *caught) if other not in (seat, None)), seat
    )
    play(context, commands.Play(str(CATCHES[debtor or 0])))


def react(context: Context, command: commands.React) -> None:
    member = context.sender()
    if context.now < context.deadlines.reacted.get(member.id, -math.inf) + _BETWEEN_REACTIONS:
        raise Refusal("table.easy-now")
    context.deadlines.reacted[member.id] = context.now
    context.change.reaction = Reaction(member.id, command.tease)


def is_allowed(game: Round | None, seat: int, move: Move) -> bool:
    plain = move.without_knock()
    return game is not None and (
        plain in game.legal_moves(seat) or plain in game.interruptions(seat) + game.cheats(seat)
    )


def catcher(match: MatchState) -> int | None:
    """The seat of a bot, which never misses a forgotten knock."""
    return next((seat for seat in range(len(match.seats)) if match.at(seat).bot is not None), None)


def _at_play(context: Context) -> tuple[Round, int]:
    seat = context.change.match.seat_of(context.sender())
    context.require(Stage.PLAYING)
    if seat is None or context.change.game is None:
        raise Refusal("table.not-in-round")
    return context.change.game, seat


def _check_still_meant(context: Context, move: Move, behind: int) -> None:
    """A throw is for as long as the same card is on top. Whoever lost a race is told to whom."""
    change, game = context.change, context.change.game
    if game is None or not 0 < behind <= change.state.decisions or not _races(game):
        raise Refusal("table.stale")
    seat = change.match.seat_of(context.sender())
    since = [(by, made) for by, made in game.moves if not made.is_call][-behind:]
    for by, made in since:
        if by != seat and made.interrupts:
            raise Refusal(
                "table.too-slow" if move.interrupts else f"table.interrupted.{made.kind.value}",
                name=change.match.names[by],
            )
        if by == seat or not move.interrupts:
            raise Refusal("table.stale")
        if made.lays or move.card is None:
            raise Refusal("table.played-on")


def _races(game: Round) -> bool:
    return game.rules.allows_throwing_in or game.rules.allows_cheating


def _check_catch(context: Context, game: Round, seat: int, debtor: int) -> None:
    knocks = context.deadlines.knocks
    if debtor != seat and debtor in knocks.debts and debtor not in knocks.catchable():
        raise Refusal("table.too-early")
    if debtor == seat or debtor not in knocks.debts:
        names = context.change.match.names
        by = [by for by, move in _since_last_move(game) if move is CATCHES[debtor] and debtor != seat]
        values = {"name": names[by[0]], "you": by[0] == seat, "other": names[debtor]} if by else {}
        raise NothingToCatch("move.nothing-to-catch", **values)


def _has_knocked(game: Round, seat: int) -> bool:
    """A false knock costs cards once until the next move, however often it is repeated."""
    return any(by == seat and (move is KNOCK or move.knocks) for by, move in _since_last_move(game))


def _since_last_move(game: Round) -> Iterator[tuple[int, Move]]:
    """The latest calls, and the move before them."""
    for made in reversed(game.moves):
        yield made
        if not made[1].is_call:
            return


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
        change.refusal = error.with_traceback(None)  # or it would keep this table in a cycle
