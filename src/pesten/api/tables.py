"""The routes that make a table and read its book."""

import asyncio
from collections.abc import Mapping

from pesten.api.errors import Denied
from pesten.api.reading import read_new_table
from pesten.engine.turn.dealing import check_players
from pesten.protocol.http import NewTable
from pesten.protocol.messages import Settings
from pesten.rulefile import export_rules, preset
from pesten.table.asides import Aside
from pesten.table.rule_limits import accepted_text
from pesten.table.state.table_rules import TableRules, aside_if_long, read_aside


async def wanted_table(body: bytes, aside: Aside = asyncio.to_thread) -> tuple[TableRules, Settings]:
    wanted = read_new_table(body)
    rules = await read_aside(aside, await _text(wanted, aside))
    if wanted.start_at is not None:
        check_players(rules.rules, wanted.start_at)  # or the table would wait for ever
    return rules, Settings(rounds=wanted.rounds, start_at=wanted.start_at)


def number_in(query: Mapping[str, str], name: str) -> int | None:
    text = query.get(name)
    if text is not None and not (text.isdecimal() and len(text) < 10):
        raise Denied(400, "server.round-number" if name == "round" else "server.match-number", text=text)
    return None if text is None else int(text)


async def _text(wanted: NewTable, aside: Aside) -> str:
    if wanted.rules_text is None:
        return export_rules(preset("standaard" if wanted.rules is None else wanted.rules))
    if wanted.rules is not None:
        raise Denied(400, "server.rules-twice")
    return await aside_if_long(aside, accepted_text, wanted.rules_text)
