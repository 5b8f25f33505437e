"""Check, store, then tell."""

import asyncio
import random

import pytest

import pesten
from pesten.client.local import connect
from pesten.protocol import commands
from pesten.protocol.messages import Stage
from pesten.rulefile import PRESETS
from pesten.store import StoreError
from pesten.table.table import Table
from tests.table.rig import do, held, move, play, ready, refusal

SEVENS = ["7H 7S 7D 9C", "4H 5D QC KS"]


async def test_nobody_hears_of_a_move_before_it_is_stored(rig, monkeypatch):
    anna, bob = await rig.position("6H", SEVENS)
    storing, go_on, append = asyncio.Event(), asyncio.Event(), rig.store.append

    async def slow_append(*entry):
        storing.set()
        await go_on.wait()
        await append(*entry)

    monkeypatch.setattr(rig.store, "append", slow_append)
    playing = asyncio.create_task(play(anna, "7H"))
    await storing.wait()
    onlooker = await rig.arrive("Onlooker")
    assert [str(person.now.view.top) for person in (anna, bob, onlooker)] == ["6H"] * 3
    assert rig.table.summary().moves == 0
    go_on.set()
    await playing
    assert [str(person.now.view.top) for person in (anna, bob, onlooker)] == ["7H"] * 3


async def test_while_the_store_fails_moves_are_refused_and_no_knock_runs_out(rig, monkeypatch):
    anna, _ = await rig.position("6H", ["9H 3S", "4H 5D"])
    await play(anna, "9H")
    anna.shown(anna.now)

    async def full(*entry):
        raise StoreError("store.failed", database="tables.sqlite3", cause="disk full")

    with monkeypatch.context() as patch:
        patch.setattr(rig.store, "append", full)
        assert await refusal(anna, move(anna, "knock", "k")) == "table.not-stored"
        await rig.wait(16)
    await rig.wait(4)
    await do(anna, move(anna, "knock", "k"))
    assert (held(anna), anna.now.view.knocked) == (1, (0,))


async def test_a_double_tap_on_a_seven_makes_one_move(rig):
    anna, _ = await rig.position("6H", SEVENS)
    first, second = await asyncio.gather(anna.send(move(anna, "7H")), anna.send(move(anna, "7S")))
    assert (first, second.reason, held(anna)) == (None, "table.stale", 3)


async def test_a_command_sent_twice_has_one_effect_also_after_a_new_deal_and_a_restart(rig):
    anna, bob = await rig.position("6H", ["9H", "4S"])
    answers = []
    for command in (commands.AddBot(id="bot"), move(anna, "9H", "last-card")):
        await rig.table.handle(anna.guest, command)
        answers.append((command, anna._answers.pop(command.id)))
    await ready(anna, bob)
    await rig.restart()
    anna = await rig.arrive("Anna")
    assert [(command, await anna._exchange(command)) for command, _ in answers] == answers
    assert len(anna.now.table.members) == 3


async def test_two_people_may_use_the_same_command_id(rig):
    anna, bob = await rig.position("6H", ["9H 3S KD", "4H 5D QC"])
    await do(anna, move(anna, "9H", "1"))
    await do(bob, move(bob, "4H", "1"))
    assert bob.now.view.counts == (2, 2)


async def test_a_second_writer_catches_up_instead_of_overwriting(rig):
    anna, _ = await rig.position("6H", SEVENS)
    other = await Table.load(rig.store, "KEUKEN", rig.clock)
    elsewhere = await connect(other, "Anna-has-a-long-enough-secret", "en")
    await play(anna, "7H")
    assert await refusal(elsewhere, move(elsewhere, "7H")) == "table.stale"
    assert elsewhere.now.view == anna.now.view
    await play(elsewhere, "7S")
    await other.close()


async def test_loading_reads_only_the_current_round(rig):
    anna, bob = await rig.start("Anna", "Bob")
    await rig.finish_round(anna, bob)
    await ready(anna, bob)
    moves = rig.table.summary().moves
    assert len(await rig.store.read("KEUKEN")) == 1
    await rig.restart()
    assert rig.table.summary().moves == moves > 0


async def test_a_round_that_no_longer_replays_is_redealt_and_the_score_stands(rig):
    anna, bob = await rig.position("6H", ["9H", "4S"])
    await play(anna, "9H")
    await ready(anna, bob)
    await rig.store.append("KEUKEN", anna.now.seq, b'{"moves": [[0, "JOKER"]]}')
    await rig.restart()
    anna = await rig.arrive("Anna")
    await rig.wait(0)
    table = anna.now.table
    assert (table.redealt, table.round, table.winners, held(anna)) == (True, 2, ["Anna"], 1)
    assert len(pesten.read_record(await rig.table.record()).played) == 1


@pytest.mark.parametrize("preset", PRESETS)
async def test_whoever_connects_after_a_restart_sees_what_those_who_stayed_see(rig, preset):
    people = await rig.start("Anna", "Bob", "Cas", rules=preset, race=0)
    chance = random.Random(preset)
    while people[0].now.table.stage is Stage.PLAYING and people[0].now.view.moves_made < 120:
        for _ in range(15):
            for person in people:
                if person.now.view.legal_moves:
                    await play(person, chance.choice(person.now.view.legal_moves))
                    break
        before = [(person.now.view, person.now.story, person.now.step) for person in people]
        for person in people:
            assert person.now.view == rig.table._state.game.view(person.now.you.seat)
        await rig.restart()
        people = [await rig.arrive(name) for name in ("Anna", "Bob", "Cas")]
        assert [(person.now.view, person.now.story, person.now.step) for person in people] == before
