"""What every connection does: turning a table's updates into whole pictures of it."""

import asyncio
import secrets
import time
from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace

from msgspec import structs

from pesten.engine.events import Event
from pesten.engine.moves import Move
from pesten.engine.views.view import View
from pesten.errors import PestenError
from pesten.protocol.changes import as_update
from pesten.protocol.commands import AnyCommand, Hint, Play
from pesten.protocol.messages import (
    Answer,
    Awaited,
    Changes,
    HandInfo,
    MemberInfo,
    Proposed,
    Reaction,
    Refused,
    SeatRequest,
    TableInfo,
    Update,
    Waiting,
    Why,
    You,
)
from pesten.protocol.views import event_from, view_from
from pesten.rulefile import restore_rules
from pesten.rules.ruleset import Rules


@dataclass(frozen=True)
class Moment:
    """The table as this connection knew it after one update."""

    seq: int
    table: TableInfo
    you: You
    rules: Rules
    view: View | None  # of the current or last round
    step: int
    catchable: tuple[int, ...]
    story: tuple[str, ...]  # of this round so far
    news: tuple[str, ...]  # the end of `story` that no earlier moment had
    events: tuple[Event, ...]  # likewise, the end of `view.history`
    hand: HandInfo
    asked: str
    waiting: Waiting
    at: float = field(compare=False)  # by `time.monotonic`: when the times in `waiting` were true
    proposed: Proposed | None
    offered: Rules  # those that are proposed, or else those in force
    announced: tuple[str, ...] = ()  # only in the moment that brought them
    reaction: Reaction | None = None  # only in the moment that brought it
    online: bool = True

    @property
    def me(self) -> MemberInfo | None:
        return self.member(self.you.member)

    def member(self, member_id: int | None) -> MemberInfo | None:
        return next((member for member in self.table.members if member.id == member_id), None)

    @property
    def awaited_for(self) -> Why | None:
        """What the table is waiting for from this connection."""
        return next((one.why for one in self.waiting.awaited if one.member == self.you.member), None)

    @property
    def overdue(self) -> list[Awaited | SeatRequest]:
        """Those whose `patience` has run out by now."""
        timed: list[Awaited | SeatRequest] = [*self.waiting.awaited, *self.waiting.requests]
        return [one for one in timed if one.patience is not None and self.left_of(one.patience) == 0]

    def left_of(self, seconds: float) -> float:
        """Of a time in `waiting`."""
        return max(seconds - (time.monotonic() - self.at), 0)


class Connection(ABC):
    """Is handed out once the first update has come, so `now` is always there."""

    now: Moment

    def __init__(self) -> None:
        self._moments: asyncio.Queue[Moment | PestenError] = asyncio.Queue()
        self._events: list[Event] = []
        self._last = Update(0)

    async def next(self) -> Moment:
        """Each moment in turn, from the first. Raises a `PestenError` if the table is gone for good."""
        moment = await self._moments.get()
        if isinstance(moment, PestenError):
            self._moments.put_nowait(moment)
            raise moment
        return moment

    def waiting(self) -> list[Moment]:
        """Takes all moments that `next` would give without waiting."""
        moments: list[Moment] = []
        while not self._moments.empty():
            moment = self._moments.get_nowait()
            if isinstance(moment, PestenError):
                self._moments.put_nowait(moment)
                break
            moments.append(moment)
        return moments

    async def send(self, command: AnyCommand) -> Refused | None:
        """Waits for the answer, however many reconnections that takes. By then, `now` shows the effect."""
        answer = await self._ask(command)
        return answer if isinstance(answer, Refused) else None

    async def play(self, move: Move, seen: Moment, waited: float | None = None) -> Refused | None:
        """`seen` is the moment in which the move was chosen, so that a double tap makes one move."""
        return await self.send(Play(str(move), seen.step, waited))

    async def hint(self, seen: Moment) -> str:
        """The hint as a sentence, or the reason that there is none."""
        answer = await self._ask(Hint(seen.step))
        return answer.text if isinstance(answer, Refused) else answer.advice.text if answer.advice else ""

    @abstractmethod
    def shown(self, moment: Moment) -> None:
        """Says that this moment is on the screen, which starts the grace time if a knock is owed."""

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def _exchange(self, command: AnyCommand) -> Answer: ...

    async def _ask(self, command: AnyCommand) -> Answer:
        return await self._exchange(structs.replace(command, id=command.id or secrets.token_urlsafe(9)))

    def _take(self, told: Update | Changes) -> None:
        self._last = as_update(told, self._last) if isinstance(told, Changes) else told
        self._follow(self._last)

    def _follow(self, update: Update) -> None:
        before: Moment | None = getattr(self, "now", None)
        table = update.table or (before and before.table)
        you = update.you or (before and before.you)
        proposed, offered = (before.proposed, before.offered) if before else (None, None)
        if update.rules is not None:
            proposed, offered = update.proposed, restore_rules(update.exact_rules or update.rules)
        assert table
        assert you
        assert offered
        rules = restore_rules(proposed.in_force) if proposed else offered

        known, told = len(self._events), before.story if before else ()
        events = [event_from(event) for event in update.events]
        if update.restart:
            # After a reconnection in the same round, only what was missed is news.
            same_round = before is not None and _round_of(before.table) == _round_of(table)
            story = tuple(update.story)
            if same_round and before and you.seat != before.you.seat and table.seated == before.table.seated:
                known, told = len(events), story  # the same round, seen from another seat
            elif not same_round or events[:1] != self._events[:1]:
                known, told = 0, ()
            self._events = events
        else:
            self._events.extend(events)
            story = told + tuple(update.story)

        info, view, hand = update.round, None, update.hand or HandInfo([])
        if info is not None:
            view = view_from(rules, you.seat, info, hand, self._events)
        step, catchable = (info.step, info.catchable) if info else (0, ())
        news, fresh = story[len(told) :], tuple(self._events[known:])
        self._show(
            Moment(
                seq=update.seq,
                table=table,
                you=you,
                rules=rules,
                view=view,
                step=step,
                catchable=catchable,
                story=story,
                news=news,
                events=fresh,
                hand=hand,
                asked=update.asked.text if update.asked else "",
                waiting=update.waiting,
                at=time.monotonic(),
                proposed=proposed,
                offered=offered,
                announced=tuple(update.announced),
                reaction=update.reaction,
            )
        )

    def _went_offline(self) -> None:
        if self.now.online:
            self._show(replace(self.now, online=False, news=(), events=(), announced=(), reaction=None))

    def _failed(self, error: PestenError) -> None:
        self._moments.put_nowait(error)

    def _show(self, moment: Moment) -> None:
        self.now = moment
        self._moments.put_nowait(moment)


@dataclass(frozen=True)
class Party:
    """The people at one keyboard. With several, the narrator is a spectator, whose story shows no hand."""

    narrator: Connection
    players: tuple[Connection, ...]
    link: str | None = None  # for inviting others to an online table


def _round_of(table: TableInfo) -> tuple[int, bool]:
    return table.round, table.redealt
