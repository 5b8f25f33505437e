"""A client that follows the changes has the same picture as one that gets whole updates."""

import asyncio
import random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pesten
from pesten.client.local import LocalConnection
from pesten.protocol import VERSION, commands
from pesten.protocol.messages import AnyMessage, Changes, Stage
from tests.engine.test_any_rules import seeded
from tests.strategies import PRESETS, rule_sets
from tests.table.rig import Rig, move, ready
from tests.table.test_evenings import MemoryStore


class Listener(LocalConnection):
    """Hears by way of JSON, as over a socket."""

    changes = 0

    @classmethod
    async def beside(cls, table, name, changes):
        listener = cls(table)
        hello = commands.Hello(VERSION, name and f"{name}-has-a-long-enough-secret", "en", changes=changes)
        listener.guest = await table.attach(hello, listener.deliver)
        return listener

    def deliver(self, message):
        self.changes += isinstance(message, Changes)
        super().deliver(msgspec.json.decode(msgspec.json.encode(message), type=AnyMessage))

    def picture(self):
        now = self.now
        return (
            now.seq,
            now.table,
            now.you,
            now.view,
            now.step,
            now.hand,
            now.asked,
            " ".join(now.story),
            now.catchable,
        )


async def follow(rules, seed, steps):
    chance, rig = random.Random(seed), Rig(MemoryStore())
    names = ["Anna", "Bob", "Cas", "Dirk", "Els", "Fem", "Gijs", "Han", "Ida", "Jet"][
        : rules.player_counts()[0]
    ]
    people = await rig.start(*names, rules=rules, race=0, grace=3)
    followers = {name: await Listener.beside(rig.table, name, True) for name in [*names, None]}
    others = [await Listener.beside(rig.table, name, False) for name in followers]
    for _ in range(steps):
        person, luck = chance.choice(people), chance.random()
        if person.now.table.stage is Stage.BETWEEN:
            await ready(*people)
        elif luck < 0.05:
            await rig.wait(15)
        elif luck < 0.1:
            await person.send(commands.React("oops") if luck < 0.07 else move(person, "knock"))
        else:
            choices = [
                (one, made)
                for one in people
                for made in one.now.view.legal_moves + one.now.view.interruptions + one.now.view.cheats
            ]
            if choices:
                await (picked := chance.choice(choices))[0].send(move(*picked))
        assert [(one.picture(), one.now.waiting) for one in followers.values()] == [
            (one.picture(), one.now.waiting) for one in others
        ]
        name = chance.choice(list(followers))
        newcomer = await Listener.beside(rig.table, name, False)
        if newcomer.now.story[:1] == followers[name].now.story[:1]:  # or its history was cut short
            assert newcomer.picture() == followers[name].picture()
        await newcomer.close()
    await rig.close()
    return followers[None].changes


@pytest.mark.parametrize("preset", PRESETS)
async def test_on_every_preset(preset):
    assert await follow(pesten.load_rules(preset), preset, 60) > 25


@seeded(15)
@given(rules=rule_sets(), seed=st.integers(0, 1_000_000))
def test_on_any_rules(rules, seed):
    asyncio.run(follow(rules, seed, 20))
