"""Which of the terminal's two screens a command gets."""

import sys
from typing import TYPE_CHECKING

from pesten.language.catalogue import Words

if TYPE_CHECKING:
    from pesten.client.connection import Party


def at_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


async def show_table(party: "Party", words: Words, plain: bool) -> None:
    if plain:
        from pesten.terminal.plain import run_plain

        await run_plain(party, words)
    else:
        from pesten.terminal.app import run_table

        await run_table(party, words)
