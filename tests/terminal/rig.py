"""Sits a test down at a real table, behind the Textual screen."""

import asyncio
from contextlib import asynccontextmanager

import pesten
from pesten.client.connection import Party
from pesten.client.local import connect, new_table, sit_down
from pesten.language.catalogue import Words
from pesten.protocol import commands
from pesten.protocol.messages import Settings
from pesten.store.sqlite import SqliteStore
from pesten.table.table import Table
from pesten.terminal.app import TableApp


def all_wild(effects="", options=""):
    """Rules in which every card fits and does the same, so that any deal serves."""
    return pesten.parse_rules(f"{options}\n[cards.any]\nwild = true\neffects = [{effects}]")


class Screen:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def now(self):
        return self.app.keyboard.now

    @property
    def view(self):
        return self.now.view

    @property
    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.rows)

    def part(self, name):
        region = self.app.query_one(f"#{name}").region
        return "\n".join(self.rows[region.y : region.bottom])

    async def settle(self):
        """Waits until the table has answered all that was sent, and the screen shows it."""
        await self.pilot.pause()
        async with asyncio.timeout(60):
            while sum(not worker.is_finished for worker in self.app.workers) > 1:
                await self.pilot.pause(0.005)
        await self.pilot.pause()

    async def until(self, holds):
        async with asyncio.timeout(60):
            while not holds():
                await self.pilot.pause(0.01)
        await self.settle()

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def type(self, line):
        await self.press("slash")
        self.app.query_one("Input").value = line
        await self.press("enter")

    async def click(self, text):
        y = max(y for y, row in enumerate(self.rows) if text in row)
        await self.pilot.click(offset=(self.rows[y].index(text), y))
        await self.settle()

    def spot(self, at):
        """The top left cell of the hand that shows this card."""
        targets = self.app.query_one("#hand").canvas.targets
        return min((cell for cell in targets if targets[cell] == at), key=lambda cell: cell[::-1])

    async def click_card(self, at, times=1):
        await self.pilot.click("#hand", offset=self.spot(at), times=times)
        await self.settle()


@asynccontextmanager
async def screen_for(party, lang="en", size=(80, 24)):
    async with TableApp(party, Words(lang)).run_test(size=size) as pilot:
        sitting = Screen(pilot)
        await sitting.settle()
        yield sitting


@asynccontextmanager
async def local(folder, rules="standaard", humans=("Anna",), bots=("normal",), **options):
    rules = pesten.load_rules(rules) if isinstance(rules, str) else rules
    lang, size, pace = options.pop("lang", "en"), options.pop("size", (80, 24)), options.pop("pace", 0)
    store = SqliteStore(folder / "tables.db")
    try:
        table = await new_table(store, rules, humans, bots, **{"seed": 1} | options)
        async with sit_down(table, lang, pace=pace) as party, screen_for(party, lang, size) as sitting:
            yield sitting
    finally:
        await store.close()


class Room:
    """A table as it is online, where each person has a connection of their own."""

    def __init__(self, table):
        self.table = table

    async def enter(self, name=None, clock=True):
        connection = await connect(self.table, f"the-secret-of-{name}-at-this-table", "en", clock)
        if name is not None:
            assert await connection.send(commands.Join(name)) is None
        return connection

    def party(self, connection):
        return Party(connection, (connection,), "http://localhost:8000/t/KAAS42")

    async def agree(self, *connections):
        for connection in connections:
            assert await connection.send(commands.Agree(connection.now.table.rules_number)) is None


@asynccontextmanager
async def online(folder, rules="standaard", **settings):
    rules = pesten.load_rules(rules) if isinstance(rules, str) else rules
    store = SqliteStore(folder / "tables.db")
    table = await Table.create(
        store, "KAAS42", rules, Settings(**{"pace": 0, "grace": 60, **settings}), seed=1
    )
    try:
        yield Room(table)
    finally:
        await table.close()
        await store.close()


@asynccontextmanager
async def facing_opa(folder, rules="standaard", **settings):
    """Anna is at the screen and on turn. Opa has dealt, and only moves when the test moves for him."""
    async with online(folder, rules, **settings) as room:
        anna, opa = await room.enter("Anna"), await room.enter("Opa")
        assert await anna.send(commands.Configure(oldest=opa.now.you.member)) is None
        await room.agree(anna, opa)
        async with screen_for(room.party(anna)) as sitting:
            yield sitting, opa


async def move(connection, knocks=False):
    """Makes the first legal move."""
    first = connection.now.view.legal_moves[0]
    assert await connection.play(first.with_knock() if knocks else first, connection.now) is None
