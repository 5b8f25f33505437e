"""Some events as each guest hears of them. All whom they do not name hear the same, worked out once."""

from collections.abc import Sequence
from typing import Any, Final

from pesten.engine.events import Event, RoundEnded, seen_by
from pesten.engine.round import Round
from pesten.language.story import Storyteller
from pesten.protocol.views import event_info
from pesten.rules.ruleset import Rules
from pesten.table.updates.presence import Guest

_SEAT_FIELDS: Final = frozenset(("seat", "seats", "to", "by", "chosen", "winner", "over"))

Told = tuple[list[dict[str, Any]], list[str]]  # as data, and as a story


class NewEvents:
    def __init__(self, rules: Rules, names: list[str], events: Sequence[Event]) -> None:
        self._rules = rules
        self._names = names
        self._events = list(events)
        self._public = [seen_by(event, None) for event in self._events]
        self._infos = [event_info(event) for event in self._public]
        self._stories: dict[tuple[str, bool], list[str]] = {}
        self.named: set[int] = set()
        for info in self._infos:
            for field, seats in info.items():
                if seats is not None and field in _SEAT_FIELDS:
                    self.named.update(seats if isinstance(seats, list) else (seats,))
        for event in self._events:
            if isinstance(event, RoundEnded) and event.winner is not None:
                self.named.update(rules.team_of(event.winner, len(names)))

    def for_guest(self, guest: Guest) -> Told:
        if guest.seat in self.named:
            seen = [seen_by(event, guest.seat) for event in self._events]
            secret = any(event is not self._public[at] for at, event in enumerate(seen))
            infos = [event_info(event) for event in seen] if secret else self._infos
            return infos, teller(guest, self._rules, self._names, guest.seat).tell(seen)
        audience = guest.lang, guest.clock
        story = self._stories.get(audience)
        if story is None:
            story = self._stories[audience] = teller(guest, self._rules, self._names, None).tell(self._public)
        return self._infos, story


def from_the_deal(guest: Guest, game: Round, names: list[str], cut_short: bool) -> Told:
    history = game.view(guest.seat).history[:]
    story = teller(guest, game.rules, names, guest.seat).tell(history)
    return [event_info(event) for event in history], [
        guest.words("story.cut-short"),
        *story,
    ] if cut_short else story


def teller(guest: Guest, rules: Rules, names: Sequence[str], seat: int | None) -> Storyteller:
    # Line-by-line play is what screen readers use, so there the cards are named in full.
    return Storyteller(guest.words, rules, names, seat, not guest.clock)
