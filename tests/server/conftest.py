from contextlib import AsyncExitStack

import pytest

from tests.server.rig import Server, visiting


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by the tests that do it no harm. None of them may make it log a fault."""
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server
    assert server.log.read_text() == ""


@pytest.fixture
async def visitor(server):
    async with visiting(server.url) as visitor:
        yield visitor


@pytest.fixture
async def own_server(tmp_path):
    """Starts a server for this test alone, and gives it with a visitor."""
    async with AsyncExitStack() as stack:

        async def start(*arguments, folder="server", **options):
            server = stack.enter_context(Server(tmp_path / folder, *arguments, **options))
            return server, await stack.enter_async_context(visiting(server.url))

        yield start
