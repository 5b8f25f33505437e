import asyncio
from contextlib import asynccontextmanager

import pytest

import pesten
from pesten.bots import BotError
from pesten.client.bot import play_match
from pesten.client.keys import seat_key
from pesten.client.links import CannotJoin, Link
from pesten.client.remote import connect
from pesten.client.seats import take_seat, unique_name
from tests.server.rig import eventually


@pytest.fixture
def seated(visitor, tmp_path):
    @asynccontextmanager
    async def seated(code, name=None, device="laptop"):
        link = Link.parse(f"{visitor.url}/t/{code}")
        with seat_key(tmp_path / device, link, name, bot=False) as key:
            connection = await connect(link, key.secret, "en")
            try:
                await take_seat(connection, key, name, "Speler")
                yield connection
            finally:
                await connection.close()

    return seated


def test_a_name_that_is_made_unique_still_fits():
    assert unique_name("Anna", {"anna", "anna 2"}) == "Anna 3"
    assert unique_name("a" * 24, {"a" * 24}) == "a" * 22 + " 2"


@pytest.mark.parametrize(("name", "stem"), [(None, "Speler"), ("Anna", "Anna")])
async def test_those_who_come_at_once_with_one_name_each_get_a_seat(visitor, seated, name, stem):
    code, all_there = await visitor.new_table(), asyncio.Barrier(4)

    async def sit():
        async with seated(code, name) as connection:
            await all_there.wait()
            return connection.now.me.name

    for _ in range(2):
        assert sorted(await asyncio.gather(*(sit() for _ in range(4)))) == [
            stem,
            *(f"{stem} {n}" for n in "234"),
        ]


async def test_the_name_of_an_absent_member_claims_that_seat(visitor, seated):
    code, (host, bram) = await visitor.playing("Anna", "Bram")
    await bram.socket.close()
    await host.until(lambda: not host["table"]["members"][1]["present"])
    async with seated(code, "bram") as connection:
        assert connection.now.me is None
        await host.do("grant", member=bram["you"]["member"], claim=connection.now.you.claim)
        await eventually(lambda: connection.now.me)
    async with seated(code, "Bram") as connection:
        assert list(map(str, connection.now.view.hand)) == bram["hand"]["cards"]


async def test_a_locked_table_says_so(visitor, seated):
    host = await visitor.join(await visitor.new_table(), "Anna")
    await host.do("configure", locked=True)
    with pytest.raises(CannotJoin, match="locked"):
        async with seated(host["table"]["code"]):
            pass


async def match_of(seated, code, bots):
    async def play(bot):
        async with seated(code) as connection:
            return await play_match(connection, bot)

    return await asyncio.gather(*map(play, bots))


async def test_a_bot_is_knocked_and_announced_for(visitor, seated):
    rules = 'extends = "standaard"\nknock_going_out = true\nfalse_knock_penalty = 2'
    code = await visitor.new_table(rules_text=rules, rounds=3, start_at=2)
    await match_of(seated, code, [pesten.load_bot("longest-suit")] * 2)
    match = pesten.read_record((await visitor.get(f"/api/tables/{code}/record"))[1])
    events = [event for _, game in match.played for event in game.view(None).history]
    assert sum(isinstance(event, pesten.events.Knocked) for event in events) >= 6
    assert not any("knock" in event.cause.value for event in events if isinstance(event, pesten.events.Drew))


async def test_a_bot_also_knocks_when_an_effect_leaves_it_one_card(visitor, seated):
    rules = 'hand_size = 3\n[cards.any]\nwild = true\neffects = [{ give = 1, to = "next" }]'
    code = await visitor.new_table(rules_text=rules)
    anna = await visitor.join(code, "Anna")
    async with seated(code) as connection:
        playing = asyncio.create_task(play_match(connection, pesten.load_bot("random")))
        await anna.do("agree", rules_number=1)
        await anna.until(lambda: {"type": "Knocked", "seat": 1} in anna["events"])
        await anna.do("stop")
        assert (await playing).view.counts == (4, 1)


async def test_a_bot_catches_whoever_forgets_to_knock(visitor, seated):
    rules = 'hand_size = 3\nknock = "catch"\n[cards.any]\nwild = true'
    code = await visitor.new_table(rules_text=rules)
    anna = await visitor.join(code, "Anna")
    async with seated(code) as connection:
        await anna.do("configure", grace=None, oldest=connection.now.me.id)
        playing = asyncio.create_task(play_match(connection, pesten.load_bot("random")))
        await anna.do("agree", rules_number=1)
        for _ in range(2):
            await anna.until(lambda: anna.legal_moves)
            await anna.play(anna.legal_moves[0])
        await anna.until(lambda: any(event["type"] == "Caught" for event in anna["events"]))
        await anna.do("stop")
        await playing
    assert {"type": "Caught", "seat": 0, "by": 1} in anna["events"]


async def test_a_bot_declines_a_deciding_round(visitor, seated):
    # The second player always goes out first, and then deals.
    code = await visitor.new_table(rules_text="hand_size = 2\n[cards.any]\nwild = true", rounds=2, start_at=2)
    ends = await match_of(seated, code, [pesten.load_bot("random")] * 2)
    assert [(end.table.round, len(end.table.winners)) for end in ends] == [(2, 2)] * 2


async def test_a_bot_that_is_removed_stops_with_a_reason(visitor, seated):
    host = await visitor.join(await visitor.new_table(), "Anna")
    async with seated(host["table"]["code"]) as connection:
        await host.do("remove", member=connection.now.me.id)
        with pytest.raises(CannotJoin) as error:
            await play_match(connection, pesten.load_bot("random"))
    assert error.value.reason == "client.seat-lost"


async def test_a_bot_that_raises_stops_with_the_place_of_its_fault(visitor, seated):
    class Broken:
        def choose(self, view):
            return 1 / 0

    host = await visitor.join(await visitor.new_table(), "Anna")
    async with seated(host["table"]["code"]) as connection:
        await host.do("agree", rules_number=1)
        with pytest.raises(BotError, match=r"ZeroDivisionError.*test_seats\.py:\d+"):
            await play_match(connection, Broken())
