"""The grace time of each knock that is owed.

When it is over, the table asks whether the player's line still works. A knock that was pressed in time comes
in before the answer, so only the answer makes it forgotten. The time runs only on the server that the player
is connected to, since no other can tell whether their knock is on its way.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from pesten.engine.events import Event, KnockOwed
from pesten.protocol.messages import Stage
from pesten.rules.ruleset import Knock
from pesten.table.bots.forgetting import forgets
from pesten.table.state.log import TableState
from pesten.table.updates.presence import Guest, Presence

SHOWN_WITHIN = 10.0  # after which the single card counts as shown
_RESENT_WITHIN = 2.0  # by a client that has just connected again


@dataclass(slots=True)
class Debt:
    seq: int  # the update that shows the single card
    grace: float  # what is left of it
    due: float | None = None  # None while the player is away or on another server, and once it is overdue
    shown: bool = False
    overdue: bool = False
    late_since: float | None = None  # when the line turned out to work


class Knocks:
    def __init__(self, state: TableState, presence: Presence) -> None:
        self._state = state
        self._presence = presence
        self.debts: dict[int, Debt] = {}
        self.late_elsewhere: dict[int, int] = {}  # seats, with the entry at which another server said so

    def follow(self, now: float, events: Iterable[Event]) -> None:
        match, game = self._state.match, self._state.game
        playing = match.stage is Stage.PLAYING
        owing = [seat for seat in range(game.players) if game.owes_knock(seat)] if game and playing else []
        if not owing and not self.debts:
            return
        afresh = [event.seat for event in events if isinstance(event, KnockOwed)]
        kept = {seat: debt for seat, debt in self.debts.items() if seat not in afresh}
        self.debts = {seat: kept.get(seat) or self._fresh(self._state.seq) for seat in owing}
        for seat, debt in self.debts.items():
            running = self._presence.has_here(match.at(seat)) and self.clocked(seat)
            if running and debt.due is None and not debt.overdue:
                debt.due = now + SHOWN_WITHIN + debt.grace
            elif not running and debt.due is not None:
                debt.grace, debt.due = max(0.0, min(debt.grace, debt.due - now)), None

    def shown(self, seat: int, seq: int, now: float) -> None:
        debt = self.debts.get(seat)
        if debt is not None and debt.due is not None and seq >= debt.seq:
            debt.due, debt.shown = min(debt.due, now + debt.grace), True

    def tick(self, now: float) -> None:
        for seat, debt in self.debts.items():
            if debt.due is not None and debt.due <= now:
                debt.due, debt.grace, debt.overdue = None, 0.0, True
                if not self._presence.probe(self._state.match.at(seat).key, now):
                    debt.late_since = now

    def heard(self, guest: Guest, now: float, *, answered: bool, was_gone: bool) -> None:
        """The guest `answered` a probe, or has just connected."""
        match = self._state.match
        seat = match.seat_of(match.holder(guest.key))
        debt = None if seat is None else self.debts.get(seat)
        if seat is None or debt is None or not debt.overdue or debt.late_since is not None:
            return
        if was_gone and not debt.shown:  # the line died before the single card could show
            self.debts[seat] = self._fresh(debt.seq)
        elif answered:
            debt.late_since = now
        elif debt.due is None:
            debt.due = now + _RESENT_WITHIN

    def pressed_late(self, seat: int, waited: float | None) -> bool:
        """By the client's own account, of a knock that only a bad line keeps from being forgotten."""
        debt, grace = self.debts.get(seat), self._state.match.settings.grace
        return debt is not None and debt.overdue and grace is not None and (waited or 0) > grace

    def clocked(self, seat: int) -> bool:
        """If not, that seat's knock is due with its next move."""
        match = self._state.match
        return match.settings.grace is not None and self._presence.has_clock(match.at(seat))

    def catchable(self) -> tuple[int, ...]:
        """Without a clock, the grace time lasts until someone else has made a move."""
        match, game = self._state.match, self._state.game
        if not self.debts or game is None or game.rules.knock is not Knock.CATCH:
            return ()
        return tuple(
            seat
            for seat, debt in self.debts.items()
            if (forgets(match, game, seat) if match.at(seat).played_by_bot else self._late(seat, debt))
        )

    def late_here(self) -> list[int]:
        return [seat for seat, debt in self.debts.items() if debt.late_since is not None]

    def _late(self, seat: int, debt: Debt) -> bool:
        if not self.clocked(seat):
            return self._state.seq > debt.seq
        return debt.late_since is not None or self.late_elsewhere.get(seat, 0) >= debt.seq

    def _fresh(self, seq: int) -> Debt:
        return Debt(seq, self._state.match.settings.grace or 0.0)
