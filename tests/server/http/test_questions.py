import base64
import zlib

import pytest

from pesten import load_rules, parse_rules
from pesten.rulefile import PRESETS
from pesten.server.limits import Limits, Rate
from tests.editor.drafts import cards, part, standard_with

GRANNY = 'name = "Bij oma é"\nextends = "standaard"\n[cards.aas]\neffects = ["reverse"]\n'


async def post(visitor, route, status=200, **fields):
    got, body = await visitor.request("POST", f"/api/rules/{route}", json=fields)
    assert got == status, body
    return body


def as_file(content):
    return base64.b64encode(content).decode()


async def test_the_presets_come_with_their_complete_files(visitor):
    _, presets = await visitor.get("/api/rules/presets?lang=nl")
    assert [parse_rules(one["text"]) for one in presets] == [load_rules(name) for name in PRESETS]
    assert presets[0]["name"] == "Standaard"


async def test_a_description_has_the_sheet_and_the_badges_for_this_many_players(visitor):
    two, four = [await post(visitor, "describe", preset="populair", lang="nl", players=n) for n in (2, 4)]
    assert two["sheet"]["title"] == "Spelregels: Populair"
    assert (two["cards"]["AH"]["badge"], four["cards"]["AH"]["badge"]) == ("↻", "⇄")
    assert "5H" not in two["cards"]


async def test_a_faulty_file_is_described_by_its_problem_and_line(visitor):
    described = await post(visitor, "describe", text='name = "x"\nhand_sise = 7')
    assert list(described) == ["problem"]
    assert described["problem"]["line"] == 2
    assert "hand_size" in described["problem"]["text"]


async def test_a_path_is_never_read(visitor, tmp_path):
    path = tmp_path / "r.toml"
    path.write_text(GRANNY, "utf-8")
    answers = [
        await post(visitor, "describe", preset="./r.toml"),
        await post(visitor, "describe", text=f"extends = '{path}'"),
        await post(visitor, "open", text=f"extends = '{path}'"),
    ]
    assert {answer["problem"]["reason"] for answer in answers} == {"rulefile.unknown.preset"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
async def test_a_file_opens_in_any_encoding_that_the_command_line_reads(visitor, encoding):
    draft = (await post(visitor, "open", file=as_file(GRANNY.encode(encoding))))["draft"]
    assert parse_rules((await post(visitor, "check", draft=draft))["review"]["text"]) == parse_rules(GRANNY)


async def test_a_refused_file_comes_back_as_text_unless_it_is_none(visitor):
    assert (await post(visitor, "open", file=as_file("pakcs = 2".encode("utf-16"))))["text"] == "pakcs = 2"
    assert list(await post(visitor, "open", file=as_file(b"%PDF-1.7"))) == ["problem"]


async def test_a_link_holds_the_rules_and_a_damaged_one_is_refused(visitor):
    draft = (await post(visitor, "open", text=GRANNY))["draft"]
    page, _, fragment = (await post(visitor, "check", draft=draft))["link"].partition("#")
    assert (page, fragment.isalnum()) == (visitor.url + "/rules", True)
    assert (await post(visitor, "open", link=fragment))["draft"] == draft
    for damaged in (fragment[:-8], fragment[:-3], fragment[1:], "é", ""):
        assert (await post(visitor, "open", link=damaged))["problem"]["reason"] == "editor.refused.link"


async def test_a_link_unpacks_to_no_more_than_a_rule_file_may_hold(visitor):
    link = base64.b32encode(zlib.compress(b"#" * 5_000_000)).decode().rstrip("=")
    assert (await post(visitor, "open", link=link))["problem"]["reason"] == "rulefile.limit.bytes"


@pytest.mark.parametrize(
    ("route", "fields"),
    [
        ("describe", {"players": 11}),
        ("describe", {"text": "", "preset": "extra"}),
        ("describe", {"path": "x"}),
        ("open", {}),
        ("open", {"file": "!"}),
        ("check", {}),
        ("check", {"draft": standard_with(), "flips": [{"switch": "x", "on": True}]}),
        ("check", {"draft": standard_with() | {"options": {"packs": 2}}}),
        ("check", {"draft": standard_with() | {"options": {"colour": 2}}}),
        ("check", {"draft": standard_with((cards([1]),))}),
        ("check", {"draft": standard_with((cards(), part("fly")))}),
        ("check", {"draft": standard_with((cards(), part("draw", count=10**9)))}),
        ("check", {"draft": standard_with((cards(), part("swap", who="everyone")))}),
        ("check", {"draft": standard_with((cards(), part("say", text=[1])))}),
        ("check", {"draft": standard_with((cards(), part("wild", [{"test": "top", "negated": True}])))}),
    ],
)
async def test_a_malformed_request_is_refused_in_words(visitor, route, fields):
    assert (await post(visitor, route, 400, **fields))["text"]


@pytest.mark.parametrize("route", ["describe", "open", "check"])
async def test_a_request_has_a_largest_size(visitor, route):
    assert (await post(visitor, route, 413, text="#" * 300_000))["reason"] == "server.too-large"


async def test_an_address_that_has_used_its_time_is_refused_and_can_still_play(own_server):
    _, visitor = await own_server(limits=Limits(rule_work=Rate(2, 0.001)))
    await post(visitor, "describe", preset="extra")
    for route, fields in [("describe", {}), ("open", {"text": ""}), ("check", {"draft": standard_with()})]:
        assert (await post(visitor, route, 429, **fields))["reason"] == "server.too-many-rules"
    assert await visitor.new_table()
