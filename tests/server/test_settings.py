"""Being behind a proxy, the log and the metrics."""

import asyncio
import io
import json
import logging
from types import SimpleNamespace

import pytest
import segno
from multidict import CIMultiDict
from prometheus_client.parser import text_string_to_metric_families
from typer.main import get_command

from pesten.cli import app
from pesten.server.config import read_limits, read_proxies, read_public_url
from pesten.server.errors import CannotServe
from pesten.server.http.proxies import client_of
from pesten.server.limits import Limits, Rate
from pesten.server.process.logs import Repeats
from tests.server.rig import Visitor, on_turn, play_on, run_pesten

PUBLIC = "https://pesten.example.org"


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("192.0.2.7", ["198.51.100.1"], "192.0.2.7"),
        ("10.0.0.1", [], "10.0.0.1"),
        ("10.0.0.1", ["198.51.100.1, 192.0.2.7"], "192.0.2.7"),
        ("10.0.0.1", ["198.51.100.1", "192.0.2.7 , 10.0.0.2"], "192.0.2.7"),
        ("::ffff:10.0.0.1", ["192.0.2.7:4711"], "192.0.2.7"),
        ("::1", ["[2001:db8::1]:4711"], "2001:db8::1"),
        ("10.0.0.1", ["192.0.2.7, unknown"], "10.0.0.1"),
    ],
)
def test_a_forwarded_address_counts_only_if_a_named_proxy_gives_it(peer, forwarded, client):
    request = SimpleNamespace(remote=peer, headers=CIMultiDict(("X-Forwarded-For", x) for x in forwarded))
    assert str(client_of(request, read_proxies(["10.0.0.0/8, ::1"]))) == client


async def test_without_a_named_proxy_no_forwarded_header_is_believed(own_server):
    _, visitor = await own_server("--limit", "new-tables=1:0.0001")
    answers = []
    for claim in ("192.0.2.1", "192.0.2.2"):
        headers = {"X-Forwarded-For": claim, "X-Forwarded-Proto": "https"}
        answers.append(await visitor.request("POST", "/api/tables", headers=headers))
    assert [status for status, _ in answers] == [200, 429]
    assert answers[0][1]["link"].startswith("http://")


async def test_the_public_url_is_in_links_and_qr_codes_and_its_pages_may_act(own_server):
    _, visitor = await own_server(variables={"PESTEN_PUBLIC_URL": "HTTPS://Pesten.example.org/"})
    _, table = await visitor.request("POST", "/api/tables", headers={"Origin": PUBLIC})
    assert table["link"] == f"{PUBLIC}/t/{table['code']}"
    picture = io.BytesIO()
    segno.make_qr(table["link"], error="m").save(picture, kind="svg", border=3)
    modules = picture.getvalue().decode().rpartition(' d="')[2].partition('"')[0]
    assert modules in (await visitor.get(f"/api/tables/{table['code']}/qr.svg"))[1]
    assert (await visitor.get("/api/network"))[1] == {"open": True, "can_open": False, "origin": PUBLIC}
    for origin in ("http://pesten.example.org", f"{PUBLIC}.evil.example", "null", "://"):
        assert (await visitor.request("POST", "/api/tables", headers={"Origin": origin}))[0] == 403


def test_limits_are_read_as_numbers_and_rates():
    limits = read_limits(["connections-per-address=5000, IDLE_SECONDS=0.5", "new-tables=10:0.1"])
    assert limits == Limits(connections_per_address=5000, idle_seconds=0.5, new_tables=Rate(10, 0.1))


@pytest.mark.parametrize(
    ("read", "typed", "named"),
    [
        (read_public_url, "pesten.example.org", "https://"),
        (read_public_url, "https://example.org/pesten", "without a path"),
        (read_public_url, "https://user:geheim@example.org", "https://"),
        (read_proxies, ["nginx"], "‘nginx’"),
        (read_limits, ["conections=5"], "connections-per-address"),
        (read_limits, ["new-tables=5"], "new-tables=300:0.5"),
        *((read_limits, [f"connections{rest}"], "connections=25000") for rest in ("", "=0", "=1.5", "=1:2")),
        (read_limits, ["idle-seconds=nan"], "idle-seconds=60"),
    ],
)
def test_a_mistyped_setting_says_what_would_do(read, typed, named):
    with pytest.raises(CannotServe) as refused:
        read(typed)
    assert named in refused.value.explain("en")
    assert "geheim" not in refused.value.explain("en")


def test_every_setting_is_also_a_variable(tmp_path):
    text = "".join(run_pesten(tmp_path, "serve", "--help").stdout.split())
    flags = {part.split("[")[0] for part in text.split("envvar:PESTEN_")[1:]}
    options = get_command(app).commands["serve"].params
    assert len(flags) == len(options) > 10


async def test_the_log_is_json_and_holds_no_code_or_secret(own_server):
    server, visitor = await own_server("--log-format", "json", "--log-level", "INFO")
    code, wires = await visitor.playing("Anna", "Bram")
    await visitor.summary(code)
    await visitor.get(f"/nothing/{code}")
    server.process.terminate()
    await asyncio.gather(asyncio.to_thread(server.process.wait), *(wire.answer() for wire in wires))
    text = server.log.read_text()
    lines = [json.loads(line) for line in text.splitlines()]
    assert [line["event"] for line in lines if "route" not in line] == ["Started", "Draining", "Stopped"]
    assert all({"timestamp", "level", "logger"} <= set(line) for line in lines)
    assert {("/api/tables/{code}", 200), ("other", 404)} <= {(x.get("route"), x.get("status")) for x in lines}
    assert not any(secret in text for secret in (code, wires[0].secret, "Anna"))


def test_a_fault_that_repeats_is_logged_once_in_ten_seconds_with_a_count():
    clock = SimpleNamespace(time=0)
    repeats, passed = Repeats(lambda: clock.time), []
    for clock.time in range(12):
        record = logging.LogRecord("pesten", logging.ERROR, "table.py", 1, "Not stored", None, None)
        if repeats.filter(record):
            passed.append((clock.time, getattr(record, "left_out", 0)))
    assert passed == [(0, 0), (10, 9)]


async def test_metrics_are_only_on_their_own_port(own_server):
    server, visitor = await own_server("--metrics-port", 0)
    private = Visitor(server.process.stdout.readline().split()[-1], visitor.session)
    assert private.url.startswith("http://127.0.0.1:")
    code, wires = await visitor.playing("Anna", "Bram")
    await play_on(wires, 3)
    await on_turn(wires).ask("play", move="draw", step=0)
    assert (await visitor.get("/metrics"))[0] == 404

    _, page = await private.get("")
    samples = [sample for family in text_string_to_metric_families(page) for sample in family.samples]
    values = {(sample.name, *sample.labels.values()): sample.value for sample in samples}
    assert values["pesten_command_seconds_count", "play"] == 4
    assert values["pesten_refusals_total", "table.stale"] == 1
    assert values["pesten_requests_total", "/api/tables", "200"] == 1
    assert [values[f"pesten_{name}",] for name in ("tables", "sockets", "healthy")] == [1, 2, 1]
    assert code not in page
