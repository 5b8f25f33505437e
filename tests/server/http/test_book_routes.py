import pytest

from pesten.server.config import Config
from tests.server.rig import on_turn

QUICK = "hand_size = 1\nknock = 'off'\n[cards.any]\nwild = true\n"


async def finished(visitor):
    code, wires = await visitor.playing("Oma", "=Sem", rules_text=QUICK, rounds=1)
    winner = on_turn(wires)
    await winner.play(winner.legal_moves[0])
    return code, wires, winner["table"]["winners"]


async def test_the_history_has_the_matches_and_totals_and_exports_as_csv(visitor):
    code, _, winners = await finished(visitor)
    _, found = await visitor.get(f"/api/tables/{code}/history")
    [match] = found["matches"]
    assert (match["winners"], len(match["rounds"]), match["rules"]) == (winners, 1, ["Own rules"])
    assert [(one["matches_won"], one["rounds_won"]) for one in found["totals"]] == [(1, 1), (0, 0)]
    assert found["totals"][0]["name"] == winners[0]
    _, text = await visitor.get(f"/api/tables/{code}/history.csv")
    assert [line.split(",")[4] for line in text.splitlines()] == ["player", "Oma", "'=Sem"]


@pytest.mark.parametrize(
    ("part", "status"), [("history?before=x", 400), ("record?round=-1", 400), ("record?match=1&round=2", 404)]
)
async def test_a_wrong_number_is_refused_in_words(visitor, part, status):
    code, _, _ = await finished(visitor)
    got, body = await visitor.get(f"/api/tables/{code}/{part}")
    assert (got, body["type"]) == (status, "refused")


async def test_a_deleted_table_is_gone_for_everyone(visitor):
    code, (host, guest), _ = await finished(visitor)
    assert (await guest.ask("delete"))["reason"] == "table.host-only"
    await host.do("delete")
    assert await guest.answer() is None
    assert (await visitor.hello(code, guest.secret)).last["reason"] == "server.no-table"
    for part in ("", "/history", "/history.csv", "/record"):
        assert (await visitor.get(f"/api/tables/{code}{part}"))[0] == 404


async def test_a_named_table_says_how_long_the_servers_host_keeps_it(own_server):
    _, visitor = await own_server("--keep-named-days", 400)
    code, (host, _), _ = await finished(visitor)
    assert (await visitor.get(f"/api/tables/{code}/history"))[1]["kept_days"] == 90
    await host.do("rename", name="Ons")
    assert (await visitor.get(f"/api/tables/{code}/history"))[1]["kept_days"] == 400


@pytest.mark.parametrize(
    ("days", "chosen", "kept"),
    [(90, None, 730), (1000, None, 1000), (None, None, None), (90, 0, None), (None, 9, 9)],
)
def test_a_name_never_shortens_the_time_unless_the_host_says_so(tmp_path, days, chosen, kept):
    assert Config(tmp_path, keep_days=days, keep_named_days=chosen).keeping == (days, kept)
