from tests.hosting.fixtures import database, postgres  # noqa: F401
