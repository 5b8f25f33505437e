import asyncio
from contextlib import AsyncExitStack
from dataclasses import dataclass

import pytest

from tests.hosting.fixtures import database, need, postgres  # noqa: F401
from tests.hosting.parts import Nginx, Postgres
from tests.server.rig import Server, Visitor, visiting


@dataclass
class Site:
    servers: list[Server]
    doors: list[Visitor]  # straight to each server
    nginx: Nginx
    front: Visitor  # through nginx


@pytest.fixture
def nginx_installed():
    need("nginx", "nginx", "openssl")


@pytest.fixture
async def host(tmp_path, nginx_installed):
    """Starts servers all at once, behind nginx, and configured by variables alone."""
    async with AsyncExitStack() as stack:

        async def start(url, count=2, **variables):
            variables |= {"PESTEN_DB": url, "PESTEN_TRUSTED_PROXY": "127.0.0.1"}
            servers = [Server(tmp_path / f"server{number}", variables=variables) for number in range(count)]
            await asyncio.gather(*(asyncio.to_thread(stack.enter_context, server) for server in servers))
            nginx = stack.enter_context(Nginx(tmp_path / "nginx", [server.port for server in servers]))
            *doors, front = [
                await stack.enter_async_context(visiting(part.url)) for part in (*servers, nginx)
            ]
            return Site(servers, doors, nginx, front)

        yield start


@pytest.fixture
def own_postgres():
    """For a test that does it harm."""
    need("PostgreSQL", "initdb", "postgres")
    with Postgres("shared_buffers=16MB") as own:
        yield own
