import asyncio
import socket
from contextlib import AsyncExitStack, suppress
from dataclasses import replace

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from pesten.client import remote
from pesten.client.links import CannotJoin, Link
from pesten.client.remote import connect, new_table
from pesten.protocol.commands import AddBot, Join, SetRules
from tests.server.rig import catch_up, eventually, new_secret, play_on


class Cable:
    """Stands between a client and the server, and can lose answers or be cut."""

    def __init__(self, port):
        self.port = port
        self.loses_answers = False
        self.plugged_in = True
        self._ends = []

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self.cut()
        self._listener.close()

    def cut(self):
        self.plugged_in = self.loses_answers = False
        for end in self._ends:
            end.close()

    async def _connect(self, from_client, to_client):
        self._ends.append(to_client)
        if not self.plugged_in:
            to_client.close()
            return
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.port)
        self._ends.append(to_server)
        await asyncio.gather(
            self._pass(from_client, to_server, False), self._pass(from_server, to_client, True)
        )

    async def _pass(self, source, target, answers):
        with suppress(ConnectionError):
            while data := await source.read(65536):
                if not (answers and self.loses_answers):
                    target.write(data)
        target.close()


@pytest.fixture
async def cable(server):
    async with Cable(server.port) as cable:
        yield cable


@pytest.fixture
async def dial():
    async with AsyncExitStack() as stack:

        async def dial(url, code, secret=None):
            connection = await connect(Link.parse(f"{url}/t/{code}"), secret or new_secret(), "en")
            stack.push_async_callback(connection.close)
            return connection

        yield dial


async def test_a_command_whose_answer_was_lost_is_sent_again_and_has_one_effect(visitor, cable, dial):
    code = await visitor.new_table()
    host, watcher = await dial(cable.url, code), await visitor.hello(code)
    await host.send(Join("Anna"))
    cable.loses_answers = True
    adding = asyncio.create_task(host.send(AddBot("random")))
    await watcher.until(lambda: len(watcher["table"]["members"]) == 2)
    cable.cut()
    cable.plugged_in = True

    assert await adding is None
    assert len(host.now.table.members) == len((await visitor.summary(code))["players"]) == 2


async def test_a_connection_shows_being_offline_and_comes_back_with_what_it_missed(visitor, cable, dial):
    code, wires = await visitor.playing("Anna", "Bram")
    away, stayed = [await dial(url, code, wires[0].secret) for url in (cable.url, visitor.url)]
    told = away.now.story
    cable.cut()
    await eventually(lambda: not away.now.online)
    await play_on(wires, 4)
    await catch_up(wires)
    cable.plugged_in = True
    await eventually(lambda: away.now.online and stayed.now.seq == wires[0]["seq"])

    assert replace(away.now, news=(), events=()) == replace(stayed.now, news=(), events=())
    assert told + away.now.news == stayed.now.story


async def test_a_line_that_goes_dead_without_closing_is_noticed(visitor, cable, dial, monkeypatch):
    connection = await dial(cable.url, await visitor.new_table())
    # Only a second socket gets the short heartbeat, since a first that is too slow is not tried again.
    monkeypatch.setattr(remote, "_HEARTBEAT_SECONDS", 0.2)
    cable.cut()
    await eventually(lambda: not connection.now.online)
    cable.plugged_in = True
    await eventually(lambda: connection.now.online)
    cable.loses_answers = True
    await eventually(lambda: not connection.now.online)


async def test_it_gives_up_when_the_table_is_gone(own_server, cable, dial):
    server, visitor = await own_server()
    shared_port, cable.port = cable.port, server.port
    connection = await dial(cable.url, await visitor.new_table())
    cable.cut()
    joining = asyncio.create_task(connection.send(Join("Anna")))
    cable.port, cable.plugged_in = shared_port, True

    with pytest.raises(CannotJoin, match="no table with this code"):
        await joining
    connection.waiting()
    with pytest.raises(CannotJoin, match="no table with this code"):
        await connection.next()


async def test_another_version_of_the_protocol_is_refused_in_words(visitor, dial, monkeypatch):
    monkeypatch.setattr(remote, "VERSION", 99)
    with pytest.raises(CannotJoin, match="version 99"):
        await dial(visitor.url, await visitor.new_table())


async def test_a_server_that_cannot_be_reached_at_the_start_is_not_waited_for(dial):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}"
        for attempt in (dial(url, "222222"), new_table(Link.parse(url), "en")):
            with pytest.raises(CannotJoin) as error:
                await attempt
            assert error.value.reason == "client.unreachable"


async def test_some_other_web_server_is_recognised_as_such(dial):
    async with TestServer(web.Application(), host="127.0.0.1") as other:
        url = f"http://127.0.0.1:{other.port}"
        for attempt in (dial(url, "222222"), new_table(Link.parse(url), "en")):
            with pytest.raises(CannotJoin) as error:
                await attempt
            assert error.value.reason == "client.not-pesten"


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (SetRules(text="#" * 2_000_000), "server.too-large"),
        (Join("x" * 500), "server.malformed"),
        (Join("An\udcffna"), "server.malformed"),
    ],
    ids=["large", "long", "not-unicode"],
)
async def test_a_command_that_the_server_cannot_read_still_gets_an_answer(visitor, dial, command, reason):
    connection = await dial(visitor.url, await visitor.new_table())
    assert (await connection.send(command)).reason == reason
    assert await connection.send(Join("Anna")) is None


async def test_closing_ends_a_command_that_waits(visitor, cable, dial):
    connection = await dial(cable.url, await visitor.new_table())
    cable.cut()
    joining = asyncio.create_task(connection.send(Join("Anna")))
    await eventually(lambda: not connection.now.online)
    await connection.close()
    with pytest.raises(CannotJoin):
        await joining
