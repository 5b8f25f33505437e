from tests.released.first_release import first_release  # noqa: F401
from tests.server.conftest import server, visitor  # noqa: F401
