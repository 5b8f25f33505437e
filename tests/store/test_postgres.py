import asyncio
import os
import signal

import pytest

from pesten.store import StoreError
from pesten.store.opening import database_named
from pesten.store.postgres import pubsub, schema
from pesten.store.postgres.address import Address
from pesten.store.postgres.log import PostgresStore
from pesten.store.postgres.reconnecting import Reconnecting
from tests.server.rig import eventually


class Ear:
    def __init__(self):
        self.heard = []

    def __getattr__(self, kind):
        return lambda *what: self.heard.append((kind, *what))

    def of(self, kind):
        return [tuple(what) for heard, *what in self.heard if heard == kind]


@pytest.fixture
async def listening(database):
    stores = []

    async def one_more(url=database):
        stores.append(await PostgresStore.open(url))
        await stores[-1].pubsub.listen(ear := Ear())
        return stores[-1], ear

    yield one_more
    for store in stores:
        await store.close()


async def test_servers_that_start_together_make_the_schema_once(database, postgres):
    for store in await asyncio.gather(*(PostgresStore.open(database) for _ in range(8))):
        await store.close()
    assert postgres.run("SELECT * FROM pesten_version", database) == [(len(schema.MIGRATIONS),)]


async def test_a_migration_runs_once_and_wholly_or_not_at_all(listening, database, postgres, monkeypatch):
    old, _ = await listening()
    await old.append("T", 0, b"kept")
    released, addition = schema.MIGRATIONS, "ALTER TABLE pesten_tables ADD colour text"
    monkeypatch.setattr(schema, "MIGRATIONS", (*released, addition, "nonsense"))
    with pytest.raises(StoreError):
        await schema.migrate(Address(database))
    monkeypatch.setattr(schema, "MIGRATIONS", (*released, addition))
    await asyncio.gather(*(schema.migrate(Address(database)) for _ in range(4)))
    await old.append("T", 1, b"by a server of before")
    assert postgres.run("SELECT seq, colour FROM pesten_tables", database) == [(2, None)]

    monkeypatch.setattr(schema, "MIGRATIONS", released)
    with pytest.raises(StoreError) as refused:
        await PostgresStore.open(database)
    assert refused.value.reason == "store.newer"


async def test_all_hear_of_an_entry_and_the_others_of_a_note(listening):
    (one, first), (_, second) = await listening(), await listening()
    for _ in range(2):
        one.pubsub.say("T", "the same note")
    await eventually(lambda: len(second.of("said")) == 2)
    await one.append("T", 0, b"x")
    await eventually(lambda: first.of("appended") == second.of("appended") == [("T", 1)])
    assert {(code, note) for _, code, note in second.of("said")} == {("T", "the same note")}
    assert first.of("said") == []


async def test_two_games_in_two_schemas_of_one_database_do_not_hear_each_other(listening, database, postgres):
    postgres.run("CREATE SCHEMA other", database)
    (one, _), (other, ear) = await listening(), await listening(f"{database}?options=-csearch_path%3Dother")
    await one.append("ONE", 0, b"x")
    await other.append("OTHER", 0, b"x")
    await eventually(lambda: ear.of("appended"))
    assert (ear.of("appended"), await other.codes(5)) == ([("OTHER", 1)], ["OTHER"])


async def test_a_server_that_stops_beating_is_given_up(listening, monkeypatch):
    monkeypatch.setattr(pubsub, "_BEAT_SECONDS", 0.2)
    (gone, _), (_, ear) = await listening(), await listening()
    gone.pubsub.say("T", "here")
    await eventually(lambda: ear.of("said"))
    await gone.pubsub.close()
    await eventually(lambda: (ear.of("said")[0][0],) in ear.of("silent"))


async def test_connections_that_are_cut_mend_themselves(listening, database, postgres):
    store, ear = await listening()
    await store.append("T", 0, b"first")
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    postgres.run(f"SELECT pg_terminate_backend(pid, 5000) {others}", database)
    await store.append("T", 1, b"second")
    await eventually(lambda: len(ear.of("start_over")) >= 2)
    await store.append("T", 2, b"third")
    await eventually(lambda: ("T", 3) in ear.of("appended"))


async def test_a_connection_that_hangs_is_not_waited_for(database):
    line = Reconnecting(Address(database), patience=0.5)
    [(backend,)] = await line.run("SELECT pg_backend_pid()")
    os.kill(backend, signal.SIGSTOP)
    try:
        assert await line.run("SELECT pg_backend_pid()") != [(backend,)]
    finally:
        os.kill(backend, signal.SIGCONT)
        await line.close()


async def test_a_wrong_password_is_named_as_the_cause_and_not_repeated(postgres):
    with pytest.raises(StoreError) as refused:
        await PostgresStore.open(f"postgresql://pesten:geheim@127.0.0.1:{postgres.port}/postgres")
    assert "password authentication failed" in str(refused.value)
    assert "geheim" not in str(refused.value)


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://pesten:geheim%zz@127.0.0.1/pesten",
        "postgresql://pesten:x@geheim@127.0.0.1/pesten",
        "postgresql://pesten:x/geheim@127.0.0.1/pesten",
        "postgresql://pesten:geheim@[::1/pesten",
        "postgresql://127.0.0.1/pesten?wachtwoord=geheim",
        "postgresql:/pesten:geheim@127.0.0.1/pesten",
        "mysql://pesten:geheim@127.0.0.1/pesten",
        "host=127.0.0.1 password=geheim",
    ],
)
def test_a_mistyped_url_is_refused_without_its_password(url):
    with pytest.raises(StoreError) as refused:
        Address(database_named(url).text)
    assert refused.value.reason in ("store.bad-url", "store.unknown-url")
    assert "geheim" not in str(refused.value)
