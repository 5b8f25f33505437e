"""From a guest's command to its answer."""

from collections.abc import Awaitable, Callable

from pesten.errors import PestenError
from pesten.protocol.commands import Command, HeadStart, Hint, SetRules, Story
from pesten.protocol.messages import Answer, Done, Refused
from pesten.store import Store, StoreError
from pesten.table.asides import Asides
from pesten.table.bots.hints import Hints
from pesten.table.bots.runner import BotRunner
from pesten.table.commands.context import Context
from pesten.table.commands.dispatch import carry_out
from pesten.table.commands.rules import read_offer
from pesten.table.refusal import Refusal
from pesten.table.schedule.clock import Clock
from pesten.table.schedule.deadlines import Deadlines
from pesten.table.state.loading import read_entries
from pesten.table.state.log import TableState
from pesten.table.state.transaction import Transaction
from pesten.table.updates.earlier_story import earlier_story
from pesten.table.updates.presence import Guest, Presence

Commit = Callable[[Transaction], Awaitable[bool]]  # False if another writer was first


class Answering:
    def __init__(
        self,
        store: Store,
        code: str,
        state: TableState,
        presence: Presence,
        deadlines: Deadlines,
        runner: BotRunner,
        clock: Clock,
        asides: Asides,
    ) -> None:
        self._store = store
        self._code = code
        self._state = state
        self._presence = presence
        self._deadlines = deadlines
        self._runner = runner
        self._clock = clock
        self._asides = asides
        self._hints = Hints(state, runner)

    async def change(self, guest: Guest, command: Command, commit: Commit) -> Answer:
        """With the table's lock held. A command that is sent again gets the answer that it had."""
        key, receipts = guest.key, self._state.receipts
        if key is None:
            return _refused(guest, command, Refusal("table.not-seated"))
        while (answer := receipts.find(key, command.id)) is None:
            try:
                change = await self._carried_out(key, command)
                if not await commit(change):
                    continue  # the entries that were missed may hold this very command
                error = change.refusal
                answer = _refused(guest, command, error) if error else Done(command.id, self._state.seq)
            except StoreError:
                return _refused(guest, command, Refusal("table.not-stored"))  # sending it again may work
            except PestenError as refusal:
                answer = _refused(guest, command, refusal)
            if command.id:
                kept = answer.seq if isinstance(answer, Done) else answer
                receipts.keep(key, command.id, kept, self._state.match)
            break
        return answer

    async def hint(self, guest: Guest, command: Hint) -> Answer:
        try:
            return Done(command.id, self._state.seq, await self._hints.advice(guest, command.step))
        except PestenError as error:
            return _refused(guest, command, error)

    async def story(self, guest: Guest, command: Story) -> Answer:
        state, seat = self._state, guest.seat
        if command.before > state.forgotten:
            return _refused(guest, command, Refusal("table.stale"))
        entries = await read_entries(self._store, self._code, state.checkpoint, state.seq)
        asked = command.before, guest.words, seat, not guest.clock
        lines, earlier = await self._asides.records(earlier_story, entries, *asked)
        return Done(command.id, state.seq, story=lines, earlier=earlier)

    async def _carried_out(self, key: str, command: Command) -> Transaction:
        change = Transaction(self._state)
        context = Context(change, key, self._presence, self._deadlines, self._runner, self._clock.now())
        if type(command) is SetRules or type(command) is HeadStart:
            await read_offer(context, command, self._asides.rules)
        carry_out(context, command)
        if command.id and change.refusal is None:
            change.entry.receipt = key, command.id
        return change


def _refused(guest: Guest, command: Command, error: PestenError) -> Refused:
    return Refused(command.id, error.reason, error.explain(guest.words.lang))
