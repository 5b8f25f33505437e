"""A wire that is not read answers no ping, just like a line that has died."""

import asyncio

from tests.server.rig import new_secret

TWO_CARDS = "hand_size = 2\n[cards.any]\nwild = true"


async def on_last_card(visitor):
    _, (anna, bob) = await visitor.playing("Anna", "Bob", rules_text=TWO_CARDS)
    await anna.do("configure", grace=1)
    await bob.play(bob.legal_moves[0])
    await bob.say("shown", seq=bob["seq"])
    return anna, bob


async def test_a_knock_that_comes_before_the_pong_counts_however_late(visitor):
    anna, bob = await on_last_card(visitor)
    await anna.until(lambda: not anna["table"]["members"][1]["present"])
    await bob.do("play", move="knock", waited=0.5)
    await anna.until(lambda: anna["table"]["members"][1]["present"])
    assert (anna["round"]["counts"], anna["round"]["knocked"]) == ([2, 1], [1])


async def test_the_pong_makes_it_forgotten(visitor):
    _, bob = await on_last_card(visitor)
    await bob.until(lambda: bob["round"]["counts"] == [2, 5])
    assert bob["story"][-1].startswith("No knock!")


async def test_the_owner_of_a_silent_line_can_ask_for_the_seat_and_nobody_can_for_one_that_answers(visitor):
    code, (anna, _) = await visitor.playing("Anna", "Bob")
    listening = asyncio.create_task(anna.until(lambda: anna["table"]["members"][1]["claim"]))
    tablet = await visitor.hello(code, new_secret())
    assert (await tablet.ask("claim", member=1))["reason"] == "table.seat-in-use"
    await tablet.do("claim", member=2)
    await listening
    await anna.do("grant", member=2, claim=tablet["you"]["claim"])
    await tablet.until(lambda: tablet["you"]["seat"] == 1)
