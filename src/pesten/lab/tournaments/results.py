"""What came of a tournament."""

from dataclasses import dataclass, field

from pesten.lab.intervals import Estimate
from pesten.lab.tournaments import export, page, text
from pesten.language.catalogue import Words


@dataclass(frozen=True)
class Game:
    """One round. `winners` are seats, and `record` is its text for `pesten replay` and the viewer."""

    deal: int
    seats: list[str]
    winners: list[int]
    record: str = field(repr=False)


@dataclass(frozen=True)
class Forfeit:
    """`game` is None if the entry did not load, and `position` if it failed before its first view."""

    reason: str
    detail: str
    trace: str
    printed: str
    times: int  # that it failed in this way
    move: int
    position: dict[str, str] | None
    command: str | None  # None with a bot or rules that were given as an object
    game: Game | None


@dataclass(frozen=True)
class Standing:
    place: int
    bot: str
    share: Estimate
    wins: int
    rounds: int
    forfeits: int
    out: bool
    faults: list[Forfeit]  # the first of each kind


@dataclass(frozen=True)
class Meeting:
    """Of the rounds in which these two were opponents and one of them won."""

    bot: str
    against: str
    wins: int
    losses: int
    share: Estimate


@dataclass(frozen=True)
class Tournament:
    """The JSON has these same fields, without `games` and records."""

    rules: str
    players: int
    seed: int
    move_seconds: float
    megabytes: int
    rounds: int
    interrupted: bool
    equal_share: float
    ranking: list[Standing]
    head_to_head: list[Meeting]
    skipped: list[str]
    games: dict[str, list[Game]] = field(repr=False)  # a few for each bot

    def against(self, bot: str) -> dict[str, Meeting]:
        return {meeting.against: meeting for meeting in self.head_to_head if meeting.bot == bot}

    def as_table(self, lang: str | None = None, width: int = 80) -> str:
        return text.as_text(self, Words(lang), max(width, 50))

    def as_json(self) -> str:
        return export.as_json(self)

    def as_csv(self) -> str:
        return export.as_csv(self)

    def as_html(self, lang: str | None = None, viewer: str = page.LOCAL_VIEWER) -> str:
        """One page that needs no other file. Its games open at `viewer`, the address of a home page."""
        return page.as_html(self, Words(lang), viewer)
