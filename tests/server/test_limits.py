import asyncio
import socket
import tracemalloc
from types import SimpleNamespace

import aiohttp
import pytest
from multidict import CIMultiDict

from pesten.api.errors import Denied
from pesten.server.http.proxies import client_of
from pesten.server.limits import Bucket, Limiter, Limits, Rate, household
from tests.server.rig import PATIENCE, Wire, play_on

THREE_EVER = Rate(3, 1e-9)


def test_a_bucket_allows_a_burst_and_then_its_rate():
    now = [0.0]
    bucket = Bucket(Rate(2, 4), lambda: now[0])
    assert [bucket.take() for _ in range(4)] == [True, True, False, False]
    now[0] = 0.25
    assert [bucket.take() for _ in range(2)] == [True, False]
    now[0] = 1000
    assert [bucket.borrow(1) for _ in range(4)] == [0, 0, 0.25, 0.5]


def test_the_doorkeepers_memory_does_not_grow_with_the_number_of_addresses():
    door = Limiter(Limits(addresses=50))

    def visits(numbers):
        for address in map(str, numbers):
            with door.connection(address):
                door.new_table(address)
                door.record(address)
                door.guess(address, "222222")
                door.knows(address, "222222")
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        assert -visits(range(500)) + visits(range(500, 3000)) < 20_000
    finally:
        tracemalloc.stop()


def test_each_address_has_its_own_allowance_within_that_of_the_server():
    door = Limiter(Limits(connections=2, connections_per_address=1))
    with door.connection("school"):
        with pytest.raises(Denied), door.connection("school"):
            pass
        with door.connection("home"), pytest.raises(Denied), door.connection("club"):
            pass


def test_one_subscriber_counts_as_one_address():
    def counted_as(peer):
        return household(client_of(SimpleNamespace(remote=peer, headers=CIMultiDict()), ()))

    assert counted_as("2001:db8:1:2::5") == counted_as("2001:db8:1:2:ffff::") != counted_as("2001:db8:1:3::5")
    assert counted_as("::ffff:192.0.2.7") == counted_as("192.0.2.7") != counted_as("192.0.2.8")


async def test_new_tables_wrong_codes_and_records_are_limited(own_server):
    _, visitor = await own_server(
        limits=Limits(new_tables=THREE_EVER, wrong_codes=THREE_EVER, records=THREE_EVER)
    )

    async def statuses(method, path):
        answers = [await visitor.request(method, path) for _ in range(4)]
        return [status for status, _ in answers], answers[-1][1]["reason"]

    code, _ = await visitor.playing("Anna", "Bram")
    assert await statuses("POST", "/api/tables") == ([200, 200, 429, 429], "server.too-many-tables")
    assert await statuses("GET", f"/api/tables/{code}/record") == (
        [200] * 3 + [429],
        "server.too-many-records",
    )
    assert await statuses("GET", "/api/tables/222222") == ([404] * 3 + [429], "server.too-many-guesses")
    assert (await visitor.hello("222223")).last["reason"] == "server.too-many-guesses"
    assert (await visitor.get("/t/222224"))[0] == 429
    # Those who were playing already can still come back.
    assert (await visitor.hello(code)).last["type"] == "update"


def test_right_codes_cost_nothing_but_tell_nothing_once_the_guesses_are_used_up():
    door = Limiter(Limits(wrong_codes=THREE_EVER))
    for code in "ABCDEF":
        door.guess("school", code)
        door.knows("school", code)
    for code in "XYZ":
        door.guess("school", code)
    with pytest.raises(Denied):
        door.guess("school", "G")


async def test_connections_are_limited_but_spectators_cannot_keep_a_player_out(own_server):
    _, visitor = await own_server(limits=Limits(connections_per_address=6, connections_per_table=3))
    code, wires = await visitor.playing("Anna", "Bram")
    held = [await visitor.hello(code)]
    crowded = await visitor.hello(code)
    assert (crowded.last["reason"], await crowded.hear()) == ("server.table-crowded", None)
    held.append(await visitor.hello(code, wires[0].secret))
    assert held[-1]["you"] == wires[0]["you"]

    other = await visitor.new_table()
    held += [await visitor.hello(other) for _ in range(2)]
    assert (await (await visitor.dial(other)).hear())["reason"] == "server.too-many-connections"


async def test_a_fast_sender_is_slowed_down_and_only_endless_mistakes_close_the_connection(own_server):
    _, visitor = await own_server(limits=Limits(messages=Rate(5, 200), refusals=THREE_EVER))
    code = await visitor.new_table()
    fast = await visitor.join(code, "Anna")
    for number in range(50):
        await fast.say("return", id=str(number))
    assert [(await fast.answer())["id"] for _ in range(50)] == list(map(str, range(50)))
    assert fast.last["type"] == "done"

    reasons = [(await fast.ask("nonsense"))["reason"] for _ in range(4)] + [(await fast.hear())["reason"]]
    assert reasons == ["server.malformed"] * 4 + ["server.too-many-messages"]
    assert await fast.hear() is None


async def test_a_sender_over_its_rate_waits_while_the_others_play_on(own_server):
    _, visitor = await own_server(limits=Limits(messages=Rate(30, 1e-3)))
    code, wires = await visitor.playing("Anna", "Bram")
    fast = await visitor.hello(code)
    for _ in range(40):
        await fast.say("return")
    for _ in range(29):  # its hello was the thirtieth
        await fast.answer()
    await play_on(wires, 3)
    assert [(await fast.hear())["type"] for _ in range(3)] == ["update"] * 3


async def test_a_client_that_says_nothing_is_not_waited_for(own_server):
    server, visitor = await own_server(limits=Limits(hello_seconds=0.5))
    wire = await visitor.dial("222222")
    assert ((await wire.hear())["reason"], await wire.hear()) == ("server.too-slow", None)

    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(b"POST /api/tables HTTP/1.1\r\nHost: x\r\nContent-Length: 10\r\n\r\n{")
    assert b"408" in await reader.readline()
    writer.close()

    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(b"GET /hea")
    assert await asyncio.wait_for(reader.read(), PATIENCE) == b""
    writer.close()


async def test_a_client_that_misses_its_heartbeat_becomes_absent(own_server):
    _, visitor = await own_server(limits=Limits(heartbeat_seconds=1))
    code = await visitor.new_table()
    asleep = await visitor.join(code, "Anna")  # a wire answers pings only while it reads
    async with asyncio.timeout(PATIENCE):
        while (await visitor.summary(code))["table"]["members"][0]["present"]:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    assert (await visitor.hello(code, asleep.secret))["you"] == asleep["you"]


def small_socket(address):
    made = socket.socket(*address[:3])
    made.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    return made


async def test_a_client_that_stops_reading_is_dropped_and_the_others_play_on(own_server):
    server, visitor = await own_server(limits=Limits(unread_bytes=20_000))
    code, wires = await visitor.playing("Anna", "Bram")
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(socket_factory=small_socket)) as session:
        stuck = Wire(await session.ws_connect(f"{server.url}/api/tables/{code}/socket"))
        await stuck.say("hello", version=1, secret="a-secret-that-is-long-enough")
        await stuck.do("join", name="Cas")
        stuck.socket._writer.transport.pause_reading()
        await wires[0].until(lambda: len(wires[0]["table"]["members"]) == 3)
        for _ in range(2000):
            await play_on(wires)
            if not wires[0]["table"]["members"][2]["present"]:
                break
        assert not wires[0]["table"]["members"][2]["present"]
        await play_on(wires, 3)
    assert server.log.read_text() == ""


async def test_changing_the_rules_counts_as_work_on_rule_files(own_server):
    _, visitor = await own_server(limits=Limits(rule_work=Rate(500, 0.001)))
    host = await visitor.join(await visitor.new_table(), "Anna")
    answers = [await host.ask("setrules", text=f"hand_size = {size}") for size in (4, 5, 6)]
    assert [answer.get("reason") for answer in answers] == [None, None, "server.too-many-rules"]


async def test_the_jobs_of_one_address_let_another_go_in_between():
    limiter, done = Limiter(Limits(jobs=3)), []

    async def job(address):
        async with limiter.in_line(address, "records"):
            await asyncio.sleep(0)
            done.append(address)

    outcomes = await asyncio.gather(*map(job, "AAAAB"), return_exceptions=True)
    assert (done, outcomes[3].reason) == (list("ABAA"), "server.busy")
