"""What the servers at one table tell each other besides its log: all that only one of them can see."""

from contextlib import suppress

import msgspec
from msgspec import Struct

from pesten.protocol.messages import Reaction
from pesten.store import PubSub
from pesten.table.schedule.deadlines import Deadlines
from pesten.table.state.log import TableState
from pesten.table.updates.presence import Presence

_MOST_KEYS = 40  # a note must be small, and only those of members matter


class Note(Struct, omit_defaults=True):
    """Replaces the last one of its server. In an upgrade two releases read it, so only add fields."""

    here: dict[str, bool] = {}  # as in `Presence`
    late: list[int] = []  # the seats whose grace time is over,
    seq: int = 0  # as of this entry
    asks: bool = False  # the others for their notes
    reaction: Reaction | None = None
    doubts: str | None = None  # that the line of the player with this key works


_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Note).decode


class Peers:
    def __init__(
        self,
        pubsub: PubSub | None,
        code: str,
        state: TableState,
        presence: Presence,
        deadlines: Deadlines,
    ) -> None:
        self._pubsub = pubsub
        self._code = code
        self._state = state
        self._presence = presence
        self._deadlines = deadlines
        self._said = Note()
        self._notes: dict[str, Note] = {}

    def say(
        self,
        *,
        again: bool = False,
        asks: bool = False,
        reaction: Reaction | None = None,
        doubts: str | None = None,
    ) -> None:
        """Only if there is something to say."""
        if self._pubsub is None:
            return
        here, late, said = self._presence.here, self._deadlines.knocks.late_here(), self._said
        if len(here) > _MOST_KEYS:
            members_first = sorted(here, key=lambda key: self._state.match.holder(key) is None)
            here = {key: here[key] for key in members_first[:_MOST_KEYS]}
        if asks or reaction or doubts or (again and here) or here != said.here or late != said.late:
            self._said = Note(here, late, self._state.seq, asks, reaction, doubts)
            self._pubsub.say(self._code, _encode(self._said).decode())

    def leave(self) -> None:
        """For good, since a later `Table` of this server speaks under the same name."""
        if self._pubsub is not None and self._said.here:
            self._pubsub.say(self._code, _encode(Note()).decode())
        self._pubsub = None

    def hear(self, server: str, text: str) -> Note:
        note = Note()
        with suppress(msgspec.DecodeError):
            note = _decode(text)
        self._notes[server] = note
        self._keep({server: note for server, note in self._notes.items() if note.here})
        return note

    def has(self, server: str) -> bool:
        return server in self._notes

    def forget(self, server: str | None) -> None:
        """That server, or with None all of them."""
        self._keep({other: note for other, note in self._notes.items() if server not in (None, other)})

    def _keep(self, notes: dict[str, Note]) -> None:
        self._notes = notes
        self._presence.set_elsewhere(player for note in notes.values() for player in note.here.items())
        self._deadlines.knocks.late_elsewhere = {
            seat: note.seq for note in notes.values() for seat in note.late
        }
