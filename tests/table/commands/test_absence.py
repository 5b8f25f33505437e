import threading

import pytest

from pesten.engine.turn.progress import Phase
from pesten.protocol import commands
from pesten.protocol.messages import Stage
from pesten.table.bots.runner import BotRunner
from tests.table.rig import do, held, member, move, play, refusal

HANDS = ["9H 3S KD", "4H 5D QC"]


async def test_on_a_reload_the_old_connection_may_close_after_the_new_one_opened(rig):
    old, bob = await rig.start("Anna", "Bob")
    bob.waiting()
    new = await rig.arrive("Anna")
    await old.close()
    assert new.now.view == old.now.view
    assert member(bob, "Anna").present
    assert bob.waiting() == []


async def test_a_sleeping_phone_gets_its_hand_and_the_moves_that_it_missed(rig):
    anna, bob = await rig.position("6H", HANDS)
    await play(anna, "9H")
    await anna.close()
    await play(bob, "4H")
    await rig.wait(120)
    awake = await rig.arrive("Anna")
    assert awake.now.view.hand == anna.now.view.hand
    assert awake.now.story[-2:] == ("You play ♥9.", "Bob plays ♥4.")


async def test_leaving_and_joining_again_gives_no_fresh_hand(rig):
    anna, _ = await rig.start("Anna", "Bob")
    hand = anna.now.view.hand
    await do(anna, commands.Leave())
    await anna.close()
    [back] = await rig.seat("Anna")
    assert (back.now.view.hand, back.now.me.stand_in) == (hand, False)


async def test_knowing_a_name_or_an_id_opens_no_seat(rig):
    anna, _ = await rig.position("6H", HANDS)
    await anna.close()
    stranger = await rig.arrive("Stranger")
    assert await refusal(stranger, commands.Join("Anna")) == "setup.name-taken"
    await do(stranger, commands.Claim(1))
    assert await refusal(stranger, move(stranger, "9H")) == "table.not-seated"
    assert stranger.now.view.hand == ()


async def test_the_host_gives_an_absent_seat_to_a_new_device_and_the_old_secret_stops_working(rig):
    anna, bob = await rig.start("Anna", "Bob")
    tablet = await rig.arrive("Tablet")
    assert await refusal(tablet, commands.Claim(2)) == "table.seat-in-use"
    await bob.close()
    await do(tablet, commands.Claim(2))
    number = tablet.now.you.claim
    assert await refusal(anna, commands.Grant(2, number + 1)) == "table.no-such-claim"
    await do(anna, commands.Grant(2, number))
    assert tablet.now.view == bob.now.view
    assert (await rig.arrive("Bob")).now.view.hand == ()


async def test_when_the_host_walks_away_someone_else_can_end_the_match(rig):
    anna, bob = await rig.start("Anna", "Bob")
    await anna.close()
    await rig.wait(29)
    assert await refusal(bob, commands.Stop()) == "table.host-only"
    await rig.wait(2)
    await do(bob, commands.Stop())
    assert bob.now.table.stage is Stage.FINISHED


async def test_the_table_never_draws_for_a_player_who_is_there(rig):
    anna, _ = await rig.position("6H", ["9S 3S", "4H 5D"])
    await rig.wait(3600)
    assert (held(anna), anna.now.view.turn) == (2, 0)


async def test_a_bot_can_stand_in_for_an_idle_player_who_takes_the_seat_back(rig):
    anna, bob = await rig.position("6H", HANDS)
    assert await refusal(bob, commands.StandIn(1)) == "table.still-there"
    await rig.wait(30)
    await do(bob, commands.StandIn(1))
    await rig.wait(2)
    assert held(anna) == 2
    await do(anna, commands.Return())
    await play(bob, "4H")
    await rig.wait(600)
    assert anna.now.view.turn == 0


async def test_the_turn_timer_lets_a_stand_in_finish_a_choice(rig):
    rules = '[cards.9]\neffects = [{ draw = 2, who = "chosen" }]'
    anna, _, _ = await rig.position("6H", [*HANDS, "5S 6S KS"], rules=rules, turn_seconds=10)
    await play(anna, "9H")
    assert anna.now.view.phase is Phase.PLAYER
    await rig.wait(12)
    assert anna.now.me.stand_in
    assert sum(anna.now.view.counts) == 10


async def test_a_pending_penalty_stays_with_the_seat_that_was_left(rig):
    rules = '[cards.2]\neffects = ["draw 2", "answer add"]'
    anna, bob = await rig.position("6H", ["2H 3S KD", "4S 5D QC"], "9C 10C", rules=rules)
    await play(anna, "2H")
    await do(bob, commands.Leave())
    await rig.wait(1.3)
    assert anna.now.view.counts == (2, 5)


async def test_bots_wait_while_nobody_is_there_even_for_weeks(rig):
    [anna] = await rig.start("Anna", bots=["normal", "normal"])
    await anna.close()
    await rig.wait(3600)
    await rig.restart(down_for=6 * 7 * 86400)
    assert (await rig.arrive("Anna")).now.view == anna.now.view


async def test_a_player_removed_in_mid_round_loses_sight_of_the_hand_and_a_bot_finishes_it(rig):
    anna, bob, cas = await rig.start("Anna", "Bob", "Cas")
    await do(anna, commands.Remove(bob.now.you.member))
    assert (bob.now.view.hand, bob.now.view) == ((), (await rig.arrive("Onlooker")).now.view)
    await rig.finish_round(anna, cas)
    assert [member.name for member in anna.now.table.members] == ["Anna", "Cas"]


class Raises:
    def choose(self, view):
        raise SystemExit


class Cheats:
    def choose(self, view):
        return "JOKER"


class Hangs:
    def choose(self, view):
        threading.Event().wait(30)


@pytest.mark.parametrize("bot", [Raises, Cheats, Hangs])
async def test_a_bot_that_fails_is_replaced_by_a_simpler_one(rig, caplog, bot):
    runner = BotRunner({"guest": bot()}, patience=0.5)
    [anna] = await rig.start("Anna", bots=["guest"], runner=runner)
    await rig.finish_round(anna)
    assert anna.now.table.result is not None
    assert caplog.text.count("The bot 'guest' failed") == 1
