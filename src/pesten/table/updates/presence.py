"""Who is connected to a table right now. None of this is stored."""

import hashlib
from collections.abc import Callable, Iterable

from pesten.language.catalogue import LANGUAGES, Words
from pesten.protocol.commands import Hello
from pesten.protocol.messages import AnyMessage, Asked, HandInfo, RoundInfo, TableInfo, You
from pesten.table.state.match import Member

PROBE_SECONDS = 3.0


class Guest:
    """One connection. A member can have several, or none."""

    def __init__(
        self, hello: Hello, deliver: Callable[[AnyMessage], object], probe: Callable[[], None] | None
    ) -> None:
        lang = hello.lang[:2].lower()
        self.key = key_of(hello)
        self.lang = lang if lang in LANGUAGES else "en"
        self.words = Words(self.lang)
        self.clock = hello.clock
        self.changes = hello.changes
        self.deliver = deliver
        self.probe = probe  # asks if the line works; None where there is no line to fail
        self.probed_at: float | None = None  # until it answers
        self.silent = False  # it did not answer in time, and counts as away until it does
        # What it was last told, so that an update can leave out what is the same.
        self.table: TableInfo | None = None
        self.you: You | None = None
        self.seat: int | None = None
        self.round: RoundInfo | None = None
        self.hand: HandInfo | None = None
        self.asked: Asked | None = None
        self.rules: tuple[int, bool] | None = None  # their number, and whether they were in force
        self.story_from = -1  # the entry
        self.announced: int | None = None


def key_of(hello: Hello) -> str | None:
    return hello.secret and hashed(hello.secret)


def hashed(secret: str) -> str:
    # A secret is long and random, so a fast hash is enough to make a stolen database useless.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:32]


class Presence:
    """Both maps of keys say whether that player has a clock."""

    def __init__(self) -> None:
        self.guests: list[Guest] = []
        self.here: dict[str, bool] = {}
        self.changes = 0
        self._elsewhere: dict[str, bool] = {}  # on other servers
        self._anywhere: dict[str, bool] = {}

    def add(self, guest: Guest) -> None:
        self._set([*self.guests, guest])

    def remove(self, guest: Guest) -> None:
        self._set([other for other in self.guests if other is not guest])

    def set_elsewhere(self, players: Iterable[tuple[str, bool]]) -> None:
        self._elsewhere = _clocks(players)
        self._join()

    def probe(self, key: str | None, now: float) -> bool:
        """Asks that player's lines whether they work. False if there is no doubt that one does."""
        guests = [guest for guest in self.guests if guest.key == key]
        if any(guest.probe is None for guest in guests):
            return False
        for guest in guests:
            if guest.probe is not None:
                guest.probed_at = now if guest.probed_at is None else guest.probed_at
                guest.probe()
        return True

    def answered(self, guest: Guest) -> None:
        guest.probed_at = None
        if guest.silent:
            guest.silent = False
            self._set(self.guests)

    def probes_end(self) -> list[float]:
        return [
            one.probed_at + PROBE_SECONDS
            for one in self.guests
            if one.probed_at is not None and not one.silent
        ]

    def tick(self, now: float) -> None:
        for guest in self.guests:
            if guest.probed_at is not None and not guest.silent and guest.probed_at + PROBE_SECONDS <= now:
                guest.silent = True
                self._set(self.guests)

    def has(self, member: Member) -> bool:
        return member.key in self._anywhere

    def has_here(self, member: Member) -> bool:
        return member.key in self.here

    def has_only_elsewhere(self, member: Member) -> bool:
        return member.key in self._elsewhere and member.key not in self.here

    def has_clock(self, member: Member) -> bool:
        return member.key is None or self._anywhere.get(member.key, True)

    def _set(self, guests: list[Guest]) -> None:
        self.guests = guests  # a new list, as a delivery may end a connection while the old one is walked
        self.here = _clocks((guest.key, guest.clock) for guest in guests if guest.key and not guest.silent)
        self._join()

    def _join(self) -> None:
        self._anywhere = _clocks([*self.here.items(), *self._elsewhere.items()])
        self.changes += 1


def _clocks(players: Iterable[tuple[str, bool]]) -> dict[str, bool]:
    clocks: dict[str, bool] = {}
    for key, clock in players:
        clocks[key] = clock or clocks.get(key, False)
    return clocks
