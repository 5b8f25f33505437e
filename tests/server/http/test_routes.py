import asyncio
import gzip

import aiohttp
import pytest

import pesten
from pesten.protocol.codes import ALPHABET
from pesten.protocol.http import MAX_MESSAGE_BYTES
from tests.server.rig import play_on

LARGEST_RULE_FILE = (
    ('extends = "standaard"\nname = "Groot"\n# ' + "é" * 40_000).encode()[: 64 * 1024 - 1].decode()
)


async def post(visitor, **options):
    return await visitor.request("POST", "/api/tables", **options)


async def test_a_server_that_can_serve_is_healthy(visitor):
    assert await visitor.get("/healthz") == (200, "ok\n")


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"json": {}},
        {"json": {"rules": None, "rounds": None, "start_at": None}},
        {"data": "{}", "headers": {"Content-Type": "application/x-www-form-urlencoded"}},
        {"data": b" \n", "skip_auto_headers": ["Content-Type"]},
    ],
)
async def test_a_table_needs_no_fields_and_no_content_type(visitor, options):
    status, body = await post(visitor, **options)
    assert status == 200
    assert len(body["code"]) == 6
    assert set(body["code"]) <= set(ALPHABET)
    assert body == {"code": body["code"], "link": f"{visitor.url}/t/{body['code']}"}


async def test_a_table_has_the_rules_and_settings_that_were_asked_for(visitor):
    wire = await visitor.hello(await visitor.new_table(rules="extra", rounds=3, start_at=4))
    assert pesten.parse_rules(wire["rules"]) == pesten.load_rules("extra")
    assert (wire["table"]["settings"]["rounds"], wire["table"]["settings"]["start_at"]) == (3, 4)


async def test_the_largest_rule_file_fits_in_a_request_and_in_a_message(visitor):
    assert "Groot" in (await visitor.hello(await visitor.new_table(rules_text=LARGEST_RULE_FILE)))["rules"]
    host = await visitor.join(await visitor.new_table(), "Anna")
    await host.do("setrules", text=LARGEST_RULE_FILE)
    assert "Groot" in host["rules"]


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        (b"{", 400, "server.malformed"),
        (b"[]", 400, "server.malformed"),
        (b'{"rules": "\xff"}', 400, "server.malformed"),
        (b'{"rounds": 0}', 400, "server.malformed"),
        (b'{"rounds": "3"}', 400, "server.malformed"),
        (b'{"start_at": 11}', 400, "server.malformed"),
        (b'{"seed": 1}', 400, "server.malformed"),
        (b'{"rules": "extra", "rules_text": ""}', 400, "server.rules-twice"),
        (b'{"rules": ""}', 400, "rulefile.unknown.preset"),
        (b'{"rules_text": "= ="}', 400, "rulefile."),
        (b'{"rules_text": "lowest_rank = 10\\npacks = 1\\nhand_size = 4", "start_at": 10}', 400, "setup."),
        pytest.param(b" " * (MAX_MESSAGE_BYTES + 1), 413, "server.too-large", id="large"),
    ],
)
async def test_a_bad_request_for_a_table_gets_a_typed_error(visitor, body, status, reason):
    got, refused = await post(visitor, data=body)
    assert (got, refused["type"]) == (status, "refused")
    assert refused["reason"].startswith(reason)


async def test_a_compressed_body_is_not_unpacked(visitor):
    status, refused = await post(visitor, data=gzip.compress(b"{}"), headers={"Content-Encoding": "gzip"})
    assert (status, refused["reason"]) == (400, "server.malformed")


@pytest.mark.parametrize(
    ("method", "path", "status", "reason"),
    [
        ("GET", "/nothing", 404, "server.no-route"),
        ("DELETE", "/api/tables", 405, "server.method"),
        ("GET", "/api/tables/222222", 404, "server.no-table"),
        ("GET", "/api/tables/%00%ff/record", 404, "server.no-table"),
        ("GET", "/api/tables/222222/record?match=x", 400, "server.match-number"),
        ("GET", "/api/tables/222222/socket", 400, "server.not-a-websocket"),
    ],
)
async def test_every_other_error_is_typed_too(visitor, method, path, status, reason):
    got, refused = await visitor.request(method, path)
    assert (got, refused["type"], refused["reason"]) == (status, "refused", reason)


async def test_errors_are_in_the_language_that_was_asked_for(visitor):
    _, refused = await visitor.get("/api/tables/222222", headers={"Accept-Language": "fy, nl-BE;q=0.8, en"})
    assert refused["text"] == "Er is geen tafel met deze code"


async def test_a_code_works_however_it_is_typed(visitor):
    code = await visitor.new_table()
    for typed in (code.lower(), f"{code[:3]}-{code[3:]}", f" {code[:2].lower()} {code[2:]}"):
        assert (await visitor.summary(typed))["code"] == code
        assert (await visitor.hello(typed))["table"]["code"] == code
        assert (await visitor.get(f"/t/{typed}"))[0] == 200


async def test_the_summary_and_the_record_follow_the_match(visitor):
    lobby = await visitor.new_table()
    assert (await visitor.summary(lobby))["state"] == "lobby"
    assert (await visitor.get(f"/api/tables/{lobby}/record"))[0] == 404

    code, wires = await visitor.playing("Anna", "Bram", rounds=1)
    await play_on(wires, 3)
    summary = await visitor.summary(code)
    assert (summary["state"], summary["moves"], summary["wins"]) == ("playing", 3, [0, 0])
    assert not pesten.read_record((await visitor.get(f"/api/tables/{code}/record"))[1]).played

    while wires[0]["table"]["stage"] == "playing":
        await play_on(wires)
    summary = await visitor.summary(code)
    assert (summary["state"], sum(summary["wins"])) == ("finished", 1)
    assert len(pesten.read_record((await visitor.get(f"/api/tables/{code}/record?match=1"))[1]).played) == 1


async def test_a_link_gives_a_page_for_as_long_as_its_table_exists(visitor):
    paths = ("/", f"/t/{await visitor.new_table()}", "/t/222222")
    answers = [await visitor.get(path) for path in paths]
    assert [status for status, _ in answers] == [200, 200, 404]
    assert all("<html" in page for _, page in answers)


async def test_a_host_header_stays_text_on_a_page(visitor):
    assert "<b>" not in (await visitor.get("/", headers={"Host": "<b>"}))[1]


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null", ""])
async def test_a_page_of_another_site_cannot_act(visitor, origin):
    status, refused = await post(visitor, headers={"Origin": origin})
    assert (status, refused["reason"]) == (403, "server.origin")
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await visitor.dial(await visitor.new_table(), headers={"Origin": origin})


@pytest.mark.parametrize(
    ("host", "origin"),
    [
        ("laptop.local:8000", "http://Laptop.local:8000"),
        ("[::1]:8000", "http://[::1]:8000"),
        ("pesten.example", "https://pesten.example"),
        ("pesten.example:443", "https://pesten.example"),
    ],
)
async def test_our_own_pages_can_act_under_any_host_name(visitor, host, origin):
    headers = {"Host": host, "Origin": origin}
    _, body = await post(visitor, headers=headers)
    assert body["link"] == f"http://{host}/t/{body['code']}"
    assert (await visitor.hello(body["code"], headers=headers))["table"]["stage"] == "lobby"


async def test_a_client_cannot_name_a_path_or_a_bot_file(visitor, tmp_path):
    rules, bot, trace = tmp_path / "ours.toml", tmp_path / "bot.py", tmp_path / "trace"
    rules.write_text('extends = "extra"')
    bot.write_text(f"open({str(trace)!r}, 'w')\nclass Bot:\n    def choose(self, view): ...")
    extending = f"extends = '{rules}'"
    host = await visitor.join(await visitor.new_table(), "Anna")

    answers = [
        (await post(visitor, json={"rules": str(rules)}))[1],
        (await post(visitor, json={"rules_text": extending}))[1],
        await host.ask("setrules", preset=str(rules)),
        await host.ask("setrules", text=extending),
        await host.ask("addbot", bot=f"{bot}:Bot"),
    ]
    assert [answer["type"] for answer in answers] == ["refused"] * 5
    assert not trace.exists()


async def test_a_school_class_behind_one_address_meets_no_limit(visitor):
    async def pupil(number):
        await visitor.get("/api/tables/222223")  # a typing mistake
        code = await visitor.new_table()
        return code, await visitor.join(code, f"Kind {number}"), await visitor.hello(code)

    pupils = await asyncio.gather(*map(pupil, range(35)))
    assert len({code for code, *_ in pupils}) == 35
    assert all(watcher.last["type"] == "update" for *_, watcher in pupils)


async def test_what_is_not_http_is_turned_away_without_filling_the_log(server):
    for garbage in (b"\x16\x03\x01\x02\x00\r\n\r\n", b"GET / HTTP/1.1\r\nno colon\r\n\r\n"):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(garbage)
        assert b" 400 " in await reader.readline()
        writer.close()
    assert server.log.read_text() == ""
