"""A bot that plays a seat from the client's side."""

import asyncio
import traceback
from collections.abc import Callable
from dataclasses import replace

from pesten.bots import Bot, BotError, ask, ask_to_interrupt
from pesten.client.connection import Connection, Moment
from pesten.client.links import CannotJoin
from pesten.engine.moves import CATCHES, KNOCK, Move, MoveKind
from pesten.engine.views.view import View
from pesten.errors import PestenError
from pesten.protocol.commands import Agree, AnyCommand, OneMore, Play, Ready, Return
from pesten.protocol.messages import Stage, Why

_RETRY_SECONDS = 0.5
_REACTION = 0.7  # of the time for a race, so that a person can be quicker


async def play_match(
    connection: Connection, bot: Bot, watch: Callable[[Moment], None] | None = None
) -> Moment:
    """Plays until the match ends, and gives that moment. `watch` sees every moment on the way."""
    moments = connection.waiting() or [connection.now]
    while True:
        for moment in moments:
            if watch is not None:
                watch(moment)
            if moment.table.stage is Stage.FINISHED:
                return moment
        command = await _next_command(moments[-1], bot)
        refused = command is not None and await connection.send(command) is not None
        moments = connection.waiting()
        if not moments:
            try:
                # After a refusal such as that of a full disk, no update comes to prompt another try.
                async with asyncio.timeout(_RETRY_SECONDS if refused else None):
                    moments = [await connection.next(), *connection.waiting()]
            except TimeoutError:
                moments = connection.waiting() or [replace(connection.now, news=(), events=())]


async def _next_command(moment: Moment, bot: Bot) -> AnyCommand | None:
    me, table = moment.me, moment.table
    if not moment.online or (me is None and moment.you.claim is not None):
        return None
    if me is None:
        raise CannotJoin("client.seat-lost")
    if not me.agreed:
        return Agree(table.rules_number)
    if me.stand_in:
        return Return()
    if table.stage is Stage.BETWEEN and not me.ready:
        return Ready(table.round)
    if moment.awaited_for is Why.ONE_MORE:
        return OneMore(table.round, wanted=False)
    if table.stage is Stage.PLAYING and moment.view and (move := await _next_move(moment, moment.view, bot)):
        return Play(str(move), moment.step)
    return None


async def _next_move(moment: Moment, view: View, bot: Bot) -> Move | None:
    if view.seat is None:
        return None
    if view.seat in view.owing:
        return KNOCK
    for seat in moment.catchable:
        if seat != view.seat:
            return CATCHES[seat]
    if view.interruptions and (unasked := await asyncio.to_thread(_think, ask_to_interrupt, bot, view)):
        await asyncio.sleep(moment.left_of(_REACTION * moment.table.settings.race))
        return unasked
    move = await asyncio.to_thread(_think, ask, bot, view) if view.legal_moves else None
    if move is None:
        return None
    # A knock that followed could cross a move that makes us draw, and would then be a false one.
    leaves_one = move.kind is MoveKind.PLAY and len(view.hand) == 2
    return move.with_knock() if leaves_one and not any(rule.price for rule in view.rules.card_rules) else move


def _think(question: Callable[[Bot, View], Move | None], bot: Bot, view: View) -> Move | None:
    try:
        return question(bot, view)
    except PestenError:
        raise
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        cause = f"{type(error).__name__}: {error} ({frame.filename}:{frame.lineno})"
        raise BotError("client.bot-failed", bot=type(bot).__name__, cause=cause) from error
