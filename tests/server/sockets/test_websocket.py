import asyncio
import json

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from pesten.server.limits import Limits, Rate
from tests.server.rig import PATIENCE, new_secret, play_on


def dial(visitor, code):
    return connect(f"{visitor.url.replace('http', 'ws')}/api/tables/{code}/socket", proxy=None)


async def test_a_message_may_come_in_fragments_that_split_a_letter(visitor):
    code = await visitor.new_table()
    async with dial(visitor, code) as socket, asyncio.timeout(PATIENCE):
        await socket.send(json.dumps({"type": "hello", "version": 1, "secret": new_secret()}))
        await socket.recv()
        await socket.send([bytes([byte]) for byte in '{"type": "join", "name": "Zoë"}'.encode()], text=True)
        assert json.loads(await socket.recv())["table"]["members"][0]["name"] == "Zoë"


async def test_a_ping_is_answered_and_a_close_is_returned(visitor):
    async with dial(visitor, await visitor.new_table()) as socket, asyncio.timeout(PATIENCE):
        await (await socket.ping(b"there?"))
        await socket.close(4000)
        assert socket.close_code == 4000


@pytest.mark.parametrize(
    ("frame", "close_code"),
    [(b"\x81\x81\0\0\0\0\xff", 1007), (b"\x81\x02{}", 1002), (b"\x80\x80\0\0\0\0", 1002)],
    ids=["not UTF-8", "no mask", "a fragment of nothing"],
)
async def test_a_broken_frame_closes_with_its_reason(visitor, frame, close_code):
    async with dial(visitor, await visitor.new_table()) as socket, asyncio.timeout(PATIENCE):
        socket.transport.write(frame)
        with pytest.raises(ConnectionClosed):
            await socket.recv()
        assert socket.close_code == close_code


async def test_a_command_counts_if_the_client_leaves_at_once(visitor):
    code = await visitor.new_table()
    watcher = await visitor.hello(code)
    async with dial(visitor, code) as socket:
        await socket.send(json.dumps({"type": "hello", "version": 1, "secret": new_secret()}))
        await socket.send(json.dumps({"type": "join", "name": "Anna"}))
        socket.transport.close()
    await watcher.until(lambda: watcher["table"]["members"])
    assert watcher["table"]["members"][0]["name"] == "Anna"


async def test_more_than_the_server_buffers_is_read_in_the_end(own_server):
    _, visitor = await own_server(limits=Limits(messages=Rate(100_000, 1)))
    code, wires = await visitor.playing("Anna", "Bram")
    fast = await visitor.hello(code)
    for number in range(100):
        await fast.socket.send_str(json.dumps({"type": "ping", "id": str(number)}) + " " * 10_000)
    assert [(await fast.answer())["id"] for _ in range(100)] == list(map(str, range(100)))
    await play_on(wires)


async def test_a_client_that_answers_the_heartbeat_stays(own_server):
    _, visitor = await own_server(limits=Limits(heartbeat_seconds=1))
    wire = await visitor.hello(await visitor.new_table(), autoping=False)
    for _ in range(2):
        ping = await wire.socket.receive(PATIENCE)
        assert ping.type.name == "PING"
        await wire.socket.pong(ping.data)
    assert (await wire.ask("ping"))["type"] == "done"
