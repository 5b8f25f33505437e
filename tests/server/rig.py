"""A real server process, and clients that speak raw JSON to it over loopback."""

import asyncio
import json
import os
import re
import secrets
import subprocess
import sys
from contextlib import asynccontextmanager

import aiohttp

from pesten.protocol import VERSION

PATIENCE = 60  # seconds; only a failing test waits this long
PESTEN = (sys.executable, "-m", "pesten")
# A name for the loopback address that a browser does not trust, as on a home network.
PLAIN_HOST = "pesten.test"


def environment(folder):
    # As on a user's computer: output is buffered, and the source is not compiled anew at every start.
    usual = {"PYTHONUNBUFFERED": "", "PYTHONDONTWRITEBYTECODE": ""}
    return os.environ | usual | {"PESTEN_DATA": str(folder), "LANGUAGE": "en", "PYTHONUTF8": "1"}


def run_pesten(folder, *arguments, typed=""):
    command = [*PESTEN, *map(str, arguments)]
    options = {"capture_output": True, "encoding": "utf-8", "timeout": PATIENCE}
    return subprocess.run(command, env=environment(folder), input=typed, **options)


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


class Server:
    """`pesten serve`. After `stop` or `kill`, `start` brings it back on the same port and database."""

    def __init__(self, folder, *arguments, limits=None, variables=None):
        folder.mkdir(exist_ok=True)
        self.folder, self.db, self.log = folder, folder / "tables.sqlite3", folder / "server.log"
        self.port = 0
        self._variables = environment(folder) | (variables or {})
        self._arguments = [*map(str, arguments)]
        if limits:
            self._arguments += [f"--limit={name}={value}" for name, value in vars(limits).items()]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def plain_url(self):
        """The same server outside a secure context. Only the tests' browser knows this name."""
        return f"http://{PLAIN_HOST}:{self.port}"

    def start(self):
        command = [*PESTEN, "serve", "--port", str(self.port), *self._arguments]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, env=self._variables, stdout=subprocess.PIPE, stderr=log, encoding="utf-8"
            )
        address = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert address, self.log.read_text()
        self.url, self.port = address[0], int(address[1])

    def stop(self):
        self.process.terminate()
        self._wait()

    def kill(self):
        self.process.kill()
        self._wait()

    def _wait(self):
        self.process.wait(PATIENCE)
        self.process.stdout.close()

    async def restart(self):
        self.kill()
        await asyncio.to_thread(self.start)


class Visitor:
    """Makes requests to one server, and closes its sockets afterwards."""

    def __init__(self, url, session):
        self.url, self.session = url, session

    async def request(self, method, path, **options):
        async with self.session.request(method, self.url + path, **options) as response:
            body = await response.text()
            return response.status, json.loads(body) if "json" in response.content_type else body

    async def get(self, path, **options):
        return await self.request("GET", path, **options)

    async def new_table(self, **fields):
        status, body = await self.request("POST", "/api/tables", json=fields)
        assert status == 200, body
        return body["code"]

    async def summary(self, code):
        return (await self.get(f"/api/tables/{code}"))[1]

    async def dial(self, code, **options):
        return Wire(await self.session.ws_connect(f"{self.url}/api/tables/{code}/socket", **options))

    async def hello(self, code, secret=None, **options):
        """A wire that has had the answer to its hello."""
        wire = await self.dial(code, **options)
        wire.secret = secret
        await wire.say("hello", version=VERSION, secret=secret, lang="en")
        await wire.hear()
        return wire

    async def join(self, code, name):
        wire = await self.hello(code, new_secret())
        await wire.do("join", name=name)
        return wire

    async def playing(self, *names, **fields):
        """A table whose first round is dealt, and a wire for each seat. No knock is ever too late."""
        code = await self.new_table(start_at=len(names), **fields)
        wires = [await self.join(code, name) for name in names]
        await wires[0].do("configure", grace=None)
        for wire in wires:
            await wire.do("agree", rules_number=1)
        await catch_up(wires)
        return code, wires


@asynccontextmanager
async def visiting(url):
    # No connection is kept for a next request, since tests kill the server in between.
    connector = aiohttp.TCPConnector(limit=0, force_close=True)
    async with aiohttp.ClientSession(connector=connector, headers={"Accept-Language": "en"}) as session:
        yield Visitor(url, session)


class Wire:
    """Reads only when told to. It keeps all that it heard, and what the updates add up to."""

    def __init__(self, socket):
        self.socket = socket
        self.secret = self.close_code = None
        self.said, self.heard = [], []
        self.known = {"seq": 0, "events": [], "story": []}

    def __getitem__(self, field):
        return self.known[field]

    @property
    def last(self):
        return json.loads(self.heard[-1])

    @property
    def legal_moves(self):
        return (self.known.get("hand") or {}).get("legal_moves", [])

    async def say(self, kind, **fields):
        self.said.append({"type": kind, **fields})
        await self.socket.send_json(self.said[-1])

    async def hear(self):
        """The next message, or None once the socket is closed."""
        kind, data, _ = await self.socket.receive(PATIENCE)
        if kind is aiohttp.WSMsgType.CLOSE:
            self.close_code = data  # the socket's own turns into 1006 if the server is gone before the reply
        if kind is not aiohttp.WSMsgType.TEXT:
            return None
        self.heard.append(data)
        message = json.loads(data)
        if message["type"] == "update":
            kept = {"events": [], "story": []} if message.get("restart") else self.known
            lists = {field: kept[field] + message.get(field, []) for field in ("events", "story")}
            self.known |= {"round": None, "hand": None} | message | lists
            self.known.pop("restart", None)
        return message

    async def answer(self):
        while (message := await self.hear()) and message["type"] == "update":
            pass
        return message

    async def ask(self, kind, **fields):
        await self.say(kind, **{"id": secrets.token_hex(4)} | fields)
        return await self.answer()

    async def do(self, kind, **fields):
        answer = await self.ask(kind, **fields)
        assert answer["type"] == "done", answer
        return answer

    async def play(self, move, **fields):
        return await self.ask("play", move=move, step=self["round"]["step"], **fields)

    async def until(self, condition):
        while not condition():
            assert await self.hear(), "the socket closed"

    async def settle(self):
        """Takes in all that the server sent before now, by way of a question that changes nothing."""
        await self.ask("grant", member=0, claim=0, id="")


def new_secret():
    return secrets.token_urlsafe(24)


def on_turn(wires):
    return next(wire for wire in wires if wire.legal_moves)


async def catch_up(wires):
    seq = max(wire["seq"] for wire in wires)
    for wire in wires:
        await wire.until(lambda wire=wire: wire["seq"] >= seq)


async def play_on(wires, moves=1):
    """Makes the first legal move so many times, and has a next round dealt if that is needed."""
    for _ in range(moves):
        wire = on_turn(wires)
        answer = await wire.play(wire.legal_moves[0] + "!")
        assert answer["type"] == "done", answer
        await catch_up(wires)
        if wire["table"]["stage"] == "between":
            for player in wires:
                await player.do("ready", round=wire["table"]["round"])
            await catch_up(wires)
