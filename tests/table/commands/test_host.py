"""No one person can block a table."""

from pesten.protocol import commands
from pesten.protocol.messages import Stage
from tests.table.rig import agree, do, heard, refusal


async def test_the_others_go_on_without_a_host_who_does_nothing_in_the_lobby(rig):
    await rig.lay(start_at=3)
    anna, bob, cas = await rig.seat("Anna", "Bob", "Cas")
    await rig.wait(600)
    await agree(bob, cas)
    assert bob.now.waiting.awaited[0].patience == 30
    assert await refusal(bob, commands.StandIn(1)) == "table.still-there"
    await rig.wait(30)
    await do(bob, commands.StandIn(1))
    assert (anna.now.table.seats, anna.now.table.host) == (["Bob", "Cas"], 2)
    assert heard(cas) == ["We go on without Anna for now.", "Bob is the host now."]
    await agree(anna)
    await rig.wait(0)
    assert bob.now.table.host == 1


async def test_the_only_guest_of_an_idle_host_can_add_a_bot_and_play(rig):
    await rig.lay()
    _, bob = await rig.seat("Anna", "Bob")
    await agree(bob)
    await rig.wait(30)
    await do(bob, commands.StandIn(1))
    await do(bob, commands.AddBot())
    await agree(bob)
    assert bob.now.table.seats == ["Bob", "Tulp"]


async def test_a_maker_who_was_away_to_send_the_link_gets_the_role_back_and_everyone_is_told(rig):
    await rig.lay()
    anna, bob = await rig.seat("Anna", "Bob")
    await anna.close()
    assert await refusal(bob, commands.StandIn(1)) == "table.still-there"
    await rig.wait(31)
    anna = await rig.arrive("Anna")
    await rig.wait(0)
    assert heard(bob) == ["You are the host now.", "Anna is the host now."]
    await do(anna, commands.AddBot())


async def test_a_role_that_was_handed_over_stays_handed_over(rig):
    anna, bob = await rig.start("Anna", "Bob", bots=["normal"])
    assert await refusal(anna, commands.HandOver(3)) == "table.no-host"
    await do(anna, commands.HandOver(2))
    await rig.restart()
    anna, bob = await rig.arrive("Anna"), await rig.arrive("Bob")
    await rig.wait(60)
    assert bob.now.table.host == 2


async def test_a_host_for_whom_a_bot_plays_cannot_keep_a_match_going_for_ever(rig):
    anna, bob = await rig.start("Anna", "Bob")
    await do(anna, commands.StandIn(1))
    await do(bob, commands.StandIn(1))
    await do(bob, commands.Stop())
    assert bob.now.table.stage is Stage.FINISHED


async def test_the_role_passes_from_a_host_who_left_and_keeps_watching(rig):
    [anna] = await rig.start("Anna", bots=["normal"])
    await do(anna, commands.Leave())
    [bob] = await rig.seat("Bob")
    await rig.wait(0)
    assert bob.now.table.host == bob.now.you.member
