import pytest

from pesten.store.sqlite import SqliteStore
from tests.table.kitchen import Kitchen


@pytest.fixture
async def kitchen(tmp_path):
    store = SqliteStore(tmp_path / "tables.sqlite3")
    kitchen = Kitchen(store)
    yield kitchen
    await kitchen.close()
    await store.close()
