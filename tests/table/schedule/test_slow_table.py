import pesten
from pesten.protocol import commands
from pesten.protocol.messages import Stage
from tests.table.rig import awaited, do, held, member, play, refusal

WEEK = 7 * 24 * 3600
HANDS = ["5H 9S", "5C 6C", "5D 6D"]


async def slow(rig, hands=HANDS[:2], **options):
    people = await rig.position("4H", hands, turn_seconds=15, **options)
    await do(people[0], commands.Configure(slow=True))
    return people


async def test_nobody_gets_a_stand_in_or_loses_the_role_of_host_for_being_away(rig):
    anna, bob = await slow(rig)
    await anna.close()
    await rig.wait(WEEK)
    assert [one.patience for one in bob.now.waiting.awaited] == [None]
    assert await refusal(bob, commands.StandIn(member(bob, "Anna").id)) == "table.no-hurry"
    assert (bob.now.table.host, member(bob, "Anna").stand_in) == (member(bob, "Anna").id, False)


async def test_the_knock_has_no_clock_until_the_table_is_no_longer_slow(rig):
    anna, _ = await slow(rig)
    await play(anna, "5H")
    await rig.wait(WEEK)
    assert held(anna) == 1
    assert await refusal(anna, commands.Configure(grace=5)) == "table.slow"
    await do(anna, commands.Configure(slow=False))
    await rig.wait(16)
    assert held(anna) > 1


async def test_a_proposal_waits_for_whoever_is_away(rig):
    anna, bob = await rig.start("Anna", "Bob", rules=pesten.load_rules("standaard"))
    await do(anna, commands.Configure(slow=True))
    await rig.finish_round(anna, bob)
    await bob.close()
    await do(anna, commands.SetRules(preset="extra"))
    await rig.wait(WEEK)
    assert (awaited(anna), anna.now.waiting.seconds) == ([("Bob", "answer")], None)


async def test_bots_play_on_with_nobody_there_so_that_the_next_person_is_told_of_their_turn(rig):
    anna, bob = await slow(rig, HANDS, bots=1)
    await play(anna, "5H!")
    await play(bob, "5C!")
    await rig.restart()
    await rig.wait(0)
    summary = rig.table.summary()
    assert summary.table.stage is Stage.PLAYING
    assert [(one.member, one.why.value) for one in summary.awaited] == [(member(anna, "Anna").id, "move")]


async def test_a_table_that_turns_slow_waits_again_for_someone_who_had_a_stand_in(rig):
    anna, bob = await rig.position("4H", HANDS[:2])
    await bob.close()
    await do(anna, commands.StandIn(member(anna, "Bob").id))
    await do(anna, commands.Configure(slow=True))
    await play(anna, "5H!")
    await rig.wait(WEEK)
    assert awaited(anna) == [("Bob", "move")]
