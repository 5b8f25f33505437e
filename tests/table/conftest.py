import pytest

from pesten.store.sqlite import SqliteStore
from tests.table.rig import Rig


@pytest.fixture
async def rig(tmp_path):
    store = SqliteStore(tmp_path / "tables.sqlite3")
    rig = Rig(store)
    yield rig
    await rig.close()
    await store.close()
