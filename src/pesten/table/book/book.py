"""A table's book in the store: keeping it level with the log, and reading from it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

import msgspec

from pesten.protocol.messages import Stage
from pesten.store import Store, StoreError
from pesten.table.asides import Aside
from pesten.table.book.pages import (
    Head,
    Heading,
    Moment,
    Position,
    RoundLine,
    caught_up,
    head_line,
    position,
    write_in,
)
from pesten.table.book.records import record_of
from pesten.table.refusal import Refusal
from pesten.table.schedule.pacing import give_way
from pesten.table.state.entries import lacks_history
from pesten.table.state.loading import read_entries
from pesten.table.state.log import TableState
from pesten.table.state.match import MatchState

Line = TypeVar("Line")

_MANY_ROUNDS = 20

logger = logging.getLogger(__name__)


class Page(NamedTuple):
    heading: Heading
    rounds: list[RoundLine]


class Book:
    def __init__(self, store: Store, code: str, state: TableState, aside: Aside) -> None:
        self._store = store
        self._code = code
        self._state = state
        self._aside = aside
        self.writing: asyncio.Task[None] | None = None

    async def prepare_for(self, match: MatchState) -> None:
        """Before an entry is stored, so that a table with a name never goes too soon."""
        if match.name != self._state.match.name:
            await self._store.set_named(self._code, True)

    async def follow(self, before: MatchState) -> None:
        """After an entry that this table has stored. Nobody waits for the lines, since the log has it all."""
        if position(self._state.match) != position(before):
            self._in_turn(self._write_in, position(before), Moment.of(self._state))
        if before.name and not self._state.match.name:
            with suppress(StoreError):  # then it is only kept longer
                await self._store.set_named(self._code, False)

    async def head(self) -> Head:
        """Level with the table."""
        wanted = position(self._state.match)
        if self.writing is not None:
            await asyncio.wait([self.writing])
        if (head := await self._head()).position < wanted:
            await asyncio.shield(self._in_turn(self._catch_up))  # it goes on if the reader gives up
            head = await self._head()
        return head

    async def pages(self, head: Head, first: int, last: int) -> list[Page]:
        """Of the matches with these numbers."""
        pages, current = [], head.current
        lines = await self._store.read_book(self._code, max(first, 1), last) if last >= max(first, 1) else []
        for number, page in groupby(lines, key=lambda line: line[0]):
            texts = {line: text for _, line, text in page}
            rounds = [await self._decoded(text, RoundLine) for line, text in texts.items() if line]
            if current is not None and number == current.number:
                pages.append(Page(current, rounds[: current.standings.rounds]))
            elif number < head.position[0]:
                pages.append(Page(await self._decoded(texts.get(0, b""), Heading), rounds))
            if len(rounds) > _MANY_ROUNDS:
                await give_way(heavy=True)
        return pages

    async def record(self, number: int | None, round_number: int | None) -> str:
        """The finished rounds of a match, by default the last one that has begun, or just one of them."""
        now = Moment.of(self._state)
        begun = now.match.number - (now.match.stage is Stage.LOBBY)
        number = number or begun
        pages = await self.pages(await self.head(), number, number) if number <= begun else []
        if round_number is not None:
            rounds = [line for page in pages for line in page.rounds if line.round.number == round_number]
            if not rounds:
                raise Refusal("table.no-record")
            first, last, count = rounds[0].first, rounds[0].last, 1
        elif pages:
            heading, rounds = pages[0]
            first, count = heading.first, heading.standings.rounds
            last = heading.last or max(now.seq, rounds[-1].last)
        elif number == begun > 0:
            first, last, count = now.checkpoint, now.seq, 0
        else:
            raise Refusal("table.no-record")
        record: str = await self._aside(record_of, await self._entries(first, last), number, count)
        return record

    def _in_turn(self, work: Callable[..., Awaitable[None]], *arguments: Any) -> "asyncio.Task[None]":
        async def after(earlier: "asyncio.Task[None] | None") -> None:
            try:
                if earlier is not None:
                    await asyncio.wait([earlier])
                await work(*arguments)
            finally:
                if self.writing is task:
                    self.writing = None

        task = self.writing = asyncio.create_task(after(self.writing))
        return task

    async def _write_in(self, before: Position, now: Moment) -> None:
        try:
            if (head := await self._head()).position == before:  # or it catches up when it is opened
                await self._store.write_book(self._code, [*write_in(head, now), head_line(head)])
        except StoreError as error:
            logger.warning("A score book will have to catch up", extra={"cause": error.explain("en")})

    async def _catch_up(self) -> None:
        head, last = await self._head(), self._state.seq
        if head.position < position(self._state.match):
            checkpoint = await self._entries(head.checkpoint, head.checkpoint)
            first = 1 if any(map(lacks_history, checkpoint)) else head.checkpoint
            entries, dates = await self._entries(first, last), await self._store.dates(self._code)
            await self._store.write_book(self._code, await self._aside(caught_up, head, entries, dates))

    async def _head(self) -> Head:
        lines = await self._store.read_book(self._code, 0, 0)
        return await self._decoded(lines[0][2], Head) if lines else Head()

    async def _entries(self, first: int, last: int) -> list[tuple[int, bytes]]:
        return await read_entries(self._store, self._code, first, last)

    async def _decoded(self, text: bytes, kind: type[Line]) -> Line:
        try:
            return msgspec.json.decode(text, type=kind)
        except (msgspec.DecodeError, UnicodeError) as error:
            await self._store.write_book(self._code, [head_line(Head())])
            raise StoreError("store.book-damaged") from error
