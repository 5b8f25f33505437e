import pesten
from pesten.protocol import commands
from pesten.protocol.messages import Stage
from tests.table.rig import agree, do, member, move, play, ready, refusal

# With one card that fits anything, whoever begins wins at once.
SUDDEN = "[cards.any]\nwild = true"


async def win_a_round(rig, **settings):
    anna, bob = await rig.position("6H", ["9H", "4S"], rules=SUDDEN, **settings)
    await play(anna, "9H")
    return anna, bob


async def tie(rig, **settings):
    anna, bob = await win_a_round(rig, **settings)
    await ready(anna, bob)
    await rig.finish_round(anna, bob)
    return anna, bob


async def test_the_winner_deals_the_next_round_once_everyone_is_ready(rig):
    anna, bob = await win_a_round(rig)
    assert bob.now.table.result.hands == [[], ["4S"]]
    await ready(anna)
    await rig.wait(60)
    assert anna.now.table.stage is Stage.BETWEEN
    await ready(bob)
    assert (anna.now.table.round, anna.now.view.dealer, member(anna, "Anna").wins) == (2, 0, 1)


async def test_the_match_ends_after_the_agreed_number_of_rounds(rig):
    anna, _ = await win_a_round(rig, rounds=1)
    assert (anna.now.table.stage, anna.now.table.winners) == (Stage.FINISHED, ["Anna"])
    assert (rig.table.summary().state, rig.table.summary().wins) == ("finished", [1, 0])


async def test_rule_15_a_tie_is_a_shared_win_if_anyone_declines(rig):
    anna, bob = await tie(rig, rounds=2)
    await do(anna, commands.OneMore(2, True))
    await do(bob, commands.OneMore(2, False))
    assert (anna.now.table.stage, anna.now.table.winners) == (Stage.FINISHED, ["Anna", "Bob"])


async def test_rule_15_a_tie_gets_a_deciding_round_if_all_want_one(rig):
    anna, bob = await tie(rig, rounds=2)
    for person in (anna, bob):
        await do(person, commands.OneMore(2, True))
    await rig.finish_round(anna, bob)
    assert (anna.now.table.stage, anna.now.table.winners) == (Stage.FINISHED, ["Anna"])


async def test_rule_15_an_open_match_that_is_stopped_on_a_tie_ends_with_its_deciding_round(rig):
    anna, bob = await tie(rig)
    await do(anna, commands.Stop())
    for person in (anna, bob):
        await do(person, commands.OneMore(2, True))
    await rig.finish_round(anna, bob)
    assert (anna.now.table.stage, anna.now.table.winners) == (Stage.FINISHED, ["Anna"])


async def test_a_round_that_is_stopped_does_not_count_and_offers_no_more_moves(rig):
    anna, bob = await win_a_round(rig)
    await ready(anna, bob)
    await do(anna, commands.Stop())
    assert (anna.now.table.stage, anna.now.table.winners) == (Stage.FINISHED, ["Anna"])
    assert bob.now.view.legal_moves == ()
    assert len(pesten.read_record(await rig.table.record()).played) == 1


async def test_new_rules_between_rounds_ask_everyone_again_and_go_into_the_record(rig):
    anna, bob = await win_a_round(rig)
    await ready(bob)
    await do(anna, commands.SetRules("extra"))
    await agree(anna)
    await ready(anna, bob)
    assert anna.now.table.stage is Stage.BETWEEN
    await agree(bob)
    await rig.finish_round(anna, bob)
    match = pesten.read_record(await rig.table.record())
    assert [game.rules.hand_size.at(2) for _, game in match.played] == [1, 8]


async def test_a_late_comer_watches_and_plays_from_the_next_round(rig):
    anna, bob = await rig.start("Anna", "Bob")
    cas, _undecided = await rig.seat("Cas", "Dirk")
    await agree(cas)
    assert (cas.now.view.hand, cas.now.you.seat) == ((), None)
    assert await refusal(cas, move(cas, "draw")) == "table.not-in-round"
    await rig.finish_round(anna, bob)
    await ready(anna, bob)
    assert (cas.now.table.seats, len(cas.now.view.hand)) == (["Anna", "Bob", "Cas"], 8)


async def test_the_next_round_does_not_wait_for_a_stand_in(rig):
    anna, bob = await win_a_round(rig)
    await bob.close()
    await ready(anna)
    await do(anna, commands.StandIn(2))
    await rig.wait(5)
    assert anna.now.table.round == 2


async def test_a_rematch_starts_from_nothing_and_keeps_the_old_record(rig):
    anna, bob = await win_a_round(rig, rounds=1)
    await do(anna, commands.Rematch())
    assert (bob.now.table.stage, bob.now.view) == (Stage.LOBBY, None)
    await do(bob, commands.Rematch())
    assert (bob.now.table.round, member(bob, "Anna").wins) == (1, 0)
    assert pesten.read_record(await rig.table.record(1)).winners == ["Anna"]


async def test_the_record_holds_nothing_of_the_round_under_way(rig):
    await rig.start("Anna", "Bob")
    assert "shuffle " not in (await rig.table.record()).split("player 1")[1]


async def test_stand_ins_finish_a_match_but_do_not_play_on_for_ever(rig):
    [anna] = await rig.start("Anna", bots=["normal"])
    await do(anna, commands.StandIn(1))
    await rig.wait(3600)
    assert (anna.now.table.stage, anna.now.table.round) == (Stage.BETWEEN, 1)
    await do(anna, commands.Configure(rounds=3))
    await rig.wait(3600)
    assert (anna.now.table.stage, anna.now.table.round) == (Stage.FINISHED, 3)
