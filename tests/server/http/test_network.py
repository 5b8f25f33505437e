"""Opening to the home network. A second loopback address plays it, so nothing leaves this machine."""

import asyncio
import os
import socket
import sys

import aiohttp
import pytest

from pesten.server.process import running

HOME = "127.0.0.2"


@pytest.fixture
async def url(tmp_path, monkeypatch):
    try:
        socket.create_server((HOME, 0)).close()
    except OSError:
        pytest.skip("this system has only one loopback address")
    monkeypatch.setattr(running, "lan_address", lambda: HOME)
    async with running.serving(running.Config(tmp_path / "tables.sqlite3")) as server:
        yield server.url


async def ask(method, url, headers=None):
    async with aiohttp.ClientSession() as session, session.request(method, url, headers=headers) as response:
        return response.status, await (
            response.json() if "json" in response.content_type else response.text()
        )


async def test_a_browser_on_this_computer_lets_the_phones_in(url):
    home = url.replace("127.0.0.1", HOME)
    _, table = await ask("POST", f"{url}/api/tables")
    _, before = await ask("GET", f"{url}/api/tables/{table['code']}/qr.svg")
    assert await ask("GET", f"{url}/api/network") == (200, {"open": False, "can_open": True, "origin": None})
    with pytest.raises(aiohttp.ClientConnectorError):
        await ask("GET", f"{home}/healthz")

    for _ in range(2):
        opened = await ask("POST", f"{url}/api/network", {"Origin": url})
        assert opened == (200, {"open": True, "can_open": False, "origin": home})
    assert (await ask("GET", f"{home}/healthz"))[0] == 200
    _, after = await ask("GET", f"{url}/api/tables/{table['code']}/qr.svg")
    assert after.startswith("<svg")
    assert before != after == (await ask("GET", f"{home}/api/tables/{table['code']}/qr.svg"))[1]


@pytest.mark.parametrize(
    "headers",
    [
        {"X-Forwarded-For": "203.0.113.5"},
        {"Forwarded": "for=203.0.113.5"},
        {"X-Real-IP": "203.0.113.5"},
        {"Via": "1.1 proxy"},
        {"Connection": "close"},
        {"Host": "pesten.example", "Origin": "http://pesten.example"},
        {"Origin": "http://elsewhere.example"},
    ],
    ids=lambda headers: next(iter(headers)),
)
async def test_nobody_behind_a_proxy_or_on_another_site_can(url, headers):
    assert (await ask("POST", f"{url}/api/network", {"Origin": url, **headers}))[0] == 403
    assert not (await ask("GET", f"{url}/api/network"))[1]["open"]


async def test_without_a_home_network_it_says_so(url, monkeypatch):
    monkeypatch.setattr(running, "lan_address", lambda: None)
    status, refused = await ask("POST", f"{url}/api/network", {"Origin": url})
    assert (status, refused["reason"]) == (409, "server.no-network")


async def test_a_bare_pesten_serves_and_opens_the_browser_also_when_its_port_is_taken(tmp_path):
    servers, urls = [], []
    try:
        for folder in ("one", "other"):
            environment = {**os.environ, "PESTEN_DATA": str(tmp_path / folder), "BROWSER": "echo opened %s"}
            servers.append(
                await asyncio.create_subprocess_exec(
                    sys.executable, "-m", "pesten", env=environment, stdout=-1
                )
            )
            urls.append(
                await anext(
                    line.split()[1].decode() async for line in servers[-1].stdout if b"opened" in line
                )
            )
        assert urls[0] != urls[1]
        assert [(await ask("GET", f"{url}/healthz"))[0] for url in urls] == [200, 200]
    finally:
        for server in servers:
            server.terminate()
            await server.communicate()
