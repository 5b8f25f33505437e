"""Every release serves the tables that earlier ones stored. `tables.json` has what their players saw then."""

import json
import shutil
from pathlib import Path

import pytest

import pesten
from pesten.store.postgres.schema import MIGRATIONS
from pesten.store.sqlite_file import VERSION
from tests.hosting.fixtures import database, postgres  # noqa: F401
from tests.server.rig import Server, play_on, visiting

RELEASED = Path(__file__).parent


def holds(now, then):
    """A later release may say more."""
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def rounds_of(record):
    return [
        (names, game.rules, game.moves, game.shuffles) for names, game in pesten.read_record(record).played
    ]


def test_the_current_schemas_have_their_fixtures():
    assert (RELEASED / str(VERSION) / "tables.sqlite3").is_file()
    assert (RELEASED / str(len(MIGRATIONS)) / "tables.postgres.sql").is_file()


@pytest.mark.parametrize(
    "stored",
    [
        *sorted(RELEASED.glob("*/*.sqlite3")),
        *(pytest.param(dump, marks=pytest.mark.slow) for dump in sorted(RELEASED.glob("*/*.sql"))),
    ],
    ids=lambda path: f"{path.parent.name}/{path.name}",
)
async def test_a_match_goes_on_from_where_it_stood(stored, tmp_path, request):
    then = json.loads(stored.with_name("tables.json").read_text("utf-8"))
    if stored.suffix == ".sql":
        place = request.getfixturevalue("database")
        request.getfixturevalue("postgres").run(stored.read_text("utf-8"), place)
    else:
        place = shutil.copy(stored, tmp_path)

    with Server(tmp_path / "server", "--db", place, "--keep-days", 0) as server:
        async with visiting(server.url) as visitor:
            code = then["playing"]
            wires = [await visitor.hello(code, secret) for secret in then["secrets"]]
            assert [wire["hand"]["cards"] for wire in wires] == then["hands"]
            assert holds(wires[-1]["table"], then["table"])
            assert (await visitor.summary(code))["moves"] == then["moves"]
            assert rounds_of((await visitor.get(f"/api/tables/{code}/record"))[1]) == rounds_of(
                then["record"]
            )
            book = (await visitor.get(f"/api/tables/{code}/history"))[1]
            assert [one["winners"] for one in book["current"]["rounds"]] == [
                [names[game.winner]] for names, game in pesten.read_record(then["record"]).played
            ]
            assert holds(book, then.get("history", {}))
            assert book["current"]["date"] or stored.suffix == ".sql"
            await wires[0].socket.send_json(then["last command"])
            assert holds(await wires[0].answer(), then["its answer"])
            await play_on(wires)
            assert (await visitor.summary(then["lobby"]))["players"] == ["Daan"]
    assert server.log.read_text() == ""
