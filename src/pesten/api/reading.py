"""Reading what a client sent, or saying exactly what is wrong with it."""

from typing import Any, TypeVar

import msgspec

from pesten.api.errors import Denied
from pesten.protocol import VERSION
from pesten.protocol.commands import AnyRequest, Hello
from pesten.protocol.http import MAX_MESSAGE_BYTES, NewTable

Wanted = TypeVar("Wanted")

_LONGEST_DETAIL = 120
_LONGEST_ID = 40


class Envelope(msgspec.Struct):
    """The fields that every version of the protocol has, and that a refusal needs."""

    type: Any = None
    version: Any = None
    lang: Any = None
    id: Any = None

    @property
    def command_id(self) -> str | None:
        return self.id if isinstance(self.id, str) and len(self.id) <= _LONGEST_ID else None


_ENVELOPE = msgspec.json.Decoder(Envelope)
_HELLO = msgspec.json.Decoder(Hello)
_NEW_TABLE = msgspec.json.Decoder(NewTable)
_REQUEST: "msgspec.json.Decoder[AnyRequest]" = msgspec.json.Decoder(AnyRequest)


def read_envelope(data: str | bytes) -> Envelope:
    try:
        return _ENVELOPE.decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return Envelope()


def read_hello(data: str | bytes) -> Hello:
    # The version comes first, since another version's Hello may have other fields.
    envelope = read_envelope(data)
    if envelope.type != "hello":
        raise Denied(400, "server.hello-first")
    if isinstance(envelope.version, int) and envelope.version != VERSION:
        raise Denied(400, "server.version", ours=VERSION, text=str(envelope.version))
    return _read(_HELLO, data)


def read_request(data: str | bytes) -> AnyRequest:
    return _read(_REQUEST, data)


def read_new_table(data: bytes) -> NewTable:
    return _read(_NEW_TABLE, data.strip() or b"{}")


def read_as(kind: type[Wanted], data: bytes, most: int = MAX_MESSAGE_BYTES) -> Wanted:
    return _read(msgspec.json.Decoder(kind), data, most)


def too_large(most: int) -> Denied:
    return Denied(413, "server.too-large", most=most // 1024)


def _read(
    decoder: "msgspec.json.Decoder[Wanted]", data: str | bytes, most: int = MAX_MESSAGE_BYTES
) -> Wanted:
    if len(data) > most:
        raise too_large(most)
    try:
        return decoder.decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Denied(400, "server.malformed", detail=str(error)[:_LONGEST_DETAIL]) from None
