import msgspec

from pesten.protocol.messages import Changes, Done, Update
from pesten.server.sockets.encoding import Encoder


def test_a_shared_part_reaches_only_the_messages_that_have_it():
    public, own = [{"type": "Drew", "cards": None}], [{"type": "Drew", "cards": ["7H"]}]
    turn = {"turn": 1}
    messages = [
        Changes(1, turn, events=public),
        Changes(1, turn, events=own),
        Changes(1, turn, events=public),
        Done("a", 1),
        Update(1, events=public),
        Changes(2),
        Update(2),
    ]
    plain, encoder = list(map(msgspec.json.encode, messages)), Encoder()
    assert list(map(encoder.encode, messages)) == plain
    assert messages[0].events is public
