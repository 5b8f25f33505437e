"""What two servers tell each other about one table."""

import asyncio

from pesten.client.local import connect
from pesten.protocol import VERSION, commands
from pesten.table.bots.runner import BotRunner
from pesten.table.schedule.timeouts import HEAD_START
from tests.table.rig import do, held, member, move, play, refusal

HANDS, STOCK = ["9H 3S", "4H 5D"], "3C 5C 9C QC 4C"


async def apart(street, hands=HANDS, **how):
    anna, bob = await street.position("6H", hands, STOCK, **how)
    return anna, await street.spread(bob)


async def bob_on_last_card(street, **how):
    anna, bob = await apart(street, **how)
    await play(anna, "9H!")
    await street.pass_on()
    await play(bob, "4H")
    await street.pass_on()
    return anna, bob


async def test_a_move_is_told_on_the_other_server_as_it_happened(street):
    anna, bob = await apart(street)
    await play(anna, "9H!")
    await street.pass_on()
    assert [type(event) for event in bob.now.events] == [type(event) for event in anna.now.events] != []
    assert bob.now.view.legal_moves


async def test_each_server_knows_who_is_on_the_other(street):
    anna, bob = await apart(street)
    assert (member(anna, "Bob").present, member(bob, "Anna").present) == (True, True)
    assert await refusal(anna, commands.StandIn(bob.now.me.id)) == "table.still-there"
    await bob.close()
    await street.pass_on()
    assert not member(anna, "Bob").present


async def test_a_crowd_of_strangers_hides_no_player(street):
    anna, bob = await apart(street)
    await bob.close()
    for name in [*range(200), "Bob"]:
        await connect(street.far.table, f"{name}-has-a-long-enough-secret", "en")
    await street.pass_on()
    assert member(anna, "Bob").present


async def test_a_reaction_reaches_the_other_server(street):
    anna, _ = await apart(street)
    heard = []
    await street.far.table.attach(commands.Hello(VERSION), heard.append)
    await do(anna, commands.React("oops"))
    await street.pass_on()
    assert [update.reaction.member for update in heard if update.reaction] == [anna.now.me.id]


async def test_the_grace_time_runs_on_the_players_own_server_and_ends_once(street):
    anna, bob = await bob_on_last_card(street)
    await street.wait(3)
    bob.shown(bob.now)
    await street.wait(4.9)
    assert held(bob) == 1
    await street.wait(60)
    assert (held(bob), anna.now.view.counts) == (5, (1, 5))


async def test_a_player_on_the_other_server_can_be_caught_but_not_too_early(street):
    anna, bob = await bob_on_last_card(street, rules='knock = "catch"')
    bob.shown(bob.now)
    await street.wait(4.9)
    assert await refusal(anna, move(anna, "catch:1")) == "table.too-early"
    await street.wait(0.2)
    assert anna.now.catchable == (1,)
    await play(anna, "catch:1")
    await street.pass_on()
    assert held(bob) == 5


async def test_a_server_that_dies_costs_its_player_no_knock_and_no_turn(street):
    anna, bob = await bob_on_last_card(street, turn_seconds=10)
    bob.shown(bob.now)
    await play(anna, "draw")
    if anna.now.view.legal_moves:
        await play(anna, "pass")
    await street.wait(4)
    await street.kill_far()
    await street.wait(20)
    bob = await street.arrive("Bob")
    await street.wait(9)
    assert (held(bob), bob.now.me.stand_in, bool(bob.now.view.legal_moves)) == (1, False, True)


async def test_changing_servers_gives_new_time_for_a_turn_only_once(street):
    anna, _ = await apart(street, turn_seconds=10)
    await street.wait(9)
    there = await street.arrive_far("Anna")
    await anna.close()
    await street.wait(9)
    assert not there.now.me.stand_in
    await there.close()
    here = await street.arrive("Anna")
    await street.pass_on()
    there = await street.arrive_far("Anna")
    await here.close()
    await street.wait(1.1)
    assert there.now.me.stand_in


async def test_the_players_of_a_silent_server_are_absent_and_their_turn_begins_anew(street):
    anna, _ = await apart(street, turn_seconds=10)
    await play(anna, "9H!")
    await street.wait(9)
    await street.kill_far()
    street.near.table.lose_touch("the other")
    await street.wait(9.9)
    assert (member(anna, "Bob").present, member(anna, "Bob").stand_in) == (False, False)
    await street.wait(0.2)
    assert member(anna, "Bob").stand_in


class Counting(BotRunner):
    thoughts = 0

    async def choose(self, *question):
        self.thoughts += 1
        return await super().choose(*question)


async def with_a_bot_on_turn(street, far_thinker):
    hands = ["9H 3S 3D", "4H 5D 6D", "QH KS 10S"]
    anna, bob = await street.position("6H", hands, STOCK, bots=1)
    bob = await street.spread(bob, far_thinker)
    await play(anna, "9H")
    await street.pass_on()
    await play(bob, "4H")
    await street.pass_on()
    return anna, bob


async def test_a_bot_thinks_on_one_server_and_moves_once(street):
    anna, bob = await with_a_bot_on_turn(street, far := Counting())
    await street.wait(60)
    assert (anna.now.view.counts, bob.now.view.counts, far.thoughts) == ((2, 2, 2), (2, 2, 2), 0)


async def test_a_bot_moves_once_also_if_both_servers_think(street):
    anna, bob = await with_a_bot_on_turn(street, far := Counting())
    street.far.table.lose_touch()
    street.far.notes.clear()
    while street.clock.ring_next(until=anna.now.table.settings.pace):
        pass
    await asyncio.gather(street.near.table.settled(), street.far.table.settled())
    await street.pass_on()
    assert (anna.now.view.counts, bob.now.view.counts, far.thoughts) == ((2, 2, 2), (2, 2, 2), 1)


async def test_the_other_server_takes_over_the_bot_of_one_that_died(street):
    anna, bob = await with_a_bot_on_turn(street, Counting())
    await street.near.table.close()
    street.near.notes.clear()
    await street.wait(anna.now.table.settings.pace + HEAD_START)
    assert bob.now.view.counts == (2, 2, 2)


async def test_a_command_sent_again_to_a_server_that_is_behind_has_one_effect(street):
    anna, _ = await apart(street, hands=["7H 7S 3D", "4H 5D 6D"])
    there = await street.arrive_far("Anna")
    command = move(anna, "7H", "once")
    await do(anna, command)
    await do(there, command)
    assert held(there) == 2


async def test_a_crowd_of_strangers_does_not_make_a_table_forget_a_players_command(street):
    anna, _ = await apart(street)
    await do(anna, commands.AddBot("easy", id="once"))
    for number in range(100):
        await refusal(await street.arrive(number), commands.Return())
    await do(anna, commands.AddBot("easy", id="once"))
    assert len(anna.now.table.members) == 3
