from tests.server.conftest import own_server, server, visitor

__all__ = ["own_server", "server", "visitor"]
