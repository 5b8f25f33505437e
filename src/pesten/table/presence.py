"""Who is connected to a table right now. None of this is stored."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass

from pesten.language.catalogue import LANGUAGES, Words
from pesten.protocol.commands import Hello
from pesten.protocol.messages import AnyMessage, HandInfo, TableInfo, You
from pesten.table.sitting import Member


@dataclass(eq=False, slots=True)
class Guest:
    """One connection. A member can have several, or none."""

    key: str | None
    words: Words
    clock: bool
    deliver: Callable[[AnyMessage], None]
    # What it was last told, so that an update can leave out what is the same.
    table: TableInfo | None = None
    you: You | None = None
    hand: HandInfo | None = None  # if it can be sent again as it is
    rules_number: int = 0
    deals: int = -1

    @staticmethod
    def greeting(hello: Hello, deliver: Callable[[AnyMessage], None]) -> "Guest":
        lang = hello.lang[:2].lower()
        return Guest(key_of(hello), Words(lang if lang in LANGUAGES else "en"), hello.clock, deliver)


def key_of(hello: Hello) -> str | None:
    # A secret is long and random, so a fast hash is enough to make a stolen database useless.
    return hello.secret and hashlib.sha256(hello.secret.encode(errors="replace")).hexdigest()[:32]


class Presence:
    def __init__(self) -> None:
        self.guests: list[Guest] = []
        self._clocks: dict[str | None, bool] = {}

    def add(self, guest: Guest) -> None:
        self._set([*self.guests, guest])

    def remove(self, guest: Guest) -> None:
        self._set([other for other in self.guests if other is not guest])

    def has(self, member: Member) -> bool:
        return member.key is not None and member.key in self._clocks

    def has_clock(self, member: Member) -> bool:
        return self._clocks.get(member.key, True)

    def _set(self, guests: list[Guest]) -> None:
        self.guests = guests  # a new list, as a delivery may end a connection while the old one is walked
        self._clocks = {}
        for guest in guests:
            self._clocks[guest.key] = guest.clock or self._clocks.get(guest.key, False)
