"""The parts of rule 13 that need a clock."""

from pesten.protocol import commands
from tests.table.rig import do, held, move, play, refusal

HANDS = ["9H 3S", "4H 5D"]
CATCHING = 'knock = "catch"'


async def on_last_card(rig, **how):
    people = await rig.position("6H", HANDS, "3C 5C 9C QC 4C", **how)
    await play(people[0], "9H")
    return people


async def test_the_knock_is_forgotten_five_seconds_after_the_screen_showed_the_card(rig):
    anna, _ = await on_last_card(rig)
    await rig.wait(3)
    anna.shown(anna.now)
    await rig.wait(4.9)
    assert held(anna) == 1
    await rig.wait(0.2)
    assert held(anna) == 5


async def test_the_table_can_set_another_grace_time(rig):
    anna, _ = await on_last_card(rig, grace=20)
    anna.shown(anna.now)
    await rig.wait(19)
    assert held(anna) == 1
    await rig.wait(2)
    assert held(anna) == 5


async def test_the_grace_time_starts_ten_seconds_after_the_move_at_the_latest(rig):
    anna, _ = await on_last_card(rig)
    anna.shown(anna.waiting()[-2])  # an older screen does not count
    await rig.wait(14.9)
    assert held(anna) == 1
    await rig.wait(0.2)
    assert held(anna) == 5


async def test_play_goes_on_and_a_knock_out_of_turn_makes_no_move_stale(rig):
    anna, bob = await on_last_card(rig)
    chosen_before_the_knock = move(bob, "4H!")
    await play(anna, "knock")
    await do(bob, chosen_before_the_knock)
    await rig.wait(60)
    assert anna.now.view.counts == (1, 1)


async def test_the_grace_time_waits_while_the_player_is_disconnected(rig):
    anna, bob = await on_last_card(rig)
    anna.shown(anna.now)
    await rig.wait(2)
    await anna.close()
    await rig.wait(120)
    anna = await rig.arrive("Anna")
    anna.shown(anna.now)
    await rig.wait(2.9)
    assert held(anna) == 1
    await rig.wait(0.2)
    assert bob.now.view.counts[0] == 5


async def test_nobody_is_punished_for_the_minute_that_the_server_was_down(rig):
    anna, _ = await on_last_card(rig, turn_seconds=10)
    anna.shown(anna.now)
    await rig.wait(4)
    await rig.restart(down_for=60)
    anna, bob = await rig.arrive("Anna"), await rig.arrive("Bob")
    anna.shown(anna.now)
    await rig.wait(4.9)
    assert held(anna) == 1
    assert not bob.now.me.stand_in


async def test_nobody_is_punished_for_time_in_which_the_process_stood_still(rig):
    anna, _ = await on_last_card(rig)
    anna.shown(anna.now)
    rig.clock.time += 60
    await rig.wait(1)
    await play(anna, "knock")
    assert anna.now.view.knocked == (0,)


async def test_without_a_clock_the_knock_may_come_with_the_next_move(rig):
    anna, bob = await rig.position("6H", ["9H 3H", "4H 5D"], clock=False)
    await play(anna, "9H")
    await play(bob, "4H!")
    await rig.wait(600)
    await play(anna, "3H!")
    assert anna.now.view.winner == 0


async def test_without_a_clock_a_next_move_without_the_knock_costs_four(rig):
    anna, bob = await rig.position("6H", HANDS, "3C 5C 9C QC 10C", grace=None)
    await play(anna, "9H")
    await play(bob, "4H!")
    await play(anna, "draw")
    assert held(anna) == 6


async def test_a_draw_is_off_if_one_of_the_penalty_cards_fits(rig):
    anna, bob = await rig.position("6H", HANDS, "3C 5C 9C QH", grace=None)
    await play(anna, "9H")
    await play(bob, "4H!")
    assert await refusal(anna, move(anna, "draw")) == "move.can-play"
    assert held(anna) == 5


async def test_a_move_that_is_refused_anyway_does_not_count_as_forgetting(rig):
    anna, bob = await on_last_card(rig, grace=None)
    await play(bob, "4H!")
    assert await refusal(anna, move(anna, "3S")) == "move.does-not-fit"
    assert held(anna) == 1


async def test_a_player_cannot_say_forget(rig):
    anna, _ = await on_last_card(rig)
    assert await refusal(anna, move(anna, "forget")) == "table.forget"


async def test_hammering_the_catch_button_cannot_beat_the_grace_time(rig):
    anna, bob = await on_last_card(rig, rules=CATCHING)
    anna.shown(anna.now)
    for _ in range(4):
        assert await refusal(bob, move(bob, "catch:0")) == "table.too-early"
        await rig.wait(1.2)
    await rig.wait(60)
    assert (held(anna), bob.now.catchable) == (1, (0,))
    await play(bob, "catch:0")
    assert await refusal(bob, move(bob, "catch:0")) == "move.nothing-to-catch"
    assert (held(anna), held(bob)) == (5, 2)


async def test_a_bot_catches_once_the_grace_time_is_over(rig):
    [anna] = await on_last_card(rig, rules=CATCHING, bots=1)
    anna.shown(anna.now)
    await rig.wait(5)
    assert held(anna) == 1
    await rig.wait(2)
    assert held(anna) == 5


async def test_at_a_shared_keyboard_catching_opens_after_someone_else_has_moved(rig):
    anna, bob = await on_last_card(rig, rules=CATCHING, grace=None)
    assert await refusal(bob, move(bob, "catch:0")) == "table.too-early"
    await play(bob, "4H!", "catch:0")
    assert held(anna) == 5


async def test_the_table_knocks_for_its_bots(rig):
    [anna] = await rig.position("6H", HANDS, bots=1)
    await play(anna, "9H!")
    await rig.wait(60)
    assert anna.now.view.knocked == (0, 1)


async def test_a_stand_in_knocks_for_the_seat_that_it_takes(rig):
    anna, bob = await on_last_card(rig)
    await anna.close()
    await do(bob, commands.StandIn(1))
    await rig.wait(0)
    assert bob.now.view.knocked == (0,)
