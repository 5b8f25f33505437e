import pytest

from pesten.store.sqlite import SqliteStore
from tests.table.rig import Rig
from tests.table.two_servers import Street


@pytest.fixture
async def rig(tmp_path):
    store = SqliteStore(tmp_path / "tables.sqlite3")
    rig = Rig(store)
    yield rig
    await rig.close()
    await store.close()


@pytest.fixture
async def street(tmp_path):
    store = SqliteStore(tmp_path / "tables.sqlite3")
    street = Street(store)
    yield street
    await street.close()
    await street.far.table.close()
    await store.close()
