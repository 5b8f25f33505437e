"""The alarm of a table, which starts each action and each bot's thinking when it falls due."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any

from pesten.bots.running import who_may_interrupt
from pesten.engine.round import Round
from pesten.table.bots.runner import STAND_IN, BotRunner
from pesten.table.bots.seeds import seed_for
from pesten.table.lesson import scripted_move
from pesten.table.schedule import timeouts
from pesten.table.schedule.clock import Alarm, Clock
from pesten.table.schedule.deadlines import Deadlines
from pesten.table.schedule.races import Races
from pesten.table.state.log import TableState
from pesten.table.state.transaction import Transaction
from pesten.table.updates.presence import Presence

RETRY_AFTER = 1.0
_LATE = 2.0  # an alarm that rings this much too late means that the process stood still

logger = logging.getLogger(__name__)


class Scheduler:
    def __init__(
        self,
        state: TableState,
        presence: Presence,
        deadlines: Deadlines,
        races: Races,
        runner: BotRunner,
        clock: Clock,
        carry_out: Callable[[timeouts.Action], Awaitable[None]],
        tick: Callable[[float], None],
        restarted: Callable[[], None],
    ) -> None:
        """`tick` hears the time whenever the alarm rings, such as at the end of a grace time."""
        self._table = state, presence, deadlines, races
        self._races = races
        self._state = state
        self._presence = presence
        self._deadlines = deadlines
        self._runner = runner
        self._clock = clock
        self._carry_out = carry_out
        self._tick = tick
        self._restarted = restarted
        self._alarm: Alarm | None = None
        self._not_before = 0.0
        self._action: asyncio.Task[None] | None = None
        self._thinking: asyncio.Task[None] | None = None
        self._stopped = False

    def reschedule(self) -> None:
        """Sets the alarm for whatever is due first."""
        if self._alarm is not None:
            self._alarm.cancel()
            self._alarm = None
        if self._stopped:
            return
        now = self._clock.now()
        times = [debt.due for debt in self._deadlines.knocks.debts.values() if debt.due is not None]
        times += self._presence.probes_end()
        if self._action is None:
            times += [due for due, _ in timeouts.planned(*self._table)]
        if self._thinking is None and (due := timeouts.bot_due(*self._table)) is not None:
            times.append(due)
        if times:
            at = max(min(times), now, self._not_before)
            self._alarm = self._clock.call_later(at - now, partial(self._ring, at))

    def start_afresh(self, pause: float = 0) -> None:
        now = self._clock.now()
        self._not_before = now + pause
        self._restarted()

    def stop(self) -> None:
        """Only with the table's lock held, or a bot's move might be stored and never told."""
        self._stopped = True
        # Without a cycle back to it, the table's memory is free at once.
        self._carry_out, self._tick, self._restarted = (
            lambda _: asyncio.sleep(0),
            lambda _: None,
            lambda: None,
        )
        self.reschedule()
        if self._thinking is not None:
            self._thinking.cancel()

    @property
    def tasks(self) -> list["asyncio.Task[None]"]:
        return [task for task in (self._action, self._thinking) if task is not None]

    def _ring(self, at: float) -> None:
        now = max(self._clock.now(), at)
        if now - at > _LATE:
            # A knock or move that was on time may still be waiting to be read.
            self.start_afresh()
            return
        self._tick(now)
        if self._action is None and self._due_action(now) is not None:
            self._action = self._start(self._act(now))
        due = timeouts.bot_due(*self._table)
        if self._thinking is None and due is not None and due <= now:
            self._thinking = self._start(self._let_bot_move())
        self.reschedule()

    def _start(self, work: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
        task = asyncio.create_task(work)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: "asyncio.Task[None]") -> None:
        if task is self._action:
            self._action = None
        else:
            self._thinking = None
        if not task.cancelled() and task.exception() is not None:
            logger.error("A table could not go on by itself", exc_info=task.exception())
            self.start_afresh(RETRY_AFTER)
        self.reschedule()

    def _due_action(self, now: float) -> timeouts.Action | None:
        return next((action for at, action in timeouts.planned(*self._table) if at <= now), None)

    async def _act(self, now: float) -> None:
        def if_still_due(change: Transaction) -> None:
            # Looked up again with the lock held, since a knock may have come in between.
            if (action := self._due_action(now)) is not None:
                action(change)

        await self._carry_out(if_still_due)

    async def _let_bot_move(self) -> None:
        state, game = self._state, self._state.game
        if game is None or timeouts.bot_due(*self._table) is None:
            return
        step, seed = state.step, state.match.seed
        if self._races.bots_react_at() is not None:
            await self._let_bots_interrupt(game, step)
            return
        bot = state.match.at(game.turn).bot or STAND_IN
        move = (state.match.teaching and scripted_move(game)) or await self._runner.choose(
            bot, game.view(game.turn), None if seed is None else seed_for(seed, step)
        )
        await self._carry_out(partial(timeouts.bot_move, step, game.turn, move))

    async def _let_bots_interrupt(self, game: Round, step: int) -> None:
        match, self._races.bots_asked_at = self._state.match, step
        for seat in who_may_interrupt(game):
            member = match.at(seat)
            if member.played_by_bot and (
                move := await self._runner.interrupt(member.bot or STAND_IN, game.view(seat))
            ):
                await self._carry_out(partial(timeouts.bot_move, step, seat, move))
                return
