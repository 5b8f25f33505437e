"""`pesten join` of the first release plays at today's server."""

import asyncio
import re
from asyncio.subprocess import PIPE
from contextlib import AsyncExitStack

import pytest

from tests.server.counting_players import counted_play
from tests.server.rig import PATIENCE, PESTEN, Server, catch_up, environment, visiting

# Stacking, runs and giving cards are what a view must carry for a round to be rebuilt from it.
RULES = """
extends = "standaard"
hand_size = 5
[cards."2-4"]
effects = ["draw 1", "answer add"]
[cards."5-7"]
effects = [{ again = "any", cards = "same suit" }]
[cards."8-10"]
effects = [{ give = 1, to = "chosen" }]
"""
# Unlike a table, which would let a simpler bot step in, this one fails if its view cannot be rebuilt.
SEARCHING_BOT = """
import pesten

class Searching:
    def choose(self, view):
        return pesten.bots.Hard(seed=1, playouts=8).choose(view)
"""
ENDED = "wins? the match|share the win"


@pytest.fixture
async def join(first_release, tmp_path):
    async with AsyncExitStack() as stack:

        async def end(process):
            if process.returncode is None:
                process.kill()
            await process.wait()

        async def start(*arguments):
            variables = environment(tmp_path / "home") | first_release.variables
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), PIPE)
            process = await asyncio.create_subprocess_exec(
                *PESTEN, "join", *arguments, env=variables, **pipes
            )
            stack.push_async_callback(end, process)
            return process

        yield start


async def finish(process, typed=b""):
    printed, complaints = await asyncio.wait_for(process.communicate(typed), PATIENCE)
    assert (process.returncode, complaints) == (0, b""), printed.decode()[-2000:]
    return printed.decode()


@pytest.mark.slow
async def test_bots_that_rebuild_the_round_from_their_view_finish_a_match(visitor, join, tmp_path):
    (tmp_path / "mine.py").write_text(SEARCHING_BOT)
    code = await visitor.new_table(rules_text=RULES, rounds=3, start_at=2)
    link = f"{visitor.url}/t/{code}"
    bots = [await join(link, "--bot", f"{tmp_path}/mine.py:Searching") for _ in range(2)]
    for printed in await asyncio.gather(*map(finish, bots)):
        assert re.search(ENDED, printed)
    assert (await visitor.summary(code))["state"] == "finished"


async def test_a_person_finishes_a_match_in_plain_mode(visitor, join):
    code = await visitor.new_table(rules_text=RULES, rounds=1, start_at=2)
    link = f"{visitor.url}/t/{code}"
    person, bot = await join(link, "--name", "Oma", "--plain"), await join(link, "--bot", "normal")
    for printed in await asyncio.gather(finish(person, b"1\n" * 2000), finish(bot)):
        assert re.search(ENDED, printed)
    assert (await visitor.summary(code))["state"] == "finished"


async def test_it_plays_on_through_a_proposal_that_is_declined_and_one_that_is_agreed(visitor, join):
    sudden = 'extends = "standaard"\nhand_size = {}\n[cards.any]\nwild = true'
    code = await visitor.new_table(rules_text=sudden.format(1), rounds=3, start_at=3)
    anna, bob = await visitor.join(code, "Anna"), await visitor.join(code, "Bob")
    old = await join(f"{visitor.url}/t/{code}", "--bot", "normal")
    for wire in (anna, bob):
        await wire.do("agree", rules_number=1)
    sizes = []
    for answer in ("decline", "agree", None):
        await anna.until(lambda: anna["table"]["stage"] == "playing")
        sizes.append(max(anna["round"]["counts"]))
        await catch_up([anna, bob])
        while anna["table"]["stage"] == "playing":
            if wire := next((wire for wire in (anna, bob) if wire.legal_moves), None):
                await wire.play(wire.legal_moves[0] + "!")
            else:
                await anna.hear()
            await catch_up([anna, bob])
        if answer:
            await anna.do("setrules", text=sudden.format(2))
            await anna.until(lambda: len(anna["table"]["proposal"]["yes"]) == 2)
            await bob.do(answer, rules_number=anna["table"]["rules_number"])
            for wire in (bob, anna):
                await wire.do("ready", round=len(sizes))
    assert sizes == [1, 1, 2]
    assert re.search(ENDED, await finish(old))


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["populair", "dubbel", "crazy-eights"])
async def test_it_follows_the_presets_that_were_corrected(visitor, join, rules):
    code = await visitor.new_table(rules=rules, rounds=2, start_at=2)
    bots = [await join(f"{visitor.url}/t/{code}", "--bot", "normal") for _ in range(2)]
    for printed in await asyncio.gather(*map(finish, bots)):
        assert re.search(ENDED, printed)


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["kroeg", "standaard+teams", "dubbel+challenge"])
async def test_at_a_table_that_it_cannot_follow_it_says_so_and_takes_no_seat(visitor, join, rules):
    code = await visitor.new_table(rules=rules)
    old = await join(f"{visitor.url}/t/{code}", "--name", "Oma", "--plain")
    _, complaint = await asyncio.wait_for(old.communicate(b""), PATIENCE)
    assert old.returncode != 0
    assert re.fullmatch(r".*version.*\n", complaint.decode())
    assert (await visitor.summary(code))["table"]["members"] == []


@pytest.mark.slow
async def test_a_bot_plays_on_with_a_history_that_is_cut_short(visitor, join, tmp_path):
    (tmp_path / "mine.py").write_text(SEARCHING_BOT)
    shows = ", ".join(['{ reveal = "everyone", to = "everyone" }'] * 8)
    rules = "hand_size = 8\n[cards.any]\nwild = true\n"
    rules += "".join(f"[cards.r{n}]\ncards = 'any'\neffects = [{shows}]\n" for n in range(16))
    code, wires = await visitor.playing("Anna", "Bram", rules_text=rules, rounds=1)
    await wires[0].do("configure", rounds=2, pace=0)
    bot = await join(f"{visitor.url}/t/{code}", "--bot", f"{tmp_path}/mine.py:Searching")
    await wires[0].until(lambda: [one["agreed"] for one in wires[0]["table"]["members"]] == [True] * 3)
    await wires[0].do("remove", member=2)
    await wires[0].do("standin", member=1)
    assert re.search(ENDED, await finish(bot))


async def test_todays_client_plays_at_a_server_of_the_first_release(first_release, tmp_path):
    with Server(tmp_path / "old", variables=first_release.variables) as old:
        async with visiting(old.url) as visitor, counted_play(visitor, tables=1) as some_play:
            await some_play()
