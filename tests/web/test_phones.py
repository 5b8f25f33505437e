"""What phones and their browsers do to a page: Back, sleep, a second tab, and storage that does not last."""

import json
import re
import shutil
import struct
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.tables import (
    ANYTHING_GOES,
    button,
    cards_of,
    deal,
    flashed,
    hand,
    play,
    sit,
    sit_with_a_stopped_clock,
    story,
    summary,
)

ROOT = Path(__file__).parents[2]
HANGING = """window.WebSocket = class { static CONNECTING = 0; readyState = 0; close() {} send() {} };"""


def open_settings(page):
    button(page, "Menu").click()
    button(page, "Instellingen").click()


@pytest.mark.quick
def test_back_closes_a_sheet_and_only_then_leaves_the_game(new_page, server):
    page = new_page()
    page.goto("/")
    sit(page, deal(server))
    page.evaluate("window.same = true")
    open_settings(page)
    page.evaluate("history.back()")
    expect(page.get_by_role("dialog")).to_have_count(0)
    button(page, "Regels").click()
    button(page, "Sluiten").click()
    assert page.evaluate("window.same")
    page.evaluate("history.back()")
    expect(button(page, "Speel tegen de computer")).to_be_visible()


def test_back_closes_the_editors_drawer_before_the_editor(new_page):
    page = new_page()
    page.goto("/")
    button(page, "Maak een tafel").click()
    page.get_by_label("Hoe heet je?").fill("Fleur")
    page.keyboard.press("Enter")
    button(page, "Andere regels").click()
    button(page, "Pas deze regels zelf aan").click()
    page.get_by_role("tab", name="Kaarten").click()
    page.locator('[aria-haspopup="dialog"]').first.click()
    for left in (2, 1):
        expect(page.locator("dialog[open]")).to_have_count(left)
        page.wait_for_function("() => history.state?.sheet")
        page.evaluate("history.back()")
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(button(page, "Bot erbij")).to_be_visible()


def test_the_childrens_setting_gives_back_the_level_and_the_pace(new_page, server):
    code = deal(server, pace=0.6)
    page = sit(new_page(), code)
    open_settings(page)
    level = page.get_by_label("Niveau van nieuwe bots")
    level.select_option("Moeilijk")
    for child, shown, pace in [(True, "Makkelijk", 2.5), (False, "Moeilijk", 0.6)]:
        page.get_by_role("switch", name="Kinderstand").set_checked(child)
        expect(level).to_have_value(shown)
        while summary(page, code)["table"]["settings"]["pace"] != pace:
            page.wait_for_timeout(50)


def test_settings_from_two_tabs_both_stay(new_page):
    first = new_page()
    second = first.context.new_page()
    for page in (first, second):
        page.goto("/")
        button(page, "Instellingen").click()
    first.get_by_role("switch", name="Kaarten in vier kleuren").check()
    expect(second.get_by_role("switch", name="Kaarten in vier kleuren")).to_be_checked()
    second.get_by_role("switch", name="Geluid").uncheck()
    expect(first.get_by_role("switch", name="Geluid")).not_to_be_checked()
    first.reload()
    button(first, "Instellingen").click()
    expect(first.get_by_role("switch", name="Kaarten in vier kleuren")).to_be_checked()


def test_sockets_that_hang_while_the_server_answers_end_in_a_reload(new_page, server):
    page = new_page()
    sit_with_a_stopped_clock(page, deal(server, ANYTHING_GOES))
    page.evaluate(HANGING + "dispatchEvent(new Event('offline'))")
    page.clock.run_for(1000)
    with page.expect_request(re.compile(r"/api/tables/\w+$")), page.expect_event("load"):
        page.clock.run_for(11_500)
    page.clock.resume()
    play(page)
    expect(story(page)).to_contain_text("Je speelt")


def test_the_screen_stays_on_where_only_a_tap_may_ask_for_that(new_page, server):
    page = new_page()
    page.add_init_script("""window.locks = 0;
        navigator.wakeLock.request = async () => {
            if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
            locks++;
            return { released: false };
        };""")
    sit(page, deal(server))
    assert page.evaluate("locks") == 0
    for _ in range(2):
        page.get_by_role("heading", name="Ronde 1").click()
        assert page.evaluate("locks") == 1


def test_a_seat_asks_for_lasting_storage_and_a_copy_brings_it_to_another_address(
    new_page, server, tmp_path, assert_accessible
):
    page, code = new_page(), deal(server)
    page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    sit(page, code)
    assert page.evaluate("window.asked")
    cards = cards_of(page)
    page.evaluate("localStorage['pesten.rules'] = JSON.stringify([{ name: 'Oma', text: 'hand_size = 5' }])")
    open_settings(page)
    button(page, "Kopie van je plekken en regels").click()
    assert_accessible(page)
    with page.expect_download() as download:
        button(page, "Bewaar een kopie").click()
    copy = tmp_path / "kopie.json"
    copy.write_text(download.value.path().read_text(), "utf-8-sig", newline="\r\n")

    other = new_page(base_url=server.plain_url)
    other.goto(f"/t/{code}")  # which gives the device a secret that holds no seat
    other.goto("/")
    other.evaluate("localStorage['pesten.rules'] = JSON.stringify([{ name: 'Oma', text: 'hand_size = 6' }])")
    button(other, "Instellingen").click()
    other.get_by_role("dialog").get_by_role("button", name="Kopie van").click()
    for content in (b"hand_size = 5", b'{"pesten": 1, "seats": [{"code": "../x"}], "rules": []}'):
        wrong = {"name": "x.json", "mimeType": "text/plain", "buffer": content}
        other.evaluate("flashes.length = 0")
        other.locator("input[type=file]").set_input_files(wrong)
        flashed(other, "geen kopie van Pesten")
    other.locator("input[type=file]").set_input_files(copy)
    flashed(other, "Plekken: 1. Huisregels: 1.")
    kept = json.loads(other.evaluate("localStorage['pesten.rules']"))
    assert {rules["text"] for rules in kept} == {"hand_size = 5", "hand_size = 6"}
    other.goto(f"/t/{code}")
    expect(hand(other)).to_have_count(8)
    assert cards_of(other) == cards


@pytest.mark.quick
def test_only_a_browser_that_is_too_old_is_told_so(new_page):
    def unknown_unit(route):
        route.fulfill(content_type="text/css", body=route.fetch().text().replace("dvh", "unknown"))

    page = new_page()
    page.goto("/")
    expect(page.get_by_text("te oud")).to_be_hidden()
    page.route("**/base.css", unknown_unit)
    page.reload()
    expect(page.get_by_text("te oud")).to_be_in_viewport(ratio=1)


def test_a_link_has_a_picture_and_a_touch_icon(new_page, server):
    page = new_page()
    page.goto(f"/t/{deal(server)}")
    preview = page.locator('[property="og:image"]').get_attribute("content")
    assert preview.startswith(server.url)
    icon = page.locator('[rel="apple-touch-icon"]').get_attribute("href")
    for address, size in [(preview, (1200, 630)), (icon, (180, 180))]:
        response = page.request.get(address)
        assert response.headers["content-type"] == "image/png"
        assert struct.unpack(">II", response.body()[16:24]) == size


@pytest.mark.skipif(not (shutil.which("node") and (ROOT / "node_modules").is_dir()), reason="needs npm ci")
def test_the_safari_check_finds_what_is_too_new_and_nothing_else(tmp_path):
    (tmp_path / "a.js").write_text(
        "AbortSignal.timeout(1); [].toSorted(); [].at(0); /(?<=a)b/; new URLPattern();"
    )
    (tmp_path / "a.css").write_text(
        "a:has(b) { overflow: clip; height: 1lh; width: 1dvw; align-items: safe center }@container (width) {}"
    )
    check = subprocess.run(
        ["node", "scripts/check_safari.js", tmp_path], cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert check.returncode == 1
    assert set(re.findall("lacks (.*)", check.stderr)) == {
        *("AbortSignal.timeout", "toSorted", "lookbehind", "URLPattern"),
        *("the keyword clip", "the unit lh", "the keyword safe", "@container"),
    }
