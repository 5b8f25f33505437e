"""A table's score book, as its route gives it."""

from datetime import datetime

from msgspec import Struct

from pesten.protocol.messages import Standing
from pesten.rules.ruleset import Scoring


class PastRound(Struct):
    """The lists go by its seats."""

    number: int
    date: datetime | None  # of the deal, if that is known
    members: list[int]
    players: list[str]
    winners: list[str]
    cards: list[int]  # that were left
    points: list[int]


class PastMatch(Struct):
    number: int
    date: datetime | None  # of its first round
    rules: list[str]  # their names, in the order in which they were played by
    counting: Scoring
    ended: bool
    winners: list[str]  # none while it is under way
    standings: list[Standing]  # the best first
    rounds: list[PastRound]


class Total(Struct):
    """Of everyone who played under this name."""

    name: str
    bot: bool
    matches: int = 0
    matches_won: int = 0
    rounds: int = 0
    rounds_won: int = 0
    streak: int = 0  # of their own last rounds, won one after another
    longest_streak: int = 0
    knocks_forgotten: int = 0
    pestered: dict[str, int] = {}  # the cards that their cards made each other player draw


class Fact(Struct):
    title: str
    text: str


class History(Struct):
    name: str
    kept_days: float | None  # after its last game; None until it is deleted
    named_kept_days: float | None  # the same, if it has a name
    matches: list[PastMatch]  # that have ended, the oldest first
    earlier: int | None  # as `before`, gives the matches before these
    current: PastMatch | None  # is under way, with its finished rounds
    totals: list[Total]  # the best first
    facts: list[Fact]
