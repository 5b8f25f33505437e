"""`pesten join`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from pesten.cli.options import Lang, Plain, words_for
from pesten.cli.screens import at_terminal, show_table
from pesten.language.catalogue import Words

if TYPE_CHECKING:
    from pesten.client.connection import Moment


def join(
    link: Annotated[
        str,
        typer.Argument(metavar="LINK", help="A table's link, or a server's address to start a new table."),
    ],
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="Your name at the table.")
    ] = None,
    bot: Annotated[
        str | None, typer.Option("--bot", metavar="BOT", help="Let a built-in bot or FILE.py:Class play.")
    ] = None,
    plain: Plain = False,
    watch: Annotated[bool, typer.Option("--watch", help="Only watch, without a seat.")] = False,
    lang: Lang = None,
) -> None:
    """Take a seat at an online table."""
    import asyncio

    words = words_for(lang)
    if watch and (bot is not None or name is not None):
        raise typer.BadParameter("a spectator has no --name and no --bot", param_hint="--watch")
    plain = plain or not at_terminal()
    asyncio.run(_join(link, name, bot, plain, watch, words))


async def _join(
    typed: str, name: str | None, bot: str | None, plain: bool, watch: bool, words: Words
) -> None:
    from contextlib import AsyncExitStack

    from pesten.bots import load_bot
    from pesten.client.bot import play_match
    from pesten.client.connection import Party
    from pesten.client.keys import seat_key
    from pesten.client.links import Link
    from pesten.client.remote import connect, new_table
    from pesten.client.seats import login_name, take_seat
    from pesten.engine.match import LONGEST_NAME, check_names
    from pesten.language.errors import harmless
    from pesten.store.folder import data_folder

    # Mistakes on the command line show before anything is made on the server.
    link = Link.parse(typed)
    if name is not None:
        name = name.strip()
        check_names([name])
    player = None if bot is None else load_bot(bot)
    default = type(player).__name__[:LONGEST_NAME] if player else login_name() or words("client.player")

    invitation = str(link)
    if link.code is None:
        link, invitation = await new_table(link, words.lang)
        invitation = harmless(invitation)
        print(words("client.new-table", link=invitation), flush=True)
    async with AsyncExitStack() as stack:
        key = None if watch else stack.enter_context(seat_key(data_folder(), link, name, bot is not None))
        connection = await connect(
            link, key.secret if key else None, words.lang, clock=bot is not None or not plain
        )
        stack.push_async_callback(connection.close)
        if key is not None:
            await take_seat(connection, key, name, default, link.token)
        connection.waiting()
        if player is None:
            await show_table(Party(connection, (connection,), invitation), words, plain)
        else:
            await play_match(connection, player, _reporter(words))


def _reporter(words: Words) -> Callable[["Moment"], None]:
    """Prints each line about a bot's match when it first becomes true."""
    said: list[str] = []

    def report(moment: "Moment") -> None:
        from pesten.language.errors import harmless

        lines = _standing(words, moment)
        for line in lines:
            if line not in said:
                print(harmless(line), flush=True)
        said[:] = lines

    return report


def _standing(words: Words, moment: "Moment") -> list[str]:
    from pesten.protocol.messages import Stage

    table, lines = moment.table, []
    if moment.me is not None:
        lines.append(words("client.seated", name=moment.me.name, code=table.code))
    if moment.you.claim is not None:
        lines.append(
            words("client.asking" if moment.you.barred else "client.claiming", claim=moment.you.claim)
        )
    if not moment.online:
        lines.append(words("client.offline"))
    if table.result is not None and table.result.places:
        winner = words.join(
            table.result.players[seat] for seat in table.result.places[:1] + table.result.partners
        )
        lines.append(words("client.round-won", round=table.round, name=winner))
    if table.stage is Stage.FINISHED:
        winners = words("client.match-won", names=words.join(table.winners), count=len(table.winners))
        lines.append(winners if table.winners else words("client.match-over"))
    return lines
