"""Suits, ranks, cards and packs."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum, IntEnum
from typing import Any, Final

from mypy_extensions import i64

from pesten.errors import NotationError


class Suit(Enum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    def __str__(self) -> str:
        return self.value

    @property
    def red(self) -> bool:
        return self is Suit.DIAMONDS or self is Suit.HEARTS


class Rank(IntEnum):
    """The ace is high. The joker stands outside the order."""

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14
    JOKER = 15

    def __str__(self) -> str:
        if self.value <= 10:
            return str(self.value)
        return self.name if self is Rank.JOKER else self.name[0]


class Card:
    """One of the 53 kinds of card. Each exists once: get it from `Card.parse`.

    `str()` gives the notation, such as `7H` or `JOKER`. Cards sort by suit and then rank.
    """

    def __init__(self, rank: Rank, suit: Suit | None, index: int) -> None:
        self.rank: Final = rank
        self.suit: Final = suit
        self.index: Final[i64] = index
        # A set of cards is the sum of these bits, which makes "does it fit" a single AND.
        self.bit: Final[i64] = 1 << index
        self.suit_bits: Final[i64] = 0 if suit is None else 0x1FFF << index // 13 * 13
        self._notation: Final = str(rank) + ("" if suit is None else str(suit))

    @staticmethod
    def parse(text: str) -> Card:
        """The card with this notation, in any letter case."""
        card = _BY_NOTATION.get(text.strip().upper())
        if card is None:
            raise NotationError("notation.card", text=text)
        return card

    def __str__(self) -> str:
        return self._notation

    def __repr__(self) -> str:
        return f"<Card {self._notation}>"

    def __lt__(self, other: Card) -> bool:
        return self.index < other.index

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self.index,)


SUITS: Final = list(Suit)
RANKS: Final = [rank for rank in Rank if rank is not Rank.JOKER]
JOKER: Final = Card(Rank.JOKER, None, 52)
CARDS: Final = [Card(RANKS[index % 13], SUITS[index // 13], index) for index in range(52)] + [JOKER]
ALL_BITS: Final[int] = (1 << len(CARDS)) - 1
_BY_NOTATION: Final = {str(card): card for card in CARDS}


def _unpickle(index: int) -> Card:
    return CARDS[index]


def parse_cards(cards: str | Iterable[Card | str]) -> list[Card]:
    """Cards from notation with spaces in between, or from a list of cards or their notation."""
    items: Iterable[Card | str] = cards.split() if isinstance(cards, str) else cards
    return [item if isinstance(item, Card) else Card.parse(str(item)) for item in items]


def bits_of(cards: Iterable[Card]) -> int:
    bits = 0
    for card in cards:
        bits |= card.bit
    return bits


def cards_in(bits: int) -> list[Card]:
    return [card for card in CARDS if card.bit & bits]


def make_pack(lowest_rank: Rank, jokers: int) -> list[Card]:
    return [card for card in CARDS if lowest_rank <= card.rank < Rank.JOKER] + [JOKER] * jokers


SUIT_BITS: Final = {suit: bits_of([card for card in CARDS if card.suit is suit]) for suit in Suit}
RANK_BITS: Final = {rank: bits_of([card for card in CARDS if card.rank is rank]) for rank in Rank}
