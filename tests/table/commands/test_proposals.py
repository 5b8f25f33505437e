"""Rule 20: other rules are a proposal until everyone has said yes."""

import pytest

import pesten
from pesten.protocol import commands
from pesten.protocol.messages import Stage
from tests.table.rig import agree, awaited, do, heard, listed, member, play, ready, refusal

SUDDEN = "[cards.any]\nwild = true"
POPULAIR = commands.SetRules("populair")


async def between_rounds(rig, players=2, **settings):
    """Anna leads 1-0."""
    people = await rig.position("6H", ["9H", "4S", "5S"][:players], rules=SUDDEN, **settings)
    await play(people[0], "9H")
    for person in people:
        person.waiting()
    return people


async def decline(person):
    await do(person, commands.Decline(person.now.table.rules_number))


async def test_everyone_sees_only_what_would_change_and_who_has_answered(rig):
    await rig.lay()
    anna, bob, cas = await rig.seat("Anna", "Bob", "Cas")
    screen = await rig.arrive("Screen", lang="nl")
    await do(bob, commands.SetRules("standaard+king"))
    await agree(cas)
    [line] = anna.now.proposed.changes
    assert (line.cards, line.text, line.examples) == ("King", "Play changes direction.", ("KD",))
    assert screen.now.proposed.changes[0].text == "De speelrichting draait om."
    assert (screen.now.table.proposal.by, screen.now.table.proposal.yes) == (2, [2, 3])
    assert awaited(screen) == [("Anna", "answer")]
    assert screen.now.waiting.missing is None


async def test_time_spent_on_anothers_proposal_does_not_count_as_keeping_the_table_waiting(rig):
    anna, bob, cas = await between_rounds(rig, 3)
    await do(anna, POPULAIR)
    await agree(bob)
    await rig.wait(40)
    await decline(cas)
    assert await refusal(anna, commands.StandIn(2)) == "table.still-there"
    await rig.wait(30)
    await do(anna, commands.StandIn(2))


async def test_one_no_keeps_the_old_rules_and_nobody_has_to_agree_or_be_ready_again(rig):
    anna, bob, cas = await between_rounds(rig, 3)
    await ready(cas)
    before = anna.now
    await do(anna, POPULAIR)
    assert (bob.now.rules, bob.now.offered) == (before.rules, pesten.load_rules("populair"))
    await agree(cas)
    await decline(bob)
    assert (anna.now.table, anna.now.offered) == (before.table, before.rules)
    assert heard(anna) == ["Bob says no: the rules stay as they were."]
    await ready(anna, bob)
    assert anna.now.view.counts == (1, 1, 1)


async def test_nothing_is_dealt_during_a_proposal_and_a_no_lets_the_deal_go_on(rig):
    anna, bob = await between_rounds(rig)
    await do(anna, POPULAIR)
    await ready(anna, bob)
    await rig.wait(60)
    assert anna.now.table.stage is Stage.BETWEEN
    await decline(bob)
    assert anna.now.view.counts == (1, 1)


async def test_a_late_answer_is_never_taken_for_one_to_other_rules(rig):
    anna, bob, cas = await between_rounds(rig, 3)
    await do(anna, POPULAIR)
    first = anna.now.table.rules_number
    await decline(bob)
    await do(anna, commands.SetRules("extra"))
    assert await refusal(cas, commands.Agree(first)) == "table.rules-changed"
    await do(cas, commands.Decline(first))
    assert cas.now.proposed.name == "Extra"
    assert await refusal(cas, commands.Decline(1)) == "table.in-force"


async def test_nobody_agrees_for_someone_who_is_there_but_the_others_can_go_on(rig):
    anna, bob, cas = await between_rounds(rig, 3)
    await do(anna, POPULAIR)
    await agree(cas)
    await ready(anna, cas)
    assert await refusal(cas, commands.StandIn(2)) == "table.still-there"
    await rig.wait(30)
    await do(cas, commands.StandIn(2))
    assert (anna.now.table.seats, anna.now.view.counts) == (["Anna", "Cas"], (7, 7))
    assert member(anna, "Bob").sits_out
    await agree(bob)
    await rig.finish_round(anna, cas)
    await ready(anna, cas)
    assert anna.now.table.seats == ["Anna", "Bob", "Cas"]


async def test_someone_who_is_away_sits_out_and_is_asked_on_returning(rig):
    anna, bob, cas = await between_rounds(rig, 3)
    await bob.close()
    await do(anna, POPULAIR)
    await agree(cas)
    await ready(anna, cas)
    await rig.wait(29)
    assert anna.now.proposed is not None
    await rig.wait(2)
    bob = await rig.arrive("Bob")
    assert (bob.now.table.seats, bob.now.me.agreed, bob.now.view.hand) == (["Anna", "Cas"], False, ())


async def test_someone_who_has_a_stand_in_but_is_there_still_has_a_say(rig):
    anna, bob, cas = await between_rounds(rig, 3)
    await do(bob, commands.StandIn(2))
    await do(anna, POPULAIR)
    await agree(cas)
    assert ("Bob", "answer") in awaited(anna)


async def test_rules_are_not_pushed_through_by_the_only_one_who_is_left(rig):
    anna, bob = await between_rounds(rig)
    await bob.close()
    await do(anna, commands.SetRules("dubbel"))
    await rig.wait(31)
    assert (anna.now.proposed, listed(anna)[0]) == (None, ("Anna", 1, 1))
    assert anna.now.rules.hand_size.at(2) == 1


async def test_a_proposal_that_nobody_answers_lapses(rig):
    anna, _ = await between_rounds(rig)
    await do(anna, POPULAIR)
    assert anna.now.waiting.seconds == 180
    await rig.wait(181)
    assert heard(anna) == ["Not everyone answered: the rules stay as they were."]


async def test_ever_new_proposals_cannot_keep_a_table_from_playing(rig):
    anna, bob, cas = await between_rounds(rig, 3)
    await ready(anna, cas)
    for preset in ("extra", "populair", "extra"):
        await do(bob, commands.SetRules(preset))
        await rig.wait(10)
    await do(cas, commands.StandIn(2))
    assert (anna.now.table.stage, anna.now.view.counts) == (Stage.PLAYING, (1, 1, 1))


async def test_a_proposal_that_counts_another_way_does_not_touch_the_score_until_it_is_agreed(rig):
    anna, _ = await between_rounds(rig)
    await do(anna, commands.SetRules("dubbel"))
    assert anna.now.table.proposal.new_match
    await do(anna, commands.Stop())
    assert (anna.now.table.stage, anna.now.table.winners) == (Stage.FINISHED, ["Anna"])


async def test_rule_22_agreeing_to_count_another_way_starts_a_new_match(rig):
    anna, bob = await between_rounds(rig)
    await do(anna, commands.SetRules("dubbel"))
    await agree(bob)
    assert listed(anna) == [("Anna", None, 0), ("Bob", None, 0)]
    assert heard(bob) == ["The new rules are agreed. They count another way, so a new match begins."]
    await ready(anna, bob)
    assert anna.now.table.round == 1
    await rig.finish_round(anna, bob)
    records = [pesten.read_record(await rig.table.record(number)) for number in (1, None)]
    assert [(len(match.played), match.winners) for match in records] == [
        (1, ["Anna"]),
        (1, anna.now.table.winners),
    ]


@pytest.mark.parametrize("word", [commands.OneMore(2, True), commands.Rematch()])
async def test_no_other_word_counts_as_agreeing(rig, word):
    anna, bob, cas = await between_rounds(rig, 3)
    await cas.close()
    await do(anna, commands.SetRules(text=f'extends = "standaard"\nhand_size = 1\njokers = 1\n{SUDDEN}'))
    await agree(bob)
    await do(anna, commands.StandIn(3))
    await ready(anna, bob)
    await rig.finish_round(anna, bob)
    for _ in range(1 if isinstance(word, commands.OneMore) else 2):
        await do(anna, commands.Stop())
    cas = await rig.arrive("Cas")
    for person in (anna, bob, cas):
        await do(person, word)
    assert awaited(anna) == [("Cas", "agree")]
    await agree(cas)
    assert len(anna.now.table.seats) == 3


async def test_alone_among_bots_rules_are_agreed_at_once_and_the_lobby_still_waits_for_the_start(rig):
    await rig.lay()
    [anna] = await rig.seat("Anna")
    await do(anna, commands.AddBot())
    await do(anna, POPULAIR)
    assert (anna.now.table.stage, anna.now.proposed) == (Stage.LOBBY, None)
    await agree(anna)
    assert anna.now.view.counts == (7, 7)


async def test_a_proposal_outlasts_a_restart(rig):
    anna, bob, _ = await between_rounds(rig, 3)
    await do(bob, POPULAIR)
    await agree(anna)
    await rig.restart()
    cas = await rig.arrive("Cas")
    assert (cas.now.proposed, cas.now.table.proposal) == (anna.now.proposed, anna.now.table.proposal)
