"""Who is at a table and how their match stands: everything but the rules and the cards."""

from typing import Literal

from msgspec import Struct, field, structs

from pesten.engine.scoring import Score
from pesten.protocol.messages import RoundResult, Settings, Stage, Standings

VERSION = 2
_ANNOUNCEMENTS_KEPT = 5

Happening = Literal[
    "host", "moved", "left", "removed", "sits-out",
    "agreed", "new-match", "declined", "withdrawn", "lapsed", "too-few"
]  # fmt: skip


class Member(Struct, omit_defaults=True):
    """A player. The score goes by `id`, which is never used again at this table."""

    id: int
    name: str
    bot: str | None = None
    key: str | None = None  # the hash of the secret that holds this seat
    link: str | None = None  # the hash of the token in their personal link
    earlier_keys: tuple[str, ...] = ()  # that lost the seat with nobody's approval, and so can take it back
    claim: tuple[int, str] | None = None  # the number and key of a device that asks for the seat
    agreed: bool = False  # to the rules in force
    ready: bool = False  # for the first or next round
    stand_in: bool = False  # nobody waits for them: a bot plays, unless they sit out
    left: bool = False  # their seat is kept until the match ends
    removed: bool = False  # a bot finishes the round, and then the seat goes

    @property
    def played_by_bot(self) -> bool:
        return self.bot is not None or self.stand_in

    @property
    def at_table(self) -> bool:
        return not (self.left or self.removed)


class Proposal(Struct, frozen=True):
    number: int
    by: int | None
    yes: tuple[int, ...]
    passed: tuple[int, ...] = ()  # are not waited for, and sit out unless they say yes


class Announcement(Struct, frozen=True):
    number: int
    what: Happening
    member: int | None
    name: str


class MatchState(Struct, omit_defaults=True):
    settings: Settings
    seed: int | None = None  # only ever set for a game on one's own computer
    stage: Stage = Stage.LOBBY
    members: list[Member] = []
    barred: list[Member] = []  # were removed, and need the host to let them in again
    last_id: int = 0
    host: int | None = None
    owner: int | None = None  # is host whenever they are there
    rules_number: int = 1  # of the rules in force
    last_number: int = 1
    proposal: Proposal | None = None
    number: int = field(default=1, name="match")
    round: int = 0
    deals: int = 0  # over all matches, redeals included
    redealt: bool = False
    deciding: bool = False  # this round breaks a tie, and so is the last
    seats: list[int] = []  # the member at each seat of the current or last round
    names: list[str] = []  # and their names, which outlast a removal
    score: Score[int] = field(default_factory=Score, name="score_by_member")
    result: RoundResult | None = None
    final: Standings | None = None  # from the end of a match until the next is dealt
    announcements: tuple[Announcement, ...] = ()
    lesson: int | None = None  # the deal that is the guided round
    name: str = ""
    # Only for `versions.py`.
    version: int = 1
    score_by_name: Score[str] = field(default_factory=Score, name="score")
    dealer: int | None = None

    @property
    def teaching(self) -> bool:
        return self.lesson == self.deals and self.stage is Stage.PLAYING

    @property
    def plays_with_whoever_is_there(self) -> bool:
        """A family's table has other players each evening, so a later lobby waits for nobody who is away."""
        return bool(self.name) and self.number > 1 and not self.settings.slow

    def copy(self) -> "MatchState":
        members, barred = ([structs.replace(one) for one in some] for some in (self.members, self.barred))
        return structs.replace(self, members=members, barred=barred)

    @property
    def people(self) -> list[Member]:
        return [member for member in self.members if member.bot is None and member.at_table]

    @property
    def contenders(self) -> list[int]:
        """Only those who are still at the table can lead, tie or win."""
        return [member.id for member in self.members if member.at_table]

    @property
    def offered_number(self) -> int:
        """Of the rules that people are asked to agree to."""
        return self.proposal.number if self.proposal else self.rules_number

    def accepts(self, member: Member) -> bool:
        """The rules with that number."""
        return member.id in self.proposal.yes if self.proposal and member.bot is None else member.agreed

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

    def barred_with(self, key: str | None) -> Member | None:
        return next((member for member in self.barred if member.key == key), None)

    def at(self, seat: int) -> Member:
        """Only while a round is under way: afterwards its players may have left."""
        member = self.member(self.seats[seat])
        assert member is not None
        return member

    def seat_of(self, member: Member | None) -> int | None:
        return self.seats.index(member.id) if member and member.id in self.seats else None

    def announce(self, what: Happening, member: Member | None = None) -> None:
        number = self.announcements[-1].number + 1 if self.announcements else 1
        latest = Announcement(number, what, member.id if member else None, member.name if member else "")
        self.announcements = (*self.announcements, latest)[-_ANNOUNCEMENTS_KEPT:]

    def make_host(self, member: Member | None) -> None:
        if member is not None and member.id != self.host:
            self.announce("host", member)
        self.host = member.id if member else None
