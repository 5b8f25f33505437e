"""What a player is told has happened to them, and for how long."""

import pytest

from pesten.protocol import commands
from tests.table.rig import do, play

THREE = ["8H 2H 9H 10H", "4H 5H 6S 7S", "3H QH KH 9S"]


async def test_a_skip_and_its_cause_stay_through_the_moves_of_others_and_a_restart(rig):
    anna, bob, cas = await rig.position("6H", THREE)
    await play(anna, "8H")
    await play(cas, "3H")
    told = ["Anna plays ♥8. Eight means wait!", "You miss a turn."]
    assert (anna.now.hand.happened, bob.now.hand.happened) == ([], told)
    await rig.restart()
    anna, bob = await rig.arrive("Anna"), await rig.arrive("Bob")
    await play(anna, "2H")
    assert bob.now.hand.happened[:2] == told
    assert bob.now.hand.happened[2].startswith("Anna plays ♥2.")
    assert bob.now.hand.happened[3].startswith("You draw")
    await play(bob, "4H")
    assert bob.now.hand.happened == []


async def test_a_skip_that_waited_is_not_put_down_to_a_later_card(rig):
    rules = '[cards.9]\neffects = [{ skip = 1, who = "self" }]'
    anna, bob, _ = await rig.position("6H", ["9H 4S 5S", "8H 4D 5D", "3C 4C 5C"], rules=rules)
    await play(anna, "9H")
    await play(bob, "8H")
    assert anna.now.hand.happened == ["You play ♥9.", "You miss a turn."]


async def test_a_price_is_explained_before_and_after(rig):
    anna, _ = await rig.position("6H", ["9H", "4S"], "3C 5C", '[cards.9]\nnever = "last card"\nprice = 2')
    why = "♥9 costs you 2 penalty cards if it is your last card."
    assert anna.now.hand.price_reasons == {"9H": why}
    await play(anna, "9H")
    reason, drawn = anna.now.hand.happened
    assert reason == why
    assert "♣3 and ♣5" in drawn


@pytest.mark.parametrize(("seconds", "lines"), [(0, 2), (20, 0)])
async def test_a_missed_knock_belongs_to_the_next_move_only_if_that_move_caused_it(rig, seconds, lines):
    anna, _ = await rig.position("6H", ["7H 8H", "4S 5S"], "3C 5C QS 9D")
    await play(anna, "7H")
    await rig.wait(seconds)
    assert len(anna.now.hand.happened) == 2 - lines
    await play(anna, "8H")
    assert len(anna.now.hand.happened) == lines
    assert anna.now.hand.happened[1:] == ["With one card left, you have to knock."][:lines]


async def test_a_threat_gives_way_to_the_cards_that_it_cost(rig):
    rules = '[cards.9]\neffects = ["draw 6", "answer add"]'
    anna, bob = await rig.position("6H", ["9H 3S 4S", "4D 5D 6D"], rules=rules)
    await play(anna, "9H")
    assert bob.now.hand.happened[0] == "Anna plays ♥9."
    assert "must draw 6" in bob.now.hand.happened[1]
    await play(bob, "draw")
    assert bob.now.hand.happened == ["Anna plays ♥9.", "You draw 6 cards."]


async def test_passed_hands_name_only_what_concerns_you(rig):
    rules = '[cards.10]\nname = "Wash"\neffects = [{ pass = "all", to = "left" }]'
    anna, _, cas = await rig.position("6H", THREE, rules=rules)
    await play(anna, "10H")
    cause, *gifts = cas.now.hand.happened
    assert cause == "Anna plays ♥10. Wash!"
    assert sorted(gift.split()[0] for gift in gifts) == ["Bob", "You"]


@pytest.mark.parametrize(
    ("rules", "idle"), [("", ["JH"]), ('[cards.jack]\nnever = "last card"\nprice = 1', [])]
)
async def test_a_last_jack_needs_no_suit_unless_the_round_goes_on(rig, rules, idle):
    anna, _ = await rig.position("6H", ["JH", "4S"], rules=rules)
    await do(anna, commands.Play("knock"))
    assert anna.now.hand.needs_no_suit == idle
    await play(anna, "JH:D")
    assert (anna.now.view.ending is not None) == bool(idle)
