"""Some events as each guest hears of them. All whom they do not name hear the same, worked out once."""

from collections.abc import Sequence
from typing import Any

from pesten.engine.events import Event, RoundEnded, seen_by
from pesten.language.story import Storyteller
from pesten.protocol.views import event_info
from pesten.rules.ruleset import Rules
from pesten.table.updates.presence import Guest

_SEAT_FIELDS = frozenset(("seat", "seats", "to", "by", "chosen", "winner", "over"))

Told = tuple[list[dict[str, Any]], list[str]]  # as data, and as a story


class NewEvents:
    def __init__(self, rules: Rules, names: list[str], events: Sequence[Event]) -> None:
        self._rules = rules
        self._names = names
        self._events = events
        self._public = [seen_by(event, None) for event in events]
        self._infos = list(map(event_info, self._public))
        self._stories: dict[tuple[str, bool], list[str]] = {}
        self.named: set[int] = set()
        for info in self._infos:
            for field in _SEAT_FIELDS.intersection(info):
                if isinstance(seats := info[field], list):
                    self.named.update(seats)
                elif seats is not None:
                    self.named.add(seats)
        for event in events:
            if isinstance(event, RoundEnded) and event.winner is not None:
                self.named.update(rules.team_of(event.winner, len(names)))

    def for_guest(self, guest: Guest, seat: int | None) -> Told:
        if seat in self.named:
            seen = [seen_by(event, seat) for event in self._events]
            infos = [
                info if event is public else event_info(event)
                for event, public, info in zip(seen, self._public, self._infos, strict=True)
            ]
            return infos, self._story(guest, seat, seen)
        audience = guest.words.lang, guest.clock
        if audience not in self._stories:
            self._stories[audience] = self._story(guest, None, self._public)
        return self._infos, self._stories[audience]

    def from_the_deal(self, guest: Guest, seat: int | None, history: list[Event]) -> Told:
        return list(map(event_info, history)), self._story(guest, seat, history)

    def _story(self, guest: Guest, seat: int | None, seen: list[Event]) -> list[str]:
        # Line-by-line play is what screen readers use, so there the cards are named in full.
        return Storyteller(guest.words, self._rules, self._names, seat, spoken=not guest.clock).tell(seen)
