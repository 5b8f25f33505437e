from tests.server.conftest import server, visitor

__all__ = ["server", "visitor"]
