"""What a command gets to work with."""

from pesten.protocol.messages import Stage
from pesten.table.bots.runner import BotRunner
from pesten.table.refusal import Refusal
from pesten.table.schedule.deadlines import Deadlines
from pesten.table.state.match import Member
from pesten.table.state.table_rules import TableRules
from pesten.table.state.transaction import Transaction
from pesten.table.updates.presence import Presence


class Context:
    def __init__(
        self,
        change: Transaction,
        key: str,
        presence: Presence,
        deadlines: Deadlines,
        runner: BotRunner,
        now: float,
    ) -> None:
        self.change = change
        self.key = key  # of the sender
        self.presence = presence
        self.deadlines = deadlines
        self.runner = runner
        self.now = now
        self.offer: TableRules | None = None  # the rules that the command proposes, read ahead

    def sender(self) -> Member:
        member = self.change.match.holder(self.key)
        if member is None:
            raise Refusal("table.not-seated")
        return member

    def speaker(self) -> Member:
        """The sender, to be changed, who by speaking up takes the seat back."""
        return come_back(self.change, self.sender())

    def require_room(self) -> None:
        most = max(self.change.in_force.player_counts)
        if len(self.change.match.members) >= most:
            raise Refusal("table.full", most=most)

    def member(self, member_id: int) -> Member:
        member = self.change.match.member(member_id)
        if member is None or member.removed:
            raise Refusal("table.no-such-member")
        return member

    def require(self, *stages: Stage) -> None:
        stage = self.change.match.stage
        if stage not in stages:
            raise Refusal(f"table.not-while-{stage.value}")


def come_back(change: Transaction, member: Member) -> Member:
    returned = change.edit_member(member)
    returned.stand_in, returned.left, returned.claim = False, False, None
    return returned
