"""The protocol as a JSON Schema. `python -m pesten.protocol.schema` prints it."""

import inspect
import json
from functools import cache
from typing import Any

import msgspec

from pesten.cards import CARDS, Card
from pesten.protocol import VERSION
from pesten.protocol.commands import AnyRequest
from pesten.protocol.history import History
from pesten.protocol.http import Invitation, NewTable
from pesten.protocol.messages import AnyMessage, Summary
from pesten.protocol.views import EVENT_TYPES, event_fields

_HERE = "#/$defs/"
_CARD_LISTS = {
    "HandInfo": ("cards", "drawn", "picked", "new"),
    "Asked": ("cards",),
    "Changes": ("laid",),
    "RoundInfo": ("discard", "fitting"),
}


def schema() -> dict[str, Any]:
    events = [_as_struct(name, kind) for name, kind in EVENT_TYPES.items()]
    (request, message, *references), definitions = msgspec.json.schema_components(
        [AnyRequest, AnyMessage, *events, NewTable, Invitation, Summary, History],
        schema_hook=_describe_card,
        ref_template=_HERE + "{name}",
    )
    for definition in definitions.values():
        if "enum" in definition:
            definition.pop("description", None)  # a compiled enum has a filler for a docstring
    unions = {"Request": request, "Message": message, "Event": {"oneOf": references[: len(events)]}}
    assert not definitions.keys() & unions.keys()
    # `discriminator` is OpenAPI's keyword, and strict validators refuse it.
    definitions |= {name: {"oneOf": union.get("anyOf") or union["oneOf"]} for name, union in unions.items()}
    definitions["Card"] = {"title": "Card", "enum": list(map(str, CARDS))}

    # The code holds these as plain strings and dicts, which are quicker to build than what they stand for.
    for name in ("Update", "Changes"):
        definitions[name]["properties"]["events"]["items"] = _reference("Event")
    definitions["Changes"]["properties"]["round"]["properties"] = definitions["RoundInfo"]["properties"]
    definitions["RoundResult"]["properties"]["hands"]["items"]["items"] = _reference("Card")
    for name, fields in _CARD_LISTS.items():
        for field in fields:
            definitions[name]["properties"][field]["items"] = _reference("Card")
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Pesten protocol, version {VERSION}",
        "description": "A client sends a Request, and a server sends a Message.",
        "oneOf": [_reference("Request"), _reference("Message")],
        "$defs": json.loads(json.dumps(dict(sorted(definitions.items())))),  # a default can be a tuple
    }


@cache
def schema_text() -> str:
    return json.dumps(schema(), indent=2) + "\n"


def _as_struct(name: str, kind: Any) -> type[msgspec.Struct]:
    text = inspect.getdoc(kind) or ""
    # A dataclass without a docstring is given its signature as one.
    namespace = {} if text.startswith(f"{name}(") or not text else {"__doc__": text}
    return msgspec.defstruct(name, list(event_fields(kind).items()), tag=name, namespace=namespace)


def _describe_card(kind: type) -> dict[str, Any]:
    if kind is not Card:
        raise NotImplementedError
    return _reference("Card")


def _reference(name: str) -> dict[str, Any]:
    return {"$ref": _HERE + name}


if __name__ == "__main__":
    print(schema_text(), end="")
