"""One server on SQLite behind nginx with TLS, as the manual sets it up."""

import asyncio
import ssl
import subprocess

import aiohttp
import pytest

from tests.server.rig import PATIENCE, PESTEN, Visitor, environment


@pytest.fixture
async def site(host, tmp_path):
    return await host(str(tmp_path / "tables.sqlite3"), count=1, PESTEN_LIMIT="new-tables=2:0.0001")


async def test_a_match_is_played_over_tls_by_the_link_that_the_server_gives(site, tmp_path):
    trusting = ssl.create_default_context(cafile=site.nginx.certificate)
    secure = Visitor(site.nginx.tls_url, site.front.session)
    _, table = await secure.request(
        "POST", "/api/tables", json={"rounds": 1, "start_at": 2}, ssl=trusting, headers={"Origin": secure.url}
    )
    assert table["link"] == f"{secure.url}/t/{table['code']}"

    def join(name):
        variables = environment(tmp_path / name) | {"SSL_CERT_FILE": str(site.nginx.certificate)}
        command = [*PESTEN, "join", table["link"], "--name", name, "--bot", "normal"]
        return subprocess.run(command, env=variables, capture_output=True, timeout=PATIENCE)

    players = await asyncio.gather(*(asyncio.to_thread(join, name) for name in ("Anna", "Bram")))
    assert [(player.returncode, player.stderr) for player in players] == [(0, b"")] * 2
    assert (await site.front.summary(table["code"]))["state"] == "finished"

    plain = f"http://127.0.0.1:{site.nginx.redirect_port}/t/ABC"
    async with site.front.session.get(plain, allow_redirects=False) as response:
        assert response.headers["Location"] == "https://127.0.0.1/t/ABC"


async def test_limits_count_for_each_player_behind_the_proxy_whatever_they_claim(site):
    async def new_tables(address):
        connector = aiohttp.TCPConnector(local_addr=(address, 0))
        async with aiohttp.ClientSession(connector=connector) as session:
            visitor, claims = Visitor(site.nginx.url, session), ("192.0.2.1", "192.0.2.2", "192.0.2.3")
            return [
                (await visitor.request("POST", "/api/tables", headers={"X-Forwarded-For": claim}))[0]
                for claim in claims
            ]

    assert await new_tables("127.0.0.2") == await new_tables("127.0.0.3") == [200, 200, 429]
    assert not (await site.front.get("/api/network"))[1]["can_open"]
