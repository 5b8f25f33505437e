"""A bad line costs nothing and gains nothing, and one decision has one time limit."""

import pytest

from pesten.protocol import commands
from tests.table.rig import do, held, member, move, play, refusal

HANDS = ["9H 3S", "4H 5D"]


async def on_last_card(rig, shown=True, **how):
    anna, bob = await rig.position("6H", HANDS, "3C 5C 9C QC 4C", **how)
    anna = await rig.phone("Anna", instead_of=anna)
    await play(anna, "9H")
    if shown:
        anna.shown(anna.now)
    return anna, bob


def knock(waited=None):
    return commands.Play("knock", waited=waited)


async def test_on_a_line_that_works_a_knock_is_forgotten_on_time(rig):
    anna, _ = await on_last_card(rig)
    await rig.wait(5.1)
    assert held(anna) == 5


@pytest.mark.parametrize("reconnects", [False, True])
@pytest.mark.parametrize(("waited", "cards"), [(1, 1), (None, 1), (8, 5)])
async def test_a_knock_that_was_stuck_on_the_line_counts_if_it_was_pressed_in_time(
    rig, reconnects, waited, cards
):
    anna, _ = await on_last_card(rig)
    anna.alive = False
    await rig.wait(12)
    anna = await rig.phone("Anna") if reconnects else anna
    await do(anna, knock(waited))
    await rig.wait(60)
    assert held(anna) == cards


@pytest.mark.parametrize("reconnects", [False, True])
async def test_a_dead_line_gives_a_forgetful_player_no_new_time(rig, reconnects):
    anna, bob = await on_last_card(rig)
    anna.alive = False
    await rig.wait(12)
    assert (held(anna), member(bob, "Anna").present) == (1, False)
    anna = await rig.phone("Anna") if reconnects else anna
    anna.alive = True
    anna.answer()
    anna.shown(anna.now)
    await rig.wait(0.1)
    assert held(anna) == 5


async def test_someone_who_never_saw_the_single_card_gets_the_whole_grace_time(rig):
    anna, _ = await on_last_card(rig, shown=False)
    anna.alive = False
    await rig.wait(25)
    anna.alive = True
    anna.answer()
    anna.shown(anna.now)
    await rig.wait(4.9)
    assert held(anna) == 1
    await rig.wait(0.2)
    assert held(anna) == 5


async def test_nobody_is_caught_over_a_dead_line(rig):
    anna, bob = await on_last_card(rig, rules='knock = "catch"')
    anna.alive = False
    await rig.wait(12)
    assert await refusal(bob, commands.Catch()) == "table.too-early"


async def test_the_slower_of_two_catchers_hears_who_was_quicker(rig):
    anna, bob, cas = await rig.position("6H", [*HANDS, "5S 6S"], rules='knock = "catch"')
    assert (await bob.send(commands.Catch())).text == "There is nobody to catch"
    await play(anna, "9H")
    await rig.wait(16)
    await do(bob, commands.Catch())
    for late in (commands.Catch(), move(cas, "catch:0")):
        refused = await cas.send(late)
        assert (refused.reason, refused.text) == (
            "move.nothing-to-catch",
            "Bob was quicker, and has caught Anna already",
        )


async def test_a_false_knock_costs_cards_once_until_the_next_move(rig):
    anna, bob = await rig.position("6H", ["9H 3S 4S", "4H 5D 6D"], rules="false_knock_penalty = 2")
    await play(bob, *["knock"] * 20)
    assert held(bob) == 5
    await play(anna, "9H")
    await play(bob, "knock", "knock")
    assert held(bob) == 7


async def test_every_update_says_how_much_is_left_of_one_limit(rig):
    anna, bob = await rig.position("6H", HANDS, turn_seconds=20)
    await rig.wait(8)
    await anna.close()
    anna = await rig.arrive("Anna")
    assert anna.now.waiting.seconds == bob.now.waiting.seconds == 12
    await do(anna, commands.StandIn(1))
    await do(anna, commands.Return())
    assert anna.now.waiting.seconds == 12
    await rig.wait(12.1)
    assert anna.now.me.stand_in


async def test_a_reload_alone_among_bots_gives_no_new_time_but_a_night_away_does(rig):
    [anna] = await rig.position("6H", HANDS, bots=1, turn_seconds=20)
    await rig.wait(8)
    for away, left in ((2, 12), (8 * 3600, 20)):
        await anna.close()
        await rig.wait(away)
        anna = await rig.arrive("Anna")
        assert anna.now.waiting.seconds == left
