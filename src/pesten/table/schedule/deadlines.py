"""How long the table has been waiting, and for what.

None of it is stored. The clocks start afresh when a table is loaded or its store has failed, and stand still
while nobody is there, so that time in which nobody could have moved never counts against anyone.
"""

from collections.abc import Hashable, Iterator, Sequence

from pesten.engine.events import Event
from pesten.protocol.messages import Stage, Why
from pesten.table.schedule.knocks import Knocks
from pesten.table.state.log import TableState
from pesten.table.state.match import MatchState, Member
from pesten.table.state.waiting import unanswered, unready
from pesten.table.updates.presence import Presence

IDLE_AFTER = 30.0  # seconds of waiting after which the others may go on without someone
AWAY_AFTER = 30.0  # which is longer than a reload or a tunnel
CLAIM_LASTS = 90.0
PROPOSAL_LASTS = 180.0


class Deadlines:
    def __init__(self, state: TableState, presence: Presence, now: float) -> None:
        self._state = state
        self._presence = presence
        self.knocks = Knocks(state, presence)
        self.reacted: dict[int, float] = {}  # when each member last did
        self._since: dict[Hashable, float] = {}  # for each thing that is being timed
        self.waiting_since = now  # for the current decision, or since the stage began
        self._decision: tuple[int, Stage] | None = None
        self._timed_for: tuple[MatchState | None, int] = (None, 0)
        self._empty_since: float | None = None
        self._renewed_at = -1
        self.follow(now)

    def restart(self, now: float) -> None:
        self.knocks.debts, self._since, self._decision, self._timed_for = {}, {}, None, (None, 0)
        self.follow(now)

    def follow(self, now: float, events: Sequence[Event] = ()) -> None:
        """Brings the clocks in line with the table, after an entry or a change in who is there."""
        match, comings = self._state.match, self._presence.changes
        decision = self._state.step, match.stage
        if decision != self._decision:
            self._decision, self.waiting_since = decision, now
        if match is not self._timed_for[0] or comings != self._timed_for[1]:  # so not after most moves
            self._timed_for = match, comings
            self._follow_people(now)
        self.knocks.follow(now, events)

    def _follow_people(self, now: float) -> None:
        since = self._since
        if not any(map(self._presence.has, self._state.match.members)):
            self._empty_since = now if self._empty_since is None else self._empty_since
        elif self._empty_since is not None:
            pause, self._empty_since = now - self._empty_since, None
            since = {what: min(at + pause, now) for what, at in since.items() if pause < AWAY_AFTER}
            self.waiting_since = min(self.waiting_since + pause, now) if pause < AWAY_AFTER else now
        self._since = {what: since.get(what, now) for what in self._timed()}

    def came_over(self, member: Member, now: float) -> None:
        """From a server that may have died on them. Once a decision, or it would be a way to stall."""
        match, game = self._state.match, self._state.game
        if game is not None and match.seat_of(member) == game.turn and self._renewed_at != self._state.step:
            self._renewed_at, self.waiting_since = self._state.step, now

    def gone_at(self, member: Member) -> float | None:
        """When someone who is away has been so for more than a moment, which at a slow table is never."""
        since = self._since.get(("away", member.id))
        return None if since is None or self._state.match.settings.slow else since + AWAY_AFTER

    def limit_at(self) -> float | None:
        """When the proposal lapses, or a bot stands in for whoever is on turn."""
        match, game = self._state.match, self._state.game
        if match.settings.slow:
            return None
        if match.proposal is not None:
            return self._since["proposal", match.proposal.number] + PROPOSAL_LASTS
        seconds = match.settings.turn_seconds
        if (
            seconds is None
            or match.stage is not Stage.PLAYING
            or not game
            or match.at(game.turn).played_by_bot
        ):
            return None
        return self.waiting_since + seconds

    def claim_lapses_at(self, member: Member) -> float:
        return self._since["claim", member.id, member.claim] + CLAIM_LASTS

    def patience(self, member: Member, why: Why | None, now: float) -> float | None:
        """Seconds until the others may go on without this member, or None if that is not in sight."""
        match, gone_at = self._state.match, self.gone_at(member)
        if match.settings.slow:
            return None
        # In the lobby, people step out to send the link.
        if gone_at is not None and (match.stage is not Stage.LOBBY or now >= gone_at):
            return 0
        since: float | None = None
        if why is Why.MOVE:
            since = self.waiting_since
        elif why is Why.ANSWER:
            since = self._since.get(("answer", member.id, match.offered_number))
        elif why is not None:
            since = self._since.get(self._ready(member))
        times = [at for at in (gone_at, None if since is None else since + IDLE_AFTER) if at is not None]
        return max(min(times) - now, 0) if times else None

    def host_decides_for(self, member: Member, now: float) -> float | None:
        """Seconds for which only the host answers a request for this seat, or None if that is for good."""
        match = self._state.match
        host = match.member(match.host)
        if member.claim is None or any(member.id == barred.id for barred in match.barred):
            return None
        if host is None or host.id == member.id or host.stand_in or not self._presence.has(host):
            return 0
        return max(self.claim_lapses_at(member) - CLAIM_LASTS + IDLE_AFTER - now, 0)

    def _ready(self, member: Member) -> Hashable:
        return "ready", member.id, self._decision, self._state.match.rules_number

    def _timed(self) -> Iterator[Hashable]:
        match = self._state.match
        for member in match.members + match.barred:
            if member.bot is None and not self._presence.has(member):
                yield "away", member.id
            if member.claim is not None:
                yield "claim", member.id, member.claim
        if match.stage is Stage.PLAYING:
            return
        if match.proposal is not None:
            yield "proposal", match.proposal.number
            yield from (("answer", member.id, match.proposal.number) for member in unanswered(match))
        # Nobody holds up a lobby until someone wants to begin.
        if match.stage is not Stage.LOBBY or any(member.ready for member in match.people):
            # A proposal is no time to get ready, but its proposer gains none by it.
            proposal = match.proposal
            yield from (self._ready(one) for one in unready(match) if not proposal or one.id == proposal.by)
