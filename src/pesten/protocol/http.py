"""What goes over HTTP: making a table, before there is a socket to it."""

from typing import Annotated

from msgspec import Meta, Struct

from pesten.protocol.commands import Name, Rounds
from pesten.rules.ruleset import MAX_PLAYERS

# Of a request's body or a client's message. A rule file of 64 kB fits, even if JSON triples its size.
MAX_MESSAGE_BYTES = 256 * 1024
MAX_RECORD_BYTES = 2 * 1024 * 1024  # of a request that holds a record


class NewTable(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """`rules` is the name of a preset and `rules_text` is a rule file. Give at most one of them."""

    rules: Name | None = None
    rules_text: str | None = None
    rounds: Rounds | None = None
    start_at: Annotated[int, Meta(ge=2, le=MAX_PLAYERS)] | None = None


class Invitation(Struct):
    code: str
    link: str
