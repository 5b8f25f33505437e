"""Messages as JSON."""

from typing import Any, Final

from msgspec import Raw, json
from msgspec.structs import replace

from pesten.protocol.messages import AnyMessage, Changes, Update

_encode: Final = json.Encoder().encode


class _Part:
    def __init__(self) -> None:
        self._last: object = None
        self._encoded: object = None

    def encoded(self, part: object) -> Any:
        if part is not self._last:
            self._last, self._encoded = part, Raw(_encode(part)) if part else part
        return self._encoded


class Encoder:
    """A table's guests are told one after another, and the large parts that they share are encoded once."""

    def __init__(self) -> None:
        self._table, self._round, self._events = _Part(), _Part(), _Part()

    def encode(self, message: AnyMessage) -> bytes:
        if type(message) is Update or type(message) is Changes:
            message = replace(message)  # a copy
            if type(message) is Update:
                message.table = self._table.encoded(message.table)
            message.round = self._round.encoded(message.round)
            message.events = self._events.encoded(message.events)
        return _encode(message)
