"""A complete rule set: table options and card rules."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Generic, TypeVar

from pesten.cards import RANKS, Card, Rank, make_pack
from pesten.rules.conditions import Condition
from pesten.rules.effects import Effect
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
    """What some cards do. `condition` covers `effects`, `wild` and `never` alike."""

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


@dataclass(frozen=True, repr=False)
class Rules:
    """How a table plays. Immutable, and compared by value. Get one from `pesten.load_rules`."""

    name: Text | None = None
    packs: Annotated[ByPlayers[int], Key(most=8)] = ByPlayers((1, 1, 1, 1, 1, 2, 2, 2, 2))
    jokers: Annotated[ByPlayers[int], Key(least=0, most=8)] = ByPlayers.always(0)
    lowest_rank: Annotated[ByPlayers[Rank], Key(choices=tuple(RANKS))] = ByPlayers.always(Rank.TWO)
    hand_size: ByPlayers[int] = ByPlayers.always(8)
    direction: Direction = Direction.CLOCKWISE
    first_card: FirstCard = FirstCard.NO_EFFECT
    draw_when: DrawWhen = DrawWhen.STUCK
    draw_count: Annotated[int | None, Key(none="until fits")] = 1
    drawn_card: DrawnCard = DrawnCard.WAITS
    reshuffle: bool = True
    knock: Knock = Knock.CLOCK
    knock_penalty: Annotated[int, Key(least=0)] = 4
    false_knock_penalty: Annotated[int, Key(least=0)] = 0
    knock_going_out: bool = False
    round_ends: RoundEnds = RoundEnds.FIRST_OUT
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
        """The numbers of players for which there are enough cards."""
        return [n for n in PLAYER_COUNTS if self.cards_needed(n) <= len(self.cards(n))]

    @property
    def knocks_by_hand(self) -> bool:
        return self.knock is not Knock.OFF and self.knock is not Knock.AUTOMATIC

    def __hash__(self) -> int:
        # Rules key a cache on every deal, and hashing all card rules would cost more than the deal.
        return hash((self.name, self.hand_size, len(self.card_rules)))

    def __repr__(self) -> str:
        return f"<Rules {self.name.in_language('en')!r}>" if self.name else "<Rules>"
