"""Throwing in and challenging at a table: the quickest person wins, whatever their line."""

import asyncio

import pytest

from pesten.engine.events import Challenged, Played, ThrewIn
from pesten.protocol import commands
from pesten.protocol.messages import Missing, Stage
from pesten.table.schedule.races import ALLOWANCE
from tests.table.rig import agree, do, held, listed, member, play

THROWING = 'packs = 3\n[cards."same card"]\nthrow_in = true'
CHEATING = "[cards.any]\ncheat = true"
TWO_HOLD_IT = ["9H 3S 4S", "3D 4D 5D", "9H 3C 4C", "9H 5C 6C"]
RACE = 2


async def press(person, notation, waited=None):
    """Sends a move, which the table may hold back."""
    task = asyncio.create_task(person.send(commands.Play(notation, person.now.step, waited)))
    await asyncio.sleep(0)
    return task


async def opened(rig, hands, rules=THROWING, first="9H", **how):
    people = await rig.position("6H", hands, rules=rules, **how)
    await rig.wait(10)
    await play(people[0], first)
    return people


def seats(person, kind):
    return [event.seat for event in person.now.view.history if isinstance(event, kind)]


async def test_two_who_throw_at_once_give_one_winner_and_a_kind_word(rig):
    anna, _, cas, dirk = await opened(rig, TWO_HOLD_IT)
    await rig.wait(0.8)
    first, second = await press(cas, "throw:9H", 0.8), await press(dirk, "throw:9H", 0.8)
    await rig.wait(1)
    assert (await first, (await second).text) == (None, "So close: Cas was a touch quicker")
    assert (seats(anna, ThrewIn), held(dirk)) == ([2], 3)


async def test_the_quicker_hand_wins_over_the_quicker_line(rig):
    anna, _, cas, dirk = await opened(rig, TWO_HOLD_IT)
    await rig.wait(0.8)
    good_line = await press(cas, "throw:9H", 0.8)
    await rig.wait(0.1)
    slow_line = await press(dirk, "throw:9H", 0.6)
    await rig.wait(1)
    assert (await slow_line, (await good_line).reason) == (None, "table.too-slow")
    assert seats(anna, ThrewIn) == [3]


async def test_a_false_reaction_time_gains_no_more_than_the_allowance(rig):
    anna, _, cas, dirk = await opened(rig, TWO_HOLD_IT)
    await rig.wait(0.8)
    honest = await press(cas, "throw:9H", 0.8)
    await rig.wait(ALLOWANCE + 0.01)
    liar = await press(dirk, "throw:9H", 0)
    await rig.wait(1)
    assert (await honest, (await liar).reason, seats(anna, ThrewIn)) == (None, "table.too-slow", [2])


async def test_across_two_servers_there_is_one_winner_too(street):
    hands = ["9H 3S 4S", "9H 3C 4C", "9H 5C 6C"]
    anna, bob, cas = await street.position(
        "6H", hands, rules=f"{THROWING}\n[cards.9]\neffects = 'give turn self'"
    )
    bob = await street.spread(bob)
    await street.wait(10)
    await play(anna, "9H")
    await street.wait(0.8)
    near, far = await press(cas, "throw:9H", 0.8), await press(bob, "throw:9H", 0.7)
    await street.wait(0.35)
    assert await far is None
    await street.wait(1)
    assert (await near).text == "So close: Bob was a touch quicker"
    assert seats(anna, ThrewIn) == seats(bob, ThrewIn) == [1]


async def test_a_quick_next_card_cannot_bury_a_cheat(rig):
    anna, bob, cas = await opened(rig, ["9S 3S 4S", "5S 4D 5D", "3C 4C 5C"], CHEATING, "cheat:9S")
    hasty = await press(bob, "5S")
    await rig.wait(RACE - 0.2)
    call = await press(cas, "challenge", RACE - 0.2)
    await rig.wait(1)
    assert (await call, (await hasty).reason) == (None, "table.interrupted.challenge")
    assert (held(anna), held(bob)) == (5, 3)


@pytest.mark.parametrize("annas", ["9H 9H 4S", "9H 3S 4S"])
async def test_the_pause_is_the_same_whoever_could_throw_in(rig, annas):
    (anna,) = await opened(rig, [annas, "3H 4H 5H"], bots=1, pace=0)
    await rig.wait(RACE + ALLOWANCE - 0.01)
    assert seats(anna, Played) == [0]
    await rig.wait(0.02)
    assert seats(anna, Played) == [0, 1]


async def test_a_bot_throws_in_but_no_sooner_than_a_person_could(rig):
    anna, _ = await opened(rig, ["9H 3S 4S", "3D 4D 5D", "9H 3C 4C"], bots=1, bot="normal")
    await rig.wait(1.5)
    assert seats(anna, ThrewIn) == []
    await rig.wait(1)
    assert seats(anna, ThrewIn) == [2]


async def test_a_cheat_looks_like_any_card_until_it_is_challenged(rig):
    _, bob = await opened(rig, ["9S 3S 4S", "5S 4D 5D"], CHEATING, "cheat:9S")
    assert (bob.now.story[-1], bob.now.hand.interruptions) == ("Anna plays ♠9.", ["challenge"])
    assert seats(bob, Challenged) == []


async def test_a_last_card_that_nobody_challenges_wins_by_itself_also_after_a_restart(rig):
    rules = f'knock = "off"\n{CHEATING}'
    await opened(rig, ["9S", "5S"], rules, "cheat:9S")
    await rig.restart()
    bob = await rig.arrive("Bob")
    assert bob.now.table.stage is Stage.PLAYING
    await rig.wait(10)
    assert bob.now.table.result.places == [0]


async def test_partners_both_get_the_round(rig):
    anna, _, cas, _ = await opened(rig, ["9H", "3D", "4D", "5D"], 'knock = "off"\nteams = "pairs"')
    assert cas.now.story[-1] == "You win the round, together with Anna!"
    assert anna.now.table.teams == [[1, 3], [2, 4]]
    assert listed(anna) == [("Anna", 1, 1), ("Cas", 1, 1), ("Bob", 3, 0), ("Dirk", 3, 0)]


async def test_three_players_are_told_what_teams_need(rig):
    anna, *_ = await rig.start("Anna", "Bob", "Cas", rules="standaard+teams")
    assert anna.now.waiting.missing is Missing.TEAMS
    await do(anna, commands.AddBot("normal"))
    await agree(anna)
    assert anna.now.table.stage is Stage.PLAYING


async def test_a_head_start_is_proposed_and_follows_the_player(rig):
    await rig.lay()
    anna, noor = await rig.seat("Anna", "Noor")
    await do(anna, commands.HeadStart(noor.now.me.id, 3))
    assert "Noor" in " ".join(change.text for change in noor.now.proposed.changes)
    assert not member(anna, "Noor").head_start
    await do(anna, commands.Order((noor.now.me.id, anna.now.me.id)))
    await agree(noor, anna)
    assert (held(anna), held(noor), member(anna, "Noor").head_start) == (8, 5, 3)
    await rig.restart()
    assert held(await rig.arrive("Noor")) == 5
