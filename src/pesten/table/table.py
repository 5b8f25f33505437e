"""One table. Every change goes the same way: check it on a draft, store it, and only then tell anyone."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from pesten.errors import PestenError
from pesten.protocol.commands import Command, Hello, Hint
from pesten.protocol.messages import Answer, AnyMessage, Done, Refused, Settings, Stage, Summary
from pesten.rules.ruleset import Rules
from pesten.store import Conflict, Store, StoreError
from pesten.table import chores, seating
from pesten.table.archive import record_of
from pesten.table.clock import Alarm, Clock
from pesten.table.desk import Desk
from pesten.table.dispatch import carry_out
from pesten.table.draft import Draft
from pesten.table.hints import Hints
from pesten.table.log import TableState, encode_entry
from pesten.table.presence import Guest, Presence, key_of
from pesten.table.refusal import Refusal
from pesten.table.telling import Teller
from pesten.table.thinking import STAND_IN, Thinker
from pesten.table.timers import Timers

_RETRY_AFTER = 1.0
_LATE = 2.0  # an alarm that rings this much too late means that the process stood still

logger = logging.getLogger(__name__)


class Table:
    def __init__(
        self, store: Store, code: str, state: TableState, clock: Clock | None, think: Thinker | None
    ) -> None:
        self.code = code
        self._store = store
        self._state = state
        self._clock = clock or Clock()
        self._thinker = think or Thinker()
        self._hints = Hints(state, self._thinker)
        self._presence = Presence()
        self._timers = Timers(state, self._presence, self._clock.now())
        self._teller = Teller(code, state, self._presence)
        self._writing = asyncio.Lock()
        self._alarm: Alarm | None = None
        self._not_before = 0.0
        self._chore: asyncio.Task[None] | None = None
        self._thought: asyncio.Task[None] | None = None
        self._closed = False

    @classmethod
    async def create(
        cls,
        store: Store,
        code: str,
        rules: Rules,
        settings: Settings | None = None,
        seed: int | None = None,
        clock: Clock | None = None,
        think: Thinker | None = None,
    ) -> "Table":
        """Raises `Conflict` if the code is taken."""
        state = TableState()
        draft = Draft(state)
        draft.set_rules(rules)
        draft.edit().settings, draft.edit().seed = settings or Settings(), seed
        await store.append(code, 0, encode_entry(draft.entry), checkpoint=True)
        state.advance(draft.entry, None)
        return cls(store, code, state, clock, think)

    @classmethod
    async def load(
        cls, store: Store, code: str, clock: Clock | None = None, think: Thinker | None = None
    ) -> "Table | None":
        state = TableState()
        state.replay(await store.read(code))
        return cls(store, code, state, clock, think) if state.seq else None

    @property
    def guests(self) -> list[Guest]:
        return self._presence.guests

    def has_seat_for(self, hello: Hello) -> bool:
        return self._state.sitting.holder(key_of(hello)) is not None

    async def attach(self, hello: Hello, deliver: Callable[[AnyMessage], None]) -> Guest:
        """`deliver` must neither block nor raise. The first thing it gets is the whole table."""
        guest = Guest.greeting(hello, deliver)
        member = self._state.sitting.holder(guest.key)
        if member is not None and (member.stand_in or member.claim):
            await self._by_itself(partial(_welcome_back, guest))
        self._change_presence(guest, self._presence.add)
        return guest

    def detach(self, guest: Guest) -> None:
        self._change_presence(guest, self._presence.remove)

    def shown(self, guest: Guest, seq: int) -> None:
        if self._timers.debts and guest.you is not None and guest.you.seat is not None:
            self._timers.shown(guest.you.seat, seq, self._clock.now())
            self._set_alarm()

    async def handle(self, guest: Guest, command: Command) -> None:
        """Delivers exactly one answer to the guest, after any update that the command causes."""
        if isinstance(command, Hint):
            answer = await self._hint(guest, command)
        else:
            async with self._writing:
                answer = await self._answer(guest, command)
        if isinstance(answer, Refused) and answer.reason == "table.stale":
            self._teller.tell([guest])
        guest.deliver(answer)

    def summary(self) -> Summary:
        return self._teller.summary()

    async def record(self, match: int | None = None) -> str:
        """The finished rounds of this match, or by default of the last one that has begun."""
        sitting = self._state.sitting
        entries = (await self._store.read(self.code, after=0))[: self._state.seq]
        return await asyncio.to_thread(
            record_of, entries, match or sitting.match - (sitting.stage is Stage.LOBBY)
        )

    async def settled(self) -> None:
        """Returns once nothing that has fallen due is still under way."""
        while tasks := [task for task in (self._chore, self._thought) if task is not None]:
            await asyncio.wait(tasks)

    async def close(self) -> None:
        self._closed = True
        self._set_alarm()
        async with self._writing:
            if self._thought is not None:
                self._thought.cancel()
        await self.settled()

    async def _answer(self, guest: Guest, command: Command) -> Answer:
        key, receipts = guest.key, self._state.receipts
        if key is None:
            return _refused(guest, command, Refusal("table.not-seated"))
        while (answer := receipts.find(key, command.id)) is None:
            draft = Draft(self._state)
            draft.entry.receipt = (key, command.id) if command.id else None
            try:
                carry_out(
                    Desk(draft, key, self._presence, self._timers, self._thinker, self._clock.now()), command
                )
                if draft.refusal is not None:
                    draft.entry.receipt = None
                if not await self._commit(draft):
                    continue  # the entries that were missed may hold this very command
            except StoreError:
                return _refused(guest, command, Refusal("table.not-stored"))  # sending it again may work
            except PestenError as error:
                draft.refusal = error
            answer = (
                _refused(guest, command, draft.refusal)
                if draft.refusal
                else Done(command.id, self._state.seq)
            )
            if command.id:
                receipts.keep(key, command.id, answer)
            break
        return answer

    async def _hint(self, guest: Guest, command: Hint) -> Answer:
        try:
            return Done(command.id, self._state.seq, await self._hints.advice(guest, command.step))
        except PestenError as error:
            return _refused(guest, command, error)

    async def _commit(self, draft: Draft) -> bool:
        """False if another writer was first. The table has then caught up, and the draft is void."""
        if draft.reaction is not None:
            self._teller.tell(self.guests, reaction=draft.reaction)
        if not draft.changes_anything:
            return True
        state, entry = self._state, draft.entry
        try:
            try:
                await self._store.append(self.code, state.seq, encode_entry(entry), entry.deal is not None)
            except Conflict:
                await self._catch_up()
                return False
        except StoreError as error:
            logger.error("Table %s: %s", self.code, error.explain("en"))
            self._start_afresh(_RETRY_AFTER)
            raise
        state.advance(entry, draft.game)
        self._timers.follow(self._clock.now(), draft.events)
        self._teller.catchable = self._timers.catchable(self._clock.now())
        self._teller.tell(self.guests, draft.events)
        self._set_alarm()
        return True

    async def _catch_up(self) -> None:
        missed = await self._store.read(self.code, after=self._state.seq)
        if not missed:
            raise StoreError("store.table-gone")
        self._state.replay(missed)
        self._start_afresh(0)
        self._teller.tell_afresh(self.guests)

    def _start_afresh(self, pause: float) -> None:
        now = self._clock.now()
        self._not_before = now + pause
        self._timers.restart(now)
        self._set_alarm()

    def _change_presence(self, guest: Guest, change: Callable[[Guest], None]) -> None:
        member = self._state.sitting.holder(guest.key)
        was_there = member is not None and self._presence.has(member)
        change(guest)
        self._timers.follow(self._clock.now())
        self._teller.catchable = self._timers.catchable(self._clock.now())
        if member is not None and self._presence.has(member) != was_there:
            self._teller.tell(self.guests)
        elif guest in self.guests:
            self._teller.tell([guest])
        self._set_alarm()

    def _set_alarm(self) -> None:
        if self._alarm is not None:
            self._alarm.cancel()
            self._alarm = None
        if self._closed:
            return
        now = self._clock.now()
        times = [debt.due for debt in self._timers.debts.values() if debt.due is not None and debt.due > now]
        if self._chore is None:
            times += [due for due, _ in chores.chores(self._state, self._presence, self._timers)]
        if (
            self._thought is None
            and (due := chores.bot_due(self._state, self._presence, self._timers)) is not None
        ):
            times.append(due)
        if times:
            at = max(min(times), now, self._not_before)
            self._alarm = self._clock.call_later(at - now, partial(self._ring, at))

    def _ring(self, at: float) -> None:
        now = max(self._clock.now(), at)
        if now - at > _LATE:
            # A knock or move that was on time may still be waiting to be read.
            self._start_afresh(0)
            return
        if self._teller.catchable != (catchable := self._timers.catchable(now)):
            self._teller.catchable = catchable
            self._teller.tell(self.guests)
        if self._chore is None and self._due_chore(now) is not None:
            self._chore = self._start(self._by_itself(partial(self._do_chore, now)))
        due = chores.bot_due(self._state, self._presence, self._timers)
        if self._thought is None and due is not None and due <= now:
            self._thought = self._start(self._let_bot_move())
        self._set_alarm()

    def _start(self, work: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
        task = asyncio.create_task(work)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: "asyncio.Task[None]") -> None:
        if task is self._chore:
            self._chore = None
        else:
            self._thought = None
        if not task.cancelled() and task.exception() is not None:
            logger.error("Table %s could not go on by itself", self.code, exc_info=task.exception())
            self._start_afresh(_RETRY_AFTER)
        self._set_alarm()

    def _due_chore(self, now: float) -> chores.Chore | None:
        due = (chore for at, chore in chores.chores(self._state, self._presence, self._timers) if at <= now)
        return next(due, None)

    def _do_chore(self, now: float, draft: Draft) -> None:
        # Looked up again with the lock held, since a knock may have come in between.
        if (chore := self._due_chore(now)) is not None:
            chore(draft)

    async def _let_bot_move(self) -> None:
        state, game = self._state, self._state.game
        if game is None or chores.bot_due(state, self._presence, self._timers) is None:
            return
        step, seed = state.step, state.sitting.seed
        bot = state.sitting.at(game.turn).bot or STAND_IN
        move = await self._thinker.choose(
            bot, game.view(game.turn), None if seed is None else hash((seed, step))
        )
        await self._by_itself(partial(chores.bot_move, step, move))

    async def _by_itself(self, chore: chores.Chore) -> None:
        async with self._writing:
            draft = Draft(self._state)
            chore(draft)
            with suppress(StoreError):  # logged, and the alarm tries again
                await self._commit(draft)


def _welcome_back(guest: Guest, draft: Draft) -> None:
    member = draft.sitting.holder(guest.key)
    if member is not None:
        seating.come_back(draft, member)


def _refused(guest: Guest, command: Command, error: PestenError) -> Refused:
    return Refused(command.id, error.reason, error.explain(guest.words.lang))
