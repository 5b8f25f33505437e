"""From the store to a table's state, a little at a time."""

import time
from collections.abc import AsyncIterator
from contextlib import suppress

from pesten.engine.events import Event
from pesten.errors import RulesError
from pesten.store import Damaged, Store
from pesten.table.asides import Aside
from pesten.table.schedule.pacing import SLICE, give_way
from pesten.table.state.entries import Stored, decode_entry, lacks_history
from pesten.table.state.log import TableState
from pesten.table.state.table_rules import NO_RULES, Comparison, aside_if_long, read_aside

_ENTRIES_AT_ONCE = 500


async def load_state(store: Store, code: str, aside: Aside) -> TableState | None:
    entries = await store.read(code)
    if not entries:
        return None
    state = await _state_after([], entries, aside)
    if entries[0][0] > 1 and (state.damaged_at == entries[0][0] or lacks_history(entries[0])):
        state = await _state_after(await read_entries(store, code, 1, entries[0][0] - 1), entries, aside)
    if state.in_force is NO_RULES:
        raise Damaged("store.damaged", seq=state.damaged_at)
    return state


async def read_entries(store: Store, code: str, first: int, last: int) -> list[Stored]:
    """In parts, so that other tables get to the store in between."""
    entries = []
    for after in range(first - 1, last, _ENTRIES_AT_ONCE):
        entries += await store.read(code, after, min(after + _ENTRIES_AT_ONCE, last))
    return entries


async def replayed(
    state: TableState, entries: list[Stored], aside: Aside, cards: bool = True
) -> AsyncIterator[list[Event]]:
    """The events of each entry, as `state` takes it in."""
    until = time.monotonic() + SLICE
    for seq, data in entries:
        if time.monotonic() > until:
            await give_way()
            until = time.monotonic() + SLICE
        if b'"moves":' not in data and (entry := decode_entry(data)) is not None:
            with suppress(RulesError):  # the replay deals with those
                for text in filter(None, (entry.rules, entry.proposed)):
                    await read_aside(aside, text)
                if entry.proposed and cards and state.in_force.text:
                    state.comparison = await aside_if_long(
                        aside, Comparison, entry.proposed, state.in_force.text
                    )
        yield state.replay(seq, data, cards)


async def _state_after(earlier: list[Stored], entries: list[Stored], aside: Aside) -> TableState:
    state = TableState()
    await give_way()
    async for _ in replayed(state, earlier, aside, cards=False):
        pass
    async for _ in replayed(state, entries, aside):
        pass
    return state
