"""Rules 21 to 24: whose score it is, and who can win."""

import pytest

import pesten
from pesten.cli import retelling
from pesten.language.catalogue import Words
from pesten.protocol import commands
from pesten.protocol.messages import Missing, Stage
from tests.table.rig import agree, awaited, do, listed, play, ready

SUDDEN = "[cards.any]\nwild = true"


async def bob_leads(rig, rules="", **settings):
    people = await rig.position("6H", ["9S", "4H", "5S"], "3C", rules=rules, **settings)
    await play(people[0], "draw")
    await play(people[1], "4H")
    return people


async def recorded(rig):
    return pesten.read_record(await rig.table.record())


@pytest.mark.parametrize("how", ["removed", "leaves"])
async def test_rule_23_a_leader_who_is_gone_does_not_win(rig, how, capsys):
    anna, bob, cas = await bob_leads(rig, SUDDEN.replace("any", '"10"'))
    await (do(anna, commands.Remove(2)) if how == "removed" else do(bob, commands.Leave()))
    await do(anna, commands.Stop())
    assert (anna.now.table.stage, anna.now.table.winners) == (Stage.FINISHED, [])
    assert [line[:2] for line in listed(cas)][:2] == [("Anna", 1), ("Cas", 1)]
    retelling.sum_up(await recorded(rig), Words("en"))
    assert capsys.readouterr().out.splitlines()[1:] == [
        "Score: Anna 0, Cas 0",
        "No longer at the table: Bob 1",
    ]


async def test_someone_who_left_and_came_back_has_their_score(rig):
    anna, bob, _ = await bob_leads(rig)
    await do(bob, commands.Leave())
    await rig.arrive("Bob")
    assert anna.now.table.winners == ["Bob"]


async def test_rule_21_a_new_player_with_an_old_name_starts_from_nothing(rig):
    anna, _, cas = await bob_leads(rig)
    await do(anna, commands.Remove(2))
    other = await rig.arrive("Another")
    await do(other, commands.Join("Bob"))
    await agree(other)
    assert (other.now.me.wins, anna.now.table.winners) == (0, [])
    await ready(anna, cas)
    await rig.finish_round(anna, cas, other)
    match = await recorded(rig)
    assert match.winners == anna.now.table.winners
    assert (match.score.wins["Bob 2"], match.score.wins["Bob"]) == (1, other.now.me.wins)


async def test_rule_24_whoever_missed_a_round_gets_its_worst_score(rig):
    anna, bob, cas = await bob_leads(rig, 'score = "penalty points"')
    [dirk] = await rig.seat("Dirk")
    await agree(dirk)
    assert listed(anna) == [("Bob", 1, 0), ("Cas", 2, 5), ("Anna", 3, 12), ("Dirk", None, 0)]
    await ready(anna, bob, cas)
    await rig.finish_round(anna, bob, cas, dirk)
    assert dirk.now.me.points == 12 + dirk.now.table.result.points[3]
    assert (await recorded(rig)).score.points == {line[0]: line[2] for line in listed(anna)}


async def test_a_tie_ends_when_one_of_the_leaders_goes(rig):
    anna, bob = await rig.position("6H", ["9H", "4S"], rules=SUDDEN, rounds=2)
    await play(anna, "9H")
    await ready(anna, bob)
    await rig.finish_round(anna, bob)
    await do(bob, commands.Leave())
    assert (anna.now.table.stage, anna.now.table.winners) == (Stage.FINISHED, ["Anna"])


async def test_the_winner_of_a_finished_match_stays_the_winner(rig):
    anna, bob, _ = await bob_leads(rig, rounds=1)
    final = anna.now.table.standings
    await do(bob, commands.Leave())
    assert (anna.now.table.standings, anna.now.table.winners) == (final, ["Bob"])
    assert (await recorded(rig)).winners == ["Bob"]


async def test_a_rematch_keeps_the_final_score_to_look_at_and_does_not_wait_for_who_has_left(rig):
    anna, bob, cas = await bob_leads(rig)
    await do(cas, commands.Leave())
    await do(anna, commands.Stop())
    final = bob.now.table.standings
    await do(anna, commands.Rematch())
    assert (bob.now.table.last_match, awaited(bob)) == (final, [("Bob", "agree")])
    await do(bob, commands.Rematch())
    assert (bob.now.table.seats, bob.now.table.last_match) == (["Anna", "Bob"], None)


async def test_the_table_says_what_is_missing_for_a_deal(rig):
    anna, _, _ = await bob_leads(rig)
    for gone in (2, 3):
        await do(anna, commands.Remove(gone))
    await ready(anna)
    assert anna.now.waiting.missing is Missing.PLAYERS
    await do(anna, commands.AddBot())
    await rig.wait(5)
    assert anna.now.table.stage is Stage.PLAYING


async def test_a_latecomer_is_not_awaited(rig):
    anna, _, _ = await bob_leads(rig)
    await rig.seat("Dirk")
    assert awaited(anna) == [("Anna", "ready"), ("Bob", "ready"), ("Cas", "ready")]
