import pesten
from pesten.protocol import commands
from pesten.protocol.messages import Stage
from tests.table.kitchen import agree, do, member, move, play, ready, refusal

# With one card that fits anything, whoever begins wins at once.
SUDDEN = "[cards.any]\nwild = true"


async def win_a_round(kitchen, **settings):
    anna, bob = await kitchen.position("6H", ["9H", "4S"], rules=SUDDEN, **settings)
    await play(anna, "9H")
    return anna, bob


async def tie(kitchen, **settings):
    anna, bob = await win_a_round(kitchen, **settings)
    await ready(anna, bob)
    await kitchen.finish_round(anna, bob)
    return anna, bob


async def test_the_winner_deals_the_next_round_once_everyone_is_ready(kitchen):
    anna, bob = await win_a_round(kitchen)
    assert bob.now.table.result.hands == [[], ["4S"]]
    await ready(anna)
    await kitchen.wait(60)
    assert anna.now.table.stage is Stage.BETWEEN
    await ready(bob)
    assert (anna.now.table.round, anna.now.view.dealer, member(anna, "Anna").wins) == (2, 0, 1)


async def test_the_match_ends_after_the_agreed_number_of_rounds(kitchen):
    anna, _ = await win_a_round(kitchen, rounds=1)
    assert (anna.now.table.stage, anna.now.table.winners) == (Stage.FINISHED, ["Anna"])
    assert (kitchen.table.summary().state, kitchen.table.summary().wins) == ("finished", [1, 0])


async def test_rule_15_a_tie_is_a_shared_win_if_anyone_declines(kitchen):
    anna, bob = await tie(kitchen, rounds=2)
    await do(anna, commands.OneMore(2, True))
    await do(bob, commands.OneMore(2, False))
    assert (anna.now.table.stage, anna.now.table.winners) == (Stage.FINISHED, ["Anna", "Bob"])


async def test_rule_15_a_tie_gets_a_deciding_round_if_all_want_one(kitchen):
    anna, bob = await tie(kitchen, rounds=2)
    for person in (anna, bob):
        await do(person, commands.OneMore(2, True))
    await kitchen.finish_round(anna, bob)
    assert (anna.now.table.stage, anna.now.table.winners) == (Stage.FINISHED, ["Anna"])


async def test_rule_15_an_open_match_that_is_stopped_on_a_tie_ends_with_its_deciding_round(kitchen):
    anna, bob = await tie(kitchen)
    await do(anna, commands.Stop())
    for person in (anna, bob):
        await do(person, commands.OneMore(2, True))
    await kitchen.finish_round(anna, bob)
    assert (anna.now.table.stage, anna.now.table.winners) == (Stage.FINISHED, ["Anna"])


async def test_a_round_that_is_stopped_does_not_count_and_offers_no_more_moves(kitchen):
    anna, bob = await win_a_round(kitchen)
    await ready(anna, bob)
    await do(anna, commands.Stop())
    assert (anna.now.table.stage, anna.now.table.winners) == (Stage.FINISHED, ["Anna"])
    assert bob.now.view.legal_moves == ()
    assert len(pesten.read_record(await kitchen.table.record()).played) == 1


async def test_new_rules_between_rounds_ask_everyone_again_and_go_into_the_record(kitchen):
    anna, bob = await win_a_round(kitchen)
    await ready(bob)
    await do(anna, commands.SetRules("extra"))
    await agree(anna)
    await ready(anna, bob)
    assert anna.now.table.stage is Stage.BETWEEN
    await agree(bob)
    await kitchen.finish_round(anna, bob)
    match = pesten.read_record(await kitchen.table.record())
    assert [game.rules.hand_size.at(2) for _, game in match.played] == [1, 8]


async def test_a_late_comer_watches_and_plays_from_the_next_round(kitchen):
    anna, bob = await kitchen.start("Anna", "Bob")
    cas, _undecided = await kitchen.seat("Cas", "Dirk")
    await agree(cas)
    assert (cas.now.view.hand, cas.now.you.seat) == ((), None)
    assert await refusal(cas, move(cas, "draw")) == "table.not-in-round"
    await kitchen.finish_round(anna, bob)
    await ready(anna, bob)
    assert (cas.now.table.seats, len(cas.now.view.hand)) == (["Anna", "Bob", "Cas"], 8)


async def test_the_next_round_does_not_wait_for_a_stand_in(kitchen):
    anna, bob = await win_a_round(kitchen)
    await bob.close()
    await ready(anna)
    await do(anna, commands.StandIn(2))
    await kitchen.wait(5)
    assert anna.now.table.round == 2


async def test_a_rematch_starts_from_nothing_and_keeps_the_old_record(kitchen):
    anna, bob = await win_a_round(kitchen, rounds=1)
    await do(anna, commands.Rematch())
    assert (bob.now.table.stage, bob.now.view) == (Stage.LOBBY, None)
    await do(bob, commands.Rematch())
    assert (bob.now.table.round, member(bob, "Anna").wins) == (1, 0)
    assert pesten.read_record(await kitchen.table.record(1)).winners == ["Anna"]


async def test_the_record_holds_nothing_of_the_round_under_way(kitchen):
    await kitchen.start("Anna", "Bob")
    assert "shuffle " not in (await kitchen.table.record()).split("player 1")[1]


async def test_stand_ins_finish_a_match_but_do_not_play_on_for_ever(kitchen):
    [anna] = await kitchen.start("Anna", bots=["normal"])
    await do(anna, commands.StandIn(1))
    await kitchen.wait(3600)
    assert (anna.now.table.stage, anna.now.table.round) == (Stage.BETWEEN, 1)
    await do(anna, commands.Configure(rounds=3))
    await kitchen.wait(3600)
    assert (anna.now.table.stage, anna.now.table.round) == (Stage.FINISHED, 3)
