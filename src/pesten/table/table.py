"""One table. Every change goes the same way: check it in a transaction, store it, and only then tell anyone.

Several servers can each have the same table open. The log keeps them in step: a write names the entry that
it follows, and whoever is behind catches up.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from pesten.engine.events import Event
from pesten.engine.moves import Move
from pesten.errors import PestenError
from pesten.protocol.commands import (
    Claim,
    Command,
    Hello,
    Hint,
    Ping,
    Play,
    Story,
)
from pesten.protocol.messages import Answer, AnyMessage, Done, Refused, Settings, Summary
from pesten.rulefile import export_rules
from pesten.rules.ruleset import Rules
from pesten.store import Conflict, Damaged, LogLost, Store, StoreError
from pesten.table.answering import Answering
from pesten.table.asides import IN_THREADS, Asides
from pesten.table.book.book import Book
from pesten.table.bots.runner import BotRunner
from pesten.table.commands.context import come_back
from pesten.table.schedule.clock import Clock
from pesten.table.schedule.deadlines import Deadlines
from pesten.table.schedule.pacing import give_way
from pesten.table.schedule.races import Races
from pesten.table.schedule.scheduler import RETRY_AFTER, Scheduler
from pesten.table.schedule.timeouts import Action
from pesten.table.state.entries import encode_entry
from pesten.table.state.loading import load_state, replayed
from pesten.table.state.log import TableState
from pesten.table.state.table_rules import TableRules, table_rules
from pesten.table.state.transaction import Transaction
from pesten.table.updates.broadcast import Broadcaster
from pesten.table.updates.peers import Peers
from pesten.table.updates.presence import PROBE_SECONDS, Guest, Presence, key_of

_NOTE_SECONDS = 0.3  # for another server to say what it found
_MOST_RETOLD = 20  # missed entries; beyond this, guests get the table as it now stands

logger = logging.getLogger(__name__)


class Table:
    def __init__(
        self,
        store: Store,
        code: str,
        state: TableState,
        clock: Clock | None,
        runner: BotRunner | None,
        asides: Asides,
    ) -> None:
        self.code = code
        self.book = Book(store, code, state, asides.records)
        self._asides = asides
        self._store = store
        self._state = state
        self._clock = clock = clock or Clock()
        runner = runner or BotRunner()
        self._presence = presence = Presence()
        self._deadlines = deadlines = Deadlines(state, presence, clock.now())
        self._answering = Answering(store, code, state, presence, deadlines, runner, clock, asides)
        self._broadcaster = Broadcaster(code, state, presence, deadlines, clock)
        self._peers = Peers(store.pubsub, code, state, presence, deadlines)
        self._races = races = Races(state, presence, deadlines)
        self._scheduler = Scheduler(
            state,
            presence,
            deadlines,
            races,
            runner,
            clock,
            self._by_itself,
            self._tick,
            self._restart_clocks,
        )
        self._writing = asyncio.Lock()

    @classmethod
    async def create(
        cls,
        store: Store,
        code: str,
        rules: Rules | TableRules,
        settings: Settings | None = None,
        seed: int | None = None,
        clock: Clock | None = None,
        runner: BotRunner | None = None,
        asides: Asides = IN_THREADS,
    ) -> "Table":
        """Raises `Conflict` if the code is taken."""
        state = TableState()
        change = Transaction(state)
        change.set_rules(rules if isinstance(rules, TableRules) else table_rules(export_rules(rules)))
        change.edit().settings, change.edit().seed = settings or Settings(), seed
        data = encode_entry(change.entry)
        await store.append(code, 0, data, checkpoint=True)
        state.advance(change.entry, data, None, [])
        return cls(store, code, state, clock, runner, asides)

    @classmethod
    async def load(
        cls,
        store: Store,
        code: str,
        clock: Clock | None = None,
        runner: BotRunner | None = None,
        asides: Asides = IN_THREADS,
    ) -> "Table | None":
        """Raises `Damaged` if not even a redeal can mend what is stored."""
        state = await load_state(store, code, asides.rules)
        if state is None:
            return None
        try:
            table = cls(store, code, state, clock, runner, asides)
            table.summary()
        except (AssertionError, LookupError, ValueError) as error:  # an entry that reads, and makes no sense
            raise Damaged("store.damaged", seq=state.seq) from error
        table._peers.say(asks=True)
        if state.match.settings.slow:
            table._scheduler.reschedule()
        return table

    @property
    def seq(self) -> int:
        return self._state.seq

    @property
    def name(self) -> str:
        return self._state.match.name

    @property
    def is_damaged(self) -> bool:
        """Whether an entry that it was loaded from could not be used."""
        return bool(self._state.damaged_at)

    @property
    def is_heavy(self) -> bool:
        return self._state.is_heavy

    @property
    def guests(self) -> list[Guest]:
        return self._presence.guests

    def has_seat_for(self, hello: Hello) -> bool:
        return self._state.match.holder(key_of(hello)) is not None

    async def attach(
        self, hello: Hello, deliver: Callable[[AnyMessage], object], probe: Callable[[], None] | None = None
    ) -> Guest:
        """`deliver` must neither block nor raise. The first thing it gets is the whole table.

        `probe` asks whether the line still works, and an answer to it leads to `answered`.
        """
        guest = Guest(hello, deliver, probe)
        member = self._state.match.holder(guest.key)
        if member is not None and self._presence.has_only_elsewhere(member):
            self._deadlines.came_over(member, self._clock.now())
        if member is not None and (member.stand_in or member.claim):
            await self._by_itself(partial(_welcome_back, guest))
        before = self._outlook()
        self._presence.add(guest)
        self._deadlines.knocks.heard(guest, self._clock.now(), answered=False, was_gone=True)
        self._presence_changed(before, guest)
        return guest

    def detach(self, guest: Guest) -> None:
        before = self._outlook()
        self._presence.remove(guest)
        self._presence_changed(before)

    def answered(self, guest: Guest) -> None:
        before, was_gone = self._outlook(), guest.silent
        self._presence.answered(guest)
        self._deadlines.knocks.heard(guest, self._clock.now(), answered=True, was_gone=was_gone)
        self._presence_changed(before)

    def shown(self, guest: Guest, seq: int) -> None:
        if self._deadlines.knocks.debts and guest.seat is not None:
            self._deadlines.knocks.shown(guest.seat, seq, self._clock.now())
            self._scheduler.reschedule()

    async def handle(self, guest: Guest, command: Command) -> Answer:
        """Delivers exactly one answer to the guest, after any update that the command causes."""
        answer: Answer
        if type(command) is Ping:
            answer = Done(command.id, self._state.seq)
        elif type(command) is Hint:
            answer = await self._answering.hint(guest, command)
        elif type(command) is Story:
            answer = await self._answering.story(guest, command)
        else:
            if type(command) is not Play:
                await give_way()
            elif self._state.has_long_moves:
                await give_way(heavy=True)
            if type(command) is Claim and self._state.match.holder(guest.key) is None:
                await self._doubt_line(command.member)
            if type(command) is Play and (game := self._state.game) and game.can_be_interrupted:
                await self._let_others_race(guest, command)
            async with self._writing:
                answer = await self._answering.change(guest, command, self._commit)
        if type(answer) is Refused and answer.reason == "table.stale":
            self._broadcaster.tell([guest])
        guest.deliver(answer)
        return answer

    def summary(self) -> Summary:
        return self._broadcaster.summary()

    async def record(self, number: int | None = None, round_number: int | None = None) -> str:
        return await self.book.record(number, round_number)

    async def catch_up(self, seq: int | None = None) -> None:
        """Takes in what others have stored, unless it has entry `seq` already. May raise `LogLost`."""
        async with self._writing:
            if seq is None or seq > self._state.seq:
                await self._catch_up()

    def hear(self, server: str, text: str) -> None:
        before = self._outlook()
        note = self._peers.hear(server, text)
        if note.doubts is not None:
            self._presence.probe(note.doubts, self._clock.now())
        self._presence_changed(before)
        self._peers.say(again=note.asks)
        if note.reaction is not None:
            self._broadcaster.tell(self.guests, reaction=note.reaction)

    def lose_touch(self, server: str | None = None) -> None:
        """With one other server, or with all of them. Whoever played there is not held to the time lost."""
        if server is None or self._peers.has(server):
            before = self._outlook()
            self._peers.forget(server)
            self._presence_changed(before)
            self._scheduler.start_afresh()
            self._peers.say(asks=server is None)

    async def settled(self) -> None:
        """Returns once nothing that has fallen due is still under way."""
        while tasks := list(filter(None, [*self._scheduler.tasks, self.book.writing])):
            await asyncio.wait(tasks)

    async def close(self) -> None:
        async with self._writing:
            self._scheduler.stop()
            self._peers.leave()
        await self.settled()

    async def _doubt_line(self, member_id: int) -> None:
        """A phone that has died seems to be there until it is asked."""
        member = self._state.match.member(member_id)
        if (
            member is None
            or not self._presence.has(member)
            or not self._presence.probe(member.key, self._clock.now())
        ):
            return
        self._peers.say(doubts=member.key)
        self._scheduler.reschedule()
        await self._sleep(PROBE_SECONDS + _NOTE_SECONDS)

    async def _let_others_race(self, guest: Guest, command: Play) -> None:
        with suppress(PestenError):  # the answer says what is wrong with it
            match, move = self._state.match, Move.parse(command.move).without_knock()
            seat = match.seat_of(match.holder(guest.key)) if command.step == self._state.step else None
            if seconds := self._races.hold(seat, move, command.waited, self._clock.now()):
                await self._sleep(seconds)

    async def _sleep(self, seconds: float) -> None:
        over = asyncio.Event()
        self._clock.call_later(seconds, over.set)
        await over.wait()

    async def _by_itself(self, action: Action) -> None:
        async with self._writing:
            with suppress(StoreError):  # logged, and the alarm tries again
                stored = False
                while not stored:
                    change = Transaction(self._state)
                    action(change)
                    stored = await self._commit(change)

    async def _commit(self, change: Transaction) -> bool:
        """False if another writer was first. The table has then caught up, and the change is void."""
        if change.reaction is not None:
            self._broadcaster.tell(self.guests, reaction=change.reaction)
            self._peers.say(reaction=change.reaction)
        if change.deletes:
            await self._store.delete(self.code)
        if not change.changes_anything:
            return True
        state, entry, before = self._state, change.entry, self._state.match
        if entry.deal is not None:
            entry.deal.at = int(self._clock.date())
        data = encode_entry(entry)
        try:
            if entry.match is not None:
                await self.book.prepare_for(entry.match)
            try:
                await self._store.append(self.code, state.seq, data, entry.deal is not None)
            except Conflict:
                await self._catch_up()
                return False
        except StoreError as error:
            logger.error("A change was not stored: %s", error.explain("en"))
            self._scheduler.start_afresh(RETRY_AFTER)
            raise
        state.advance(entry, data, change.game, change.events)
        state.comparison = change.comparison if state.match.proposal else None
        self._tell(change.events)
        if entry.match is not None:
            await self.book.follow(before)
        return True

    async def _catch_up(self) -> None:
        state = self._state
        # With the last entry that we know, since a database can be purged or put back from a backup.
        entries = await self._store.read(self.code, after=state.seq - 1)
        if not entries or not state.ends_with(*entries[0]):
            raise LogLost("store.table-gone")
        missed = entries[1:]
        async for events in replayed(state, missed, self._asides.rules):
            if len(missed) <= _MOST_RETOLD:
                self._tell(events)
            else:
                self._deadlines.follow(self._clock.now())  # for whoever comes in meanwhile
        if len(missed) > _MOST_RETOLD:
            self._deadlines.restart(self._clock.now())
            self._follow()
            self._broadcaster.tell_afresh(self.guests)

    def _tell(self, events: Sequence[Event]) -> None:
        self._follow(events)
        self._broadcaster.tell(self.guests, events)

    def _follow(self, events: Sequence[Event] = ()) -> None:
        self._deadlines.follow(self._clock.now(), events)
        self._peers.say()
        self._scheduler.reschedule()

    def _tick(self, now: float) -> None:
        if self._deadlines.knocks.debts or self._presence.probes_end():
            before = self._outlook()
            self._deadlines.knocks.tick(now)
            self._presence.tick(now)
            self._presence_changed(before)

    def _restart_clocks(self) -> None:
        before = self._outlook(), self._deadlines.limit_at()
        self._deadlines.restart(self._clock.now())
        self._follow()
        if before != (self._outlook(), self._deadlines.limit_at()):
            self._broadcaster.tell(self.guests)

    def _outlook(self) -> object:
        """All that guests are shown that does not come from the log."""
        return list(map(self._presence.has, self._state.match.members)), self._deadlines.knocks.catchable()

    def _presence_changed(self, before: object, *newcomers: Guest) -> None:
        self._follow()
        if guests := self.guests if self._outlook() != before else newcomers:
            self._broadcaster.tell(guests)


def _welcome_back(guest: Guest, change: Transaction) -> None:
    member = change.match.holder(guest.key)
    if member is not None:
        come_back(change, member)
