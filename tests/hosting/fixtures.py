"""For the conftest of each folder whose tests need PostgreSQL or nginx."""

import os

import pytest

from tests.hosting.parts import Postgres, program


def need(name, *programs):
    if not all(map(program, programs)):
        # In CI, a part that is missing must not pass for green.
        excuse = pytest.fail if os.environ.get("PESTEN_SKIP_NOTHING") else pytest.skip
        excuse(f"{name} is not installed, so hosting with it is not tested")


@pytest.fixture(scope="session")
def postgres():
    need("PostgreSQL", "initdb", "postgres")
    with Postgres("shared_buffers=16MB") as postgres:
        yield postgres


@pytest.fixture
def database(postgres):
    """The URL of an empty one."""
    return postgres.new_database()
