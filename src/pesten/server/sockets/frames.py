"""The frames of a websocket (RFC 6455, section 5), without extensions.

A parser in pure Python took a tenth of a move's time, and this one is compiled with the engine.
"""

from typing import Final

CONTINUATION: Final = 0
TEXT: Final = 1
BINARY: Final = 2
CLOSE: Final = 8
PING: Final = 9
PONG: Final = 10

# Close codes.
GOING_AWAY: Final = 1001
PROTOCOL_ERROR: Final = 1002
NOT_TEXT: Final = 1007
POLICY_VIOLATION: Final = 1008
TOO_BIG: Final = 1009

_LAST: Final = 0x80  # of a message's fragments
_MASKED: Final = 0x80
_SHORT: Final = 125  # bytes, which is all that a control frame may have


class BadFrame(Exception):
    """Its argument is the code to close with."""


def framed(kind: int, payload: bytes) -> bytes:
    size = len(payload)
    if size <= _SHORT:
        return ((_LAST | kind) << 8 | size).to_bytes(2, "big") + payload
    if size < 1 << 16:
        return ((_LAST | kind) << 24 | 126 << 16 | size).to_bytes(4, "big") + payload
    return bytes((_LAST | kind, 127)) + size.to_bytes(8, "big") + payload


class Reader:
    """Takes a client's bytes apart, a frame at a time."""

    def __init__(self, largest: int) -> None:
        self.unread = bytearray()
        self._largest = largest  # message
        self._fragments = bytearray()
        self._begun = CONTINUATION  # or the kind of the message that they are of

    def next_frame(self) -> tuple[int, bytes] | None:
        """Its kind and payload. Fragments are empty `CONTINUATION`s, until the last brings the message."""
        unread = self.unread
        if len(unread) < 2:
            return None
        kind, is_last, size = unread[0] & ~_LAST, unread[0] >= _LAST, unread[1] & ~_MASKED
        if unread[1] < _MASKED or not self._may_come(kind, is_last, size):
            raise BadFrame(PROTOCOL_ERROR)
        mask_at = 2 if size <= _SHORT else 4 if size == 126 else 10
        if size > _SHORT:
            if len(unread) < mask_at:
                return None
            size = int.from_bytes(unread[2:mask_at], "big")
        if kind < CLOSE and size + len(self._fragments) > self._largest:
            raise BadFrame(TOO_BIG)
        start, end = mask_at + 4, mask_at + 4 + size
        if len(unread) < end:
            return None
        mask = (unread[mask_at:start] * (size // 4 + 1))[:size]
        payload = (int.from_bytes(unread[start:end], "big") ^ int.from_bytes(mask, "big")).to_bytes(
            size, "big"
        )
        del unread[:end]
        return (kind, payload) if is_last and kind != CONTINUATION else self._joined(kind, payload, is_last)

    def _may_come(self, kind: int, is_last: bool, size: int) -> bool:
        if CLOSE <= kind <= PONG:
            return is_last and size <= _SHORT
        return kind == CONTINUATION if self._begun else kind in (TEXT, BINARY)

    def _joined(self, kind: int, payload: bytes, is_last: bool) -> tuple[int, bytes]:
        self._begun = self._begun or kind
        self._fragments += payload
        if not is_last:
            return CONTINUATION, b""
        message = self._begun, bytes(self._fragments)
        self._begun, self._fragments = CONTINUATION, bytearray()
        return message


def answer_to_close(payload: bytes) -> int:
    """The client's own code, if it is one that may be sent."""
    code = int.from_bytes(payload[:2], "big") if payload else 1000
    allowed = 1000 <= code <= 1003 or 1007 <= code <= 1014 or 3000 <= code < 5000
    return code if allowed else PROTOCOL_ERROR
