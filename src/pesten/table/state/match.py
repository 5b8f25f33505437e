"""Who is at a table and how their match stands: everything but the rules and the cards."""

from msgspec import Struct, field, structs

from pesten.engine.scoring import Score
from pesten.protocol.messages import RoundResult, Settings, Stage


class Member(Struct, omit_defaults=True):
    id: int
    name: str
    bot: str | None = None
    key: str | None = None  # the hash of the secret that holds this seat
    agreed: bool = False
    ready: bool = False
    stand_in: bool = False
    removed: bool = False  # a bot finishes the round, and then the seat goes
    claim: tuple[int, str] | None = None  # the number and key of a device that asks for the seat

    @property
    def played_by_bot(self) -> bool:
        return self.bot is not None or self.stand_in


class MatchState(Struct, omit_defaults=True):
    settings: Settings
    seed: int | None = None  # only ever set for a game on one's own computer
    stage: Stage = Stage.LOBBY
    members: list[Member] = []
    last_id: int = 0
    host: int | None = None
    rules_number: int = 1
    number: int = field(default=1, name="match")
    round: int = 0
    deals: int = 0  # over all matches, redeals included
    redealt: bool = False
    deciding: bool = False  # this round breaks a tie, and so is the last
    seats: list[int] = []  # the member at each seat of the current or last round
    names: list[str] = []  # and their names, which outlast a removal
    dealer: int | None = None  # the member who deals next, or who dealt the round that is under way
    score: Score = field(default_factory=Score)
    result: RoundResult | None = None

    def copy(self) -> "MatchState":
        return structs.replace(self, members=[structs.replace(member) for member in self.members])

    def member(self, member_id: int | None) -> Member | None:
        for member in self.members:
            if member.id == member_id:
                return member
        return None

    def holder(self, key: str | None) -> Member | None:
        for member in self.members:
            if key is not None and member.key == key:
                return member
        return None

    def at(self, seat: int) -> Member:
        """Only while a round is under way: afterwards its players may have left."""
        member = self.member(self.seats[seat])
        assert member is not None
        return member

    def seat_of(self, member: Member | None) -> int | None:
        return self.seats.index(member.id) if member and member.id in self.seats else None
