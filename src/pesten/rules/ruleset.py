"""A complete rule set: table options and card rules."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Annotated, Generic, TypeVar

from pesten.cards import RANKS, Card, Rank, make_pack
from pesten.rules.cheating import Cheat
from pesten.rules.conditions import Condition
from pesten.rules.effects import Effect
from pesten.rules.head_start import NO_HEAD_START, HeadStart
from pesten.rules.keys import Key
from pesten.rules.selection import Cards
from pesten.rules.text import Text

MIN_PLAYERS = 2
MAX_PLAYERS = 10
PLAYER_COUNTS = range(MIN_PLAYERS, MAX_PLAYERS + 1)
MOST_POINTS = 1000

T = TypeVar("T")


@dataclass(frozen=True)
class ByPlayers(Generic[T]):
    """A value for each number of players, from two to ten."""

    values: tuple[T, ...]

    @staticmethod
    def always(value: T) -> ByPlayers[T]:
        return ByPlayers((value,) * len(PLAYER_COUNTS))

    def at(self, players: int) -> T:
        return self.values[players - MIN_PLAYERS]

    def spans(self) -> list[tuple[int, int, T]]:
        """Each stretch of player counts with one value, as (least, most, value)."""
        spans: list[tuple[int, int, T]] = []
        for players, value in zip(PLAYER_COUNTS, self.values, strict=True):
            least = spans.pop()[0] if spans and spans[-1][2] == value else players
            spans.append((least, players, value))
        return spans


class Direction(Enum):
    CLOCKWISE = "clockwise"
    ANTICLOCKWISE = "anticlockwise"


class FirstCard(Enum):
    NO_EFFECT = "no effect"
    ACTS = "acts"
    ORDINARY = "ordinary"
    NONE = "none"


class DrawWhen(Enum):
    STUCK = "stuck"
    CHOICE = "choice"


class DrawnCard(Enum):
    WAITS = "waits"
    MAY_PLAY = "may play"
    MUST_PLAY = "must play"


class Knock(Enum):
    OFF = "off"
    AUTOMATIC = "automatic"
    CLOCK = "clock"
    CATCH = "catch"
    LAST_CARD = "last card"


class RoundEnds(Enum):
    FIRST_OUT = "first out"
    ONE_LEFT = "one left"


class Teams(Enum):
    NONE = "none"
    PAIRS = "pairs"  # who sit opposite
    TWO_SIDES = "two sides"  # who sit in turn


class TeamWins(Enum):
    ONE_OUT = "one out"
    ALL_OUT = "all out"


class AtHandLimit(Enum):
    DROPS_OUT = "drops out"
    ROUND_ENDS = "round ends"


class Blocked(Enum):
    """Who wins a round in which nobody can move."""

    NO_WINNER = "no winner"
    LOWEST_HAND = "lowest hand"  # in points where those are scored, and otherwise in cards
    FEWEST_CARDS = "fewest cards"


class Scoring(Enum):
    ROUNDS = "rounds"
    WINNER_POINTS = "winner points"
    PENALTY_POINTS = "penalty points"


class NextDealer(Enum):
    WINNER = "winner"
    LOSER = "loser"
    LEFT = "left"
    SAME = "same"


@dataclass(frozen=True)
class CardRule:
    """What some cards do. `condition` covers `effects`, `wild`, `never`, `throw_in` and `cheat` alike."""

    key: str  # what a file that extends these rules calls it
    cards: Cards
    name: Text | None = None
    condition: Condition = ()
    effects: tuple[Effect, ...] = ()
    wild: Condition | None = None
    never: Condition | None = None
    price: int = 0  # in cards, for playing it despite `never`; 0 refuses it
    points: int | None = None
    multiplier: int = 1  # of the round's points, when the winner goes out on it
    throw_in: Condition | None = None
    cheat: Cheat | None = None

    def with_conditions(self, change: Callable[[Condition], Condition]) -> CardRule:
        wild, never, throw_in = (when and change(when) for when in (self.wild, self.never, self.throw_in))
        effects = tuple(replace(effect, condition=change(effect.condition)) for effect in self.effects)
        return replace(
            self, condition=change(self.condition), effects=effects, wild=wild, never=never, throw_in=throw_in
        )

    @property
    def affects_play(self) -> bool:
        return bool(self.effects) or (self.wild, self.never, self.throw_in, self.cheat) != (None,) * 4


@dataclass(frozen=True, repr=False)
class Rules:
    """How a table plays. Immutable, and compared by value. Get one from `pesten.load_rules`."""

    name: Text | None = None
    packs: Annotated[ByPlayers[int], Key(most=8)] = ByPlayers((1, 1, 1, 1, 1, 2, 2, 2, 2))
    jokers: Annotated[ByPlayers[int], Key(least=0, most=8)] = ByPlayers.always(0)
    lowest_rank: Annotated[ByPlayers[Rank], Key(choices=tuple(RANKS))] = ByPlayers.always(Rank.TWO)
    hand_size: ByPlayers[int] = ByPlayers.always(8)
    head_start: Annotated[HeadStart, Key(later=True)] = field(default=NO_HEAD_START, kw_only=True)
    teams: Annotated[Teams, Key(later=True)] = field(default=Teams.NONE, kw_only=True)
    direction: Direction = Direction.CLOCKWISE
    first_card: FirstCard = FirstCard.NO_EFFECT
    draw_when: DrawWhen = DrawWhen.STUCK
    draw_count: Annotated[int | None, Key(none="until fits")] = 1
    draw_limit: Annotated[int | None, Key(none="none", later=True)] = field(default=None, kw_only=True)
    drawn_card: DrawnCard = DrawnCard.WAITS
    reshuffle: bool = True
    knock: Knock = Knock.CLOCK
    knock_penalty: Annotated[int, Key(least=0)] = 4
    false_knock_penalty: Annotated[int, Key(least=0)] = 0
    knock_going_out: bool = False
    round_ends: RoundEnds = RoundEnds.FIRST_OUT
    team_wins: Annotated[TeamWins, Key(later=True)] = field(default=TeamWins.ONE_OUT, kw_only=True)
    hand_limit: Annotated[int | None, Key(least=2, none="none", later=True)] = field(
        default=None, kw_only=True
    )
    at_hand_limit: Annotated[AtHandLimit, Key(later=True)] = field(
        default=AtHandLimit.DROPS_OUT, kw_only=True
    )
    blocked: Annotated[Blocked, Key(later=True)] = field(default=Blocked.NO_WINNER, kw_only=True)
    last_card_acts: bool = False
    score: Scoring = Scoring.ROUNDS
    score_limit: Annotated[int | None, Key(most=100_000, none="none")] = None
    next_dealer: NextDealer = NextDealer.WINNER
    card_rules: tuple[CardRule, ...] = ()

    def cards(self, players: int) -> list[Card]:
        """Every card in play with this many players."""
        return make_pack(self.lowest_rank.at(players), self.jokers.at(players)) * self.packs.at(players)

    def cards_needed(self, players: int) -> int:
        return self.hand_size.at(players) * players + (self.first_card is not FirstCard.NONE)

    def player_counts(self) -> list[int]:
        """The numbers of players for which there are enough cards, and who make up the teams."""
        return [
            n for n in PLAYER_COUNTS if self.makes_teams(n) and self.cards_needed(n) <= len(self.cards(n))
        ]

    def makes_teams(self, players: int) -> bool:
        return self.teams is Teams.NONE or (players >= 4 and players % 2 == 0)

    def team_of(self, seat: int, players: int) -> tuple[int, ...]:
        """The seat itself, and then its partners."""
        apart = {Teams.NONE: players, Teams.PAIRS: players // 2, Teams.TWO_SIDES: 2}[self.teams]
        return tuple((seat + distance) % players for distance in range(0, players, apart))

    @property
    def ends_at_first_out(self) -> bool:
        waits_for_partners = self.teams is not Teams.NONE and self.team_wins is TeamWins.ALL_OUT
        return self.round_ends is RoundEnds.FIRST_OUT and not waits_for_partners

    @property
    def loses_players(self) -> bool:
        """Whether a round can go on without someone."""
        drops = self.hand_limit is not None and self.at_hand_limit is AtHandLimit.DROPS_OUT
        return drops or not self.ends_at_first_out

    @property
    def allows_throwing_in(self) -> bool:
        return any(rule.throw_in is not None for rule in self.card_rules)

    @property
    def allows_cheating(self) -> bool:
        return any(rule.cheat is not None for rule in self.card_rules)

    @property
    def knocks_by_hand(self) -> bool:
        return self.knock is not Knock.OFF and self.knock is not Knock.AUTOMATIC

    def __hash__(self) -> int:
        # Rules key a cache on every deal, and hashing all card rules would cost more than the deal.
        return hash((self.name, self.hand_size, len(self.card_rules)))

    def __repr__(self) -> str:
        return f"<Rules {self.name.in_language('en')!r}>" if self.name else "<Rules>"
