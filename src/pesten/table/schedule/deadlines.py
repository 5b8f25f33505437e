"""How long the table has been waiting, and for whom.

Timers are not stored. They start afresh when a table is loaded or its store has failed, so that time in
which nobody could have moved never counts against anyone. A player's grace time runs only on the server
that they are connected to, since no other can tell whether their knock is on its way.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from pesten.engine.events import Event, KnockOwed
from pesten.protocol.messages import Stage
from pesten.rules.ruleset import Knock
from pesten.table.bots.forgetting import forgets
from pesten.table.state.log import TableState
from pesten.table.state.match import Member
from pesten.table.updates.presence import Presence

SHOWN_WITHIN = 10.0  # after which the single card counts as shown


@dataclass(slots=True)
class Debt:
    seq: int  # the update that shows the single card
    grace: float  # what is left of it
    due: float | None = None  # None while the player is away, or on another server


class Deadlines:
    def __init__(self, state: TableState, presence: Presence, now: float) -> None:
        self._state = state
        self._presence = presence
        self.debts: dict[int, Debt] = {}
        self.waiting_since = now  # for the current decision, or for people to be ready
        self.host_away_since: float | None = None
        self.reacted: dict[int, float] = {}  # when each member last did
        self.late_elsewhere: dict[int, int] = {}  # seats, with the entry at which another server said so
        self._waiting_for: tuple[object, ...] = ()
        self._renewed_at = -1
        self.follow(now)

    def restart(self, now: float) -> None:
        self.debts = {}
        self.waiting_since = now
        self.host_away_since = None
        self.follow(now)

    def follow(self, now: float, events: Iterable[Event] = ()) -> None:
        """Brings the timers in line with the table, after an entry or a change in who is there."""
        match, game, presence = self._state.match, self._state.game, self._presence
        playing = match.stage is Stage.PLAYING and game is not None
        on_turn = match.at(game.turn) if game and playing else None
        anyone = any(map(presence.has, match.members))
        waiting_for = (
            self._state.step,
            match.stage,
            match.rules_number,
            anyone,
            on_turn and on_turn.stand_in,
        )
        if waiting_for != self._waiting_for:
            self._waiting_for, self.waiting_since = waiting_for, now

        host = match.member(match.host)
        if not anyone or (host is not None and presence.has(host)):
            self.host_away_since = None
        elif self.host_away_since is None:
            self.host_away_since = now

        owing = [seat for seat in range(game.players) if game.owes_knock(seat)] if game and playing else []
        if owing or self.debts:
            afresh = [event.seat for event in events if isinstance(event, KnockOwed)]
            kept = {seat: debt for seat, debt in self.debts.items() if seat not in afresh}
            grace = match.settings.grace or 0
            self.debts = {seat: kept.get(seat) or Debt(self._state.seq, grace) for seat in owing}
            for seat, debt in self.debts.items():
                self._run_or_pause(debt, presence.has_here(match.at(seat)) and self.clocked(seat), now)

    def came_over(self, member: Member, now: float) -> None:
        """From a server that may have died on them. Once a decision, or it would be a way to stall."""
        match, game = self._state.match, self._state.game
        if game is not None and match.seat_of(member) == game.turn and self._renewed_at != self._state.step:
            self._renewed_at, self.waiting_since = self._state.step, now

    def shown(self, seat: int, seq: int, now: float) -> None:
        debt = self.debts.get(seat)
        if debt is not None and debt.due is not None and seq >= debt.seq:
            debt.due = min(debt.due, now + debt.grace)

    def clocked(self, seat: int) -> bool:
        """If not, that seat's knock is due with its next move."""
        match = self._state.match
        return match.settings.grace is not None and self._presence.has_clock(match.at(seat))

    def catchable(self, now: float) -> tuple[int, ...]:
        """Without a clock, the grace time lasts until someone else has made a move."""
        match, game = self._state.match, self._state.game
        if not self.debts or game is None or game.rules.knock is not Knock.CATCH:
            return ()
        return tuple(
            seat
            for seat, debt in self.debts.items()
            if (forgets(match, game, seat) if match.at(seat).played_by_bot else self._late(seat, debt, now))
        )

    def late_here(self, now: float) -> list[int]:
        return [seat for seat, debt in self.debts.items() if debt.due is not None and now >= debt.due]

    def _late(self, seat: int, debt: Debt, now: float) -> bool:
        if not self.clocked(seat):
            return self._state.seq > debt.seq
        return self.late_elsewhere.get(seat, 0) >= debt.seq if debt.due is None else now >= debt.due

    @staticmethod
    def _run_or_pause(debt: Debt, running: bool, now: float) -> None:
        if running and debt.due is None:
            debt.due = now + SHOWN_WITHIN + debt.grace
        elif not running and debt.due is not None:
            debt.grace, debt.due = max(0, min(debt.grace, debt.due - now)), None
