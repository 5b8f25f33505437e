"""What a command gets to work with."""

from dataclasses import dataclass

from pesten.protocol.messages import Stage
from pesten.table.draft import Draft
from pesten.table.presence import Presence
from pesten.table.refusal import Refusal
from pesten.table.sitting import Member
from pesten.table.thinking import Thinker
from pesten.table.timers import Timers


@dataclass(slots=True)
class Desk:
    draft: Draft
    key: str  # of the sender
    presence: Presence
    timers: Timers
    thinker: Thinker
    now: float

    def sender(self) -> Member:
        member = self.draft.sitting.holder(self.key)
        if member is None:
            raise Refusal("table.not-seated")
        return member

    def member(self, member_id: int) -> Member:
        member = self.draft.sitting.member(member_id)
        if member is None or member.removed:
            raise Refusal("table.no-such-member")
        return member

    def require(self, *stages: Stage) -> None:
        stage = self.draft.sitting.stage
        if stage not in stages:
            raise Refusal(f"table.not-while-{stage.value}")
