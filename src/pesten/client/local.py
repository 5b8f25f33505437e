"""A table in this same process: a game on one's own computer."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

from pesten.bots import BUILT_IN, Bot, BotError, load_bot
from pesten.client.connection import Connection, Moment, Party
from pesten.engine.match import check_names
from pesten.engine.turn.dealing import check_players
from pesten.errors import SetupError
from pesten.protocol import VERSION, commands
from pesten.protocol.messages import Answer, AnyMessage, Changes, Settings, Stage, Update
from pesten.rules.ruleset import Rules
from pesten.store import Store
from pesten.table.bots.runner import BotRunner
from pesten.table.table import Table
from pesten.table.updates.presence import Guest

_RECENT = 50  # how far back to look for an unfinished match


class LocalConnection(Connection):
    guest: Guest

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table = table
        self._answers: dict[str | None, Answer] = {}

    def deliver(self, message: AnyMessage) -> None:
        if isinstance(message, Update | Changes):
            self._take(message)
        else:
            self._answers[message.id] = message

    def shown(self, moment: Moment) -> None:
        self.table.shown(self.guest, moment.seq)

    async def close(self) -> None:
        self.table.detach(self.guest)

    async def _exchange(self, command: commands.AnyCommand) -> Answer:
        # Shielded, so that a screen which closes cannot come between storing and telling.
        await asyncio.shield(self.table.handle(self.guest, command))
        return self._answers.pop(command.id)


async def connect(table: Table, secret: str | None, lang: str, clock: bool = True) -> LocalConnection:
    connection = LocalConnection(table)
    connection.guest = await table.attach(
        commands.Hello(VERSION, secret, lang, clock, changes=True), connection.deliver
    )
    return connection


async def new_table(
    store: Store,
    rules: Rules,
    humans: Sequence[str],
    bots: Sequence[str],
    rounds: int | None = None,
    seed: int | None = None,
    oldest: str | None = None,
) -> Table:
    """Seats the people and then the bots, and deals."""
    if not humans:
        raise SetupError("table.nobody")
    check_names(humans)
    check_players(rules, len(humans) + len(bots))
    names = [name.casefold() for name in humans]
    if oldest is not None and oldest.casefold() not in names:
        raise SetupError("table.oldest", text=oldest)
    runner = BotRunner({name: load_bot(name) for name in bots if name not in BUILT_IN})

    settings = Settings(rounds, start_at=len(humans) + len(bots), hints=True)
    table = await Table.create(store, secrets.token_hex(4), rules, settings, seed, runner=runner)
    people = [await connect(table, _secret(number), "en") for number in range(1, len(humans) + 1)]
    for person, name in zip(people, humans, strict=True):
        await _insist(person, commands.Join(name))
    for bot in bots:
        await _insist(people[0], commands.AddBot(bot))
    if oldest is not None:
        await _insist(
            people[0], commands.Configure(oldest=people[names.index(oldest.casefold())].now.you.member)
        )
    for person in people:
        await _insist(person, commands.Agree(person.now.table.rules_number))
    for person in people:
        await person.close()
    return table


async def unfinished_table(store: Store) -> Table | None:
    """The match that was left most recently."""
    for code in await store.codes(_RECENT):
        guests: dict[str, Bot] = {}
        table = await Table.load(store, code, runner=BotRunner(guests))
        if table is None or (info := table.summary().table).stage in (Stage.LOBBY, Stage.FINISHED):
            continue
        for member in info.members:
            if member.bot is not None and member.bot not in BUILT_IN:
                with suppress(BotError):  # its file is gone: the table then lets a simpler bot play
                    guests[member.bot] = load_bot(member.bot)
        return table
    return None


@asynccontextmanager
async def sit_down(
    table: Table, lang: str, plain: bool = False, pace: float | None = None, scripted: bool = False
) -> AsyncIterator[Party]:
    """Connects everyone who plays at this keyboard, and closes the table afterwards."""
    info = table.summary().table
    people = [member for member in info.members if member.bot is None]
    shared = len(people) > 1
    try:
        narrator = await connect(table, None, lang, clock=not plain) if shared else None
        players = [await connect(table, _secret(member.id), lang, clock=not plain) for member in people]
        host = next(player for player in players if player.now.you.member == info.host)
        usual = Settings()
        race = 0 if scripted or pace == 0 else usual.race  # a script has no way to interrupt
        pace = 0 if plain else usual.pace if pace is None else pace
        await _insist(host, commands.Configure(grace=None if shared else usual.grace, pace=pace, race=race))
        party = Party(narrator or players[0], tuple(players))
        for connection in {party.narrator, *players}:
            connection.waiting()
        yield party
    finally:
        await table.close()


def _secret(member: int) -> str:
    """No secret at all: these tables have a database of their own, which no server opens."""
    return f"at-this-keyboard-member-{member}"


async def _insist(connection: Connection, command: commands.AnyCommand) -> None:
    refused = await connection.send(command)
    if refused is not None:
        raise SetupError("table.could-not-start", cause=refused.text)
