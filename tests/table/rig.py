"""A real table on a real database, with a clock that the test turns and a pack that it stacks."""

import asyncio
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime
from unittest import mock

import pesten
from pesten.cards import parse_cards
from pesten.client.local import LocalConnection, connect
from pesten.engine.chance import Recorded
from pesten.protocol import VERSION, commands
from pesten.protocol.messages import Settings, Stage
from pesten.table.state import shuffling
from pesten.table.table import Table
from tests.tabletop import house

CHRISTMAS = datetime(2026, 12, 25, 19, tzinfo=UTC)


@dataclass
class Alarm:
    at: float
    ring: object
    cancelled: bool = False

    def cancel(self):
        self.cancelled = True


class HandClock:
    def __init__(self):
        self.time = 0.0
        self.alarms = []

    def now(self):
        return self.time

    def date(self):
        return CHRISTMAS.timestamp() + self.time

    def call_later(self, delay, callback):
        self.alarms.append(Alarm(self.time + delay, callback))
        return self.alarms[-1]

    def ring_next(self, until):
        self.alarms = [alarm for alarm in self.alarms if not alarm.cancelled]
        alarm = min(self.alarms, key=lambda alarm: alarm.at, default=None)
        if alarm is None or alarm.at > until:
            return False
        self.alarms.remove(alarm)
        self.time = max(self.time, alarm.at)
        alarm.ring()
        return True


class Phone(LocalConnection):
    """On a line that can die without anyone noticing. It answers the table's probes while that works."""

    alive = True
    asked = False

    def probe(self):
        self.asked = True
        asyncio.get_running_loop().call_soon(self.answer)

    def answer(self):
        if self.alive and self.asked:
            self.asked = False
            self.table.answered(self.guest)


class Rig:
    def __init__(self, store):
        self.store = store
        self.clock = HandClock()
        self.table = None

    async def lay(self, rules="standaard", runner=None, **settings):
        rules = pesten.load_rules(rules) if isinstance(rules, str) else rules
        self.table = await Table.create(
            self.store, "KEUKEN", rules, Settings(**settings), 1, self.clock, runner
        )

    async def arrive(self, name, clock=True, lang="en"):
        return await connect(self.table, f"{name}-has-a-long-enough-secret", lang, clock)

    async def phone(self, name, instead_of=None):
        phone = Phone(self.table)
        hello = commands.Hello(VERSION, f"{name}-has-a-long-enough-secret", "en")
        phone.guest = await self.table.attach(hello, phone.deliver, phone.probe)
        if instead_of is not None:
            await instead_of.close()
        return phone

    async def seat(self, *names, clock=True):
        people = [await self.arrive(name, clock) for name in names]
        for person, name in zip(people, names, strict=True):
            await do(person, commands.Join(name))
        return people

    async def start(self, *names, bots=(), rules="standaard", runner=None, **settings):
        await self.lay(rules, runner, **settings)
        people = await self.seat(*names)
        for bot in bots:
            await do(people[0], commands.AddBot(bot))
        await agree(*people)
        return people

    async def position(
        self, top, hands, stock="", rules="", bots=0, clock=True, bot="longest-suit", **settings
    ):
        """Anna is on turn. Hands have one size, and the rest of the pack lies under `stock`."""
        hands = [parse_cards(hand) for hand in hands]
        rules = house(f"hand_size = {len(hands[0])}\n{rules}")
        await self.lay(rules, **settings)
        people = await self.seat(*["Anna", "Bob", "Cas", "Dirk"][: len(hands) - bots], clock=clock)
        for _ in range(bots):
            await do(people[0], commands.AddBot(bot))
        await do(people[0], commands.Configure(oldest=len(hands)))
        pack = [card for cards in zip(*hands, strict=True) for card in cards] + parse_cards(f"{top} {stock}")
        pack += (Counter(rules.cards(len(hands))) - Counter(pack)).elements()
        with mock.patch.object(shuffling, "shuffler_at", return_value=Recorded([pack])):
            await agree(*people)
        return people

    async def wait(self, seconds):
        until = self.clock.time + seconds
        await self.table.settled()
        while self.clock.ring_next(until):
            await asyncio.sleep(0)
            await self.table.settled()
        self.clock.time = until

    async def restart(self, down_for=0):
        await self.table.close()
        self.clock.time += down_for
        self.table = await Table.load(self.store, "KEUKEN", self.clock)

    async def finish_round(self, *people):
        bot = pesten.load_bot("longest-suit")
        while people[0].now.table.stage is Stage.PLAYING:
            person = next((person for person in people if person.now.view.legal_moves), None)
            if person is None:
                await self.wait(2)
            else:
                await play(person, bot.choose(person.now.view).with_knock())

    async def close(self):
        if self.table is not None:
            await self.table.close()


async def do(person, command):
    assert await person.send(command) is None


async def refusal(person, command):
    return (await person.send(command)).reason


async def agree(*people):
    for person in people:
        await do(person, commands.Agree(person.now.table.rules_number))


async def ready(*people):
    for person in people:
        await do(person, commands.Ready(person.now.table.round))


def move(person, notation, command_id=""):
    return commands.Play(str(notation), person.now.step, id=command_id)


async def play(person, *moves):
    for notation in moves:
        await do(person, move(person, notation))


def member(person, name):
    return next(member for member in person.now.table.members if member.name == name)


def awaited(person):
    return [(person.now.member(one.member).name, one.why.value) for one in person.now.waiting.awaited]


def heard(person):
    """The announcements since this was last asked."""
    return [line for moment in person.waiting() for line in moment.announced]


def listed(person):
    return [(line.name, line.place, line.score) for line in person.now.table.standings.lines]


def held(person):
    return len(person.now.view.hand)
