"""Where a round's shuffles come from."""

from __future__ import annotations

import hashlib
import struct
from random import SystemRandom
from typing import Any, Final

from mypy_extensions import i64

from pesten.cards import Card
from pesten.errors import SetupError

_32_BITS: Final = 0xFFFFFFFF


class Shuffler:
    """Shuffles with the operating system's generator, as real tables do."""

    def shuffle(self, cards: list[Card]) -> None:
        SystemRandom().shuffle(cards)

    def copy(self) -> Shuffler:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Shuffler, ()


class Seeded(Shuffler):
    """xoshiro128**. Its state is cheap to copy, and it gives one stream compiled or not."""

    def __init__(self, a: i64, b: i64, c: i64, d: i64) -> None:
        self.a = a
        self.b = b
        self.c = c
        self.d = d

    def below(self, limit: i64) -> i64:
        a, b = self.a, self.b
        c, d = self.c ^ a, self.d ^ b
        self.a = a ^ d
        self.b = b ^ c
        self.c = c ^ (b << 9) & _32_BITS
        self.d = (d << 11 | d >> 21) & _32_BITS
        mixed = b * 5 & _32_BITS
        return ((mixed << 7 | mixed >> 25) * 9 & _32_BITS) * limit >> 32

    def shuffle(self, cards: list[Card]) -> None:
        # Fisher and Yates, with two swaps from each number, since the numbers are what takes time.
        last: i64 = len(cards) - 1
        while last > 0:
            both = self.below((last + 1) * last)
            one, other = both // last, both % last
            cards[last], cards[one] = cards[one], cards[last]
            cards[last - 1], cards[other] = cards[other], cards[last - 1]
            last -= 2

    def branch(self, number: i64) -> Seeded:
        """One of many unrelated streams. It leaves this one as it is, and is far cheaper than `seeded`."""
        a = _mix(self.a ^ number & _32_BITS)
        b = _mix(self.b ^ a ^ number >> 32 & _32_BITS)
        c = _mix(self.c ^ b)
        return Seeded(a, b, c, _mix(self.d ^ c) | 1)

    def copy(self) -> Shuffler:
        return Seeded(self.a, self.b, self.c, self.d)

    def __reduce__(self) -> tuple[Any, ...]:
        return Seeded, (self.a, self.b, self.c, self.d)


class Recorded(Shuffler):
    """Repeats shuffles whose results were written down."""

    def __init__(self, results: list[list[Card]]) -> None:
        self.results = results
        self.used = 0

    def shuffle(self, cards: list[Card]) -> None:
        if self.used == len(self.results):
            raise SetupError("setup.shuffle-missing")
        result = self.results[self.used]
        if sorted(result) != sorted(cards):
            raise SetupError("setup.shuffle-differs")
        self.used += 1
        cards[:] = result

    def copy(self) -> Shuffler:
        return Recorded(self.results[self.used :])

    def __reduce__(self) -> tuple[Any, ...]:
        return Recorded, (self.results[self.used :],)


def _mix(bits: i64) -> i64:
    """Spreads each of 32 bits over all of them. The factors are small enough never to overflow."""
    bits = (bits ^ bits >> 16) * 0x21F0AAAD & _32_BITS
    bits = (bits ^ bits >> 15) * 0x735A2D97 & _32_BITS
    return bits ^ bits >> 15


def seeded(*seed: object) -> Seeded:
    """A generator for this seed. Hashing it keeps the streams of seeds 1, 2 and 3 unrelated."""
    digest = hashlib.sha256(" ".join([str(part) for part in seed]).encode()).digest()
    a, b, c, d = struct.unpack_from(">4I", digest)
    return Seeded(a, b, c, d | 1)


def shuffler_for(seed: int | None) -> Shuffler:
    return Shuffler() if seed is None else seeded(seed)
