import json
import re
from pathlib import Path
from typing import get_args

import pytest
from jsonschema import Draft202012Validator

from pesten.language.catalogue import topic
from pesten.protocol.commands import AnyRequest
from pesten.protocol.schema import schema, schema_text
from pesten.protocol.views import EVENT_TYPES
from tests.server.rig import catch_up, play_on

DOCS = Path(__file__).parents[2] / "docs"
SCHEMA = schema()

# Whichever card is played, a great deal happens.
EVENTFUL = """
hand_size = 3
[cards.any]
wild = true
effects = [
  "reverse", "demand suit", "say Zing!", { reveal = "self", to = "next" }, { give = 1, to = "chosen" },
  "draw 1", "skip", "answer add",
]
"""


def validator(name):
    return Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": SCHEMA["$defs"]})


def test_the_schema_is_a_valid_one():
    Draft202012Validator.check_schema(SCHEMA)


def test_the_schema_in_the_docs_is_that_of_the_code():
    renew = "python -m pesten.protocol.schema > docs/protocol.schema.json"
    assert (DOCS / "protocol.schema.json").read_text("utf-8") == schema_text(), renew


def test_the_manual_names_every_request_and_event_and_only_reasons_that_exist():
    manual = "".join(
        (DOCS / f"{page}.md").read_text("utf-8") for page in ("programmers/protocol", "hosts/settings")
    )
    names = [kind.__name__.lower() for kind in get_args(AnyRequest)] + list(EVENT_TYPES)
    assert [name for name in names if f"`{name}`" not in manual] == []
    reasons = re.findall(r"`(server|table|move)\.([a-z-]+)`", manual)
    assert reasons
    assert [reason for name, reason in reasons if reason not in topic("en", name)] == []


async def test_the_server_serves_the_schema(visitor):
    assert await visitor.get("/api/schema") == (200, SCHEMA)


async def test_real_traffic_fits_the_schema(visitor):
    code, wires = await visitor.playing("Anna", "Bram", "Cas", rules_text=EVENTFUL)
    watcher = await visitor.hello(code)
    await wires[0].do("react", tease="laugh")
    await wires[0].ask("play", move="draw", step=0)
    await play_on(wires, 25)
    validator("Summary").validate(await visitor.summary(code))
    await catch_up([*wires, watcher])

    short, pair = await visitor.playing("Anna", "Bram", rules_text="hand_size = 2\n[cards.any]\nwild = true")
    await play_on(pair, 3)
    validator("Summary").validate(await visitor.summary(short))
    validator("Invitation").validate((await visitor.request("POST", "/api/tables"))[1])
    validator("Refused").validate((await visitor.get("/nothing"))[1])

    heard = [json.loads(text) for wire in (wires[0], watcher, pair[0]) for text in wire.heard]
    for message in heard:
        validator("Message").validate(message)
    for request in wires[0].said + pair[0].said:
        validator("Request").validate(request)
    assert len({event["type"] for message in heard for event in message.get("events", [])}) >= 14


@pytest.mark.parametrize(
    "event",
    [
        {"type": "Played", "seat": 0, "card": "1Z"},
        {"type": "Played", "seat": 0},
        {"type": "Dealt", "seat": 0, "count": 1, "cards": [7]},
        {"type": "Juggled", "seat": 0},
    ],
)
def test_the_events_in_an_update_are_typed(event):
    played = {"type": "Played", "seat": 0, "card": "7H"}
    assert validator("Message").is_valid({"type": "update", "seq": 1, "events": [played]})
    assert not validator("Message").is_valid({"type": "update", "seq": 1, "events": [played, event]})
