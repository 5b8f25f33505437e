"""Counting in sets of cards that are given as bits, quickly both compiled and not."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

SUIT_SIZE: Final = 13
ONE_SUIT: Final = 0x1FFF
ONE_RANK: Final = 1 | 1 << 13 | 1 << 26 | 1 << 39
NO_SUIT: Final = 4  # the suits are 0 to 3, and the joker lies where a fifth would begin

_SIZES: Final = bytes([bits.bit_count() for bits in range(ONE_SUIT + 1)])


def size_of(cards: i64) -> i64:
    if not cards:
        return 0
    return in_suit(cards, 0) + in_suit(cards, 1) + in_suit(cards, 2) + in_suit(cards, 3) + (cards >> 52)


def in_suit(cards: i64, suit: i64) -> i64:
    return _SIZES[cards >> SUIT_SIZE * suit & ONE_SUIT]


def ranks_in(cards: i64) -> i64:
    """As cards of the first suit."""
    return (cards | cards >> 13 | cards >> 26 | cards >> 39) & ONE_SUIT


def suits_in(cards: i64) -> i64:
    """All cards of their suits."""
    suits: i64 = 0
    suit: i64 = ONE_SUIT
    for _ in range(NO_SUIT):
        if cards & suit:
            suits |= suit
        suit <<= SUIT_SIZE
    return suits


def matching(cards: i64) -> i64:
    """All that share a suit or a rank with one of these."""
    return ranks_in(cards) * ONE_RANK | suits_in(cards)


def suit_of(cards: i64) -> i64:
    """The suit that these cards make up."""
    if cards == ONE_SUIT:
        return 0
    if cards == ONE_SUIT << 13:
        return 1
    if cards == ONE_SUIT << 26:
        return 2
    return 3 if cards == ONE_SUIT << 39 else NO_SUIT
