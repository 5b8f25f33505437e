"""The entries of a table's log."""

import msgspec
from msgspec import Struct, field, structs

from pesten.errors import RulesError
from pesten.rulefile import restore_rules
from pesten.table.state.match import VERSION, MatchState
from pesten.table.state.versions import for_version_one

Stored = tuple[int, bytes]  # an entry with its number


class Deal(Struct):
    """Makes its entry a checkpoint, so it carries along what earlier entries added up to."""

    dealer: int
    moves_before: int
    receipts: list[tuple[str, str, int]]
    at: int | None = None  # Unix time


class Entry(Struct, omit_defaults=True):
    """All that one command or time-out changed. An entry has a deal or moves, never both."""

    receipt: tuple[str, str] | None = None  # the sender's key and the command's id
    rules: str | None = None
    proposed: str | None = None
    match: MatchState | None = field(default=None, name="sitting")
    deal: Deal | None = None
    moves: list[tuple[int, str]] = []
    shuffles: list[str] = []  # those that the deal or the moves caused


_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Entry).decode


def encode_entry(entry: Entry) -> bytes:
    return _encode(
        entry if entry.match is None else structs.replace(entry, match=for_version_one(entry.match))
    )


def decode_entry(data: bytes) -> Entry | None:
    """None if it is damaged."""
    try:
        entry = _decode(data)
    except (msgspec.DecodeError, UnicodeError, TypeError):
        return None
    return entry if entry.moves or entry.match or entry.rules else None


def is_sound(data: bytes) -> bool:
    entry = decode_entry(data)
    try:
        for text in filter(None, (entry.rules, entry.proposed) if entry else ()):
            restore_rules(text)
    except RulesError:
        return False
    return entry is not None


def lacks_history(checkpoint: Stored) -> bool:
    """Whether the score can only be told from the entries before this one."""
    entry = decode_entry(checkpoint[1])
    match = entry.match if entry else None
    return match is None or (match.version < VERSION and match.score_by_name.rounds > 0)
