"""Our frames against those of the library `websockets`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode
from websockets.protocol import CLIENT, SERVER, Protocol

from pesten.server.sockets import frames
from pesten.server.sockets.frames import BadFrame, Reader, answer_to_close, framed
from tests.engine.test_any_rules import seeded

LARGEST = 70_000
SIZES = [0, 1, 5, 125, 126, 127, 65_535, 65_536, LARGEST]


def read(data, piece=10**6):
    reader, found = Reader(LARGEST), []
    for at in range(0, len(data), piece):
        reader.unread += data[at : at + piece]
        while (frame := reader.next_frame()) is not None:
            found.append(frame)
    return found


def sent(opcode, payload, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


@pytest.mark.parametrize("size", SIZES)
def test_every_length_is_read_and_written(size):
    payload = bytes(range(256)) * (size // 256) + b"\0" * (size % 256)
    assert read(sent(Opcode.BINARY, payload) * 2, piece=3 if size < 200 else 999) == [(2, payload)] * 2
    client = Protocol(CLIENT)
    client.receive_data(framed(frames.BINARY, payload))
    assert client.events_received() == [Frame(Opcode.BINARY, payload)]


def test_a_ping_may_come_between_fragments():
    data = sent(Opcode.TEXT, b"Zo", False) + sent(Opcode.PING, b"?") + sent(Opcode.CONT, b"ef")
    assert read(data, piece=1) == [(frames.CONTINUATION, b""), (frames.PING, b"?"), (frames.TEXT, b"Zoef")]


def test_fragments_count_together_and_are_refused_by_their_header():
    with pytest.raises(BadFrame, match="1009"):
        read(sent(Opcode.TEXT, b"x" * LARGEST, False) + sent(Opcode.CONT, b"x")[:2])


HEADS = st.sampled_from([0x00, 0x01, 0x02, 0x80, 0x81, 0x82, 0x89, 0x8A]) | st.integers(0, 255)


@seeded(300)
@given(heads=st.lists(st.tuples(HEADS, st.sampled_from([0x80, 0x83, 0x83, 0xFD, 0x03])), max_size=5))
def test_what_the_library_refuses_we_refuse(heads):
    whole = [bytes(head) + b"m" * (4 * (head[1] >> 7) + head[1] % 128) for head in heads if head[0] != 0x88]
    theirs = Protocol(SERVER)
    theirs.receive_data(b"".join(whole))
    try:
        read(b"".join(whole))
        code = None
    except BadFrame as error:
        [code] = error.args
    assert code == (theirs.close_sent and theirs.close_sent.code)


@pytest.mark.parametrize(
    ("payload", "code"),
    [(b"", 1000), (b"\x03\xe9bye", 1001), (b"\x0f\xa0", 4000), (b"\x03\xee", 1002), (b"\x03", 1002)],
)
def test_a_close_is_returned_with_its_code_unless_that_is_not_allowed(payload, code):
    assert answer_to_close(payload) == code
