"""What a browser kept under the first release opens whole.

`device.json` has the storage of a Chromium in which someone used that release, with what the pages showed
and a link that they gave. `tables.sqlite3` is that server's database. Never change either.
"""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pesten import parse_rules
from tests.server.rig import Server
from tests.web.editing import Editor
from tests.web.tables import button, cards_of, hand, play, summary

FIRST = Path(__file__).parents[1] / "released" / "1"
THEN = json.loads((FIRST / "browser" / "device.json").read_text("utf-8"))
# The two files that were opened in the editor, and saved on the device.
CAMPSITE = (FIRST / "rules.toml").read_text("utf-8")
# Rules are saved in full, so they keep the Ace that `dubbel` had in that release.
GRANNY = """name = "Bij oma é"
extends = "dubbel"
[cards.ace]
name = { nl = "Aas draai", en = "Ace, about face" }
effects = [{ reverse = true, if = "3+ players" }, { skip = 1, if = "2 players" }]
[cards."harten 5"]
effects = ["reveal others"]
"""


@pytest.fixture(scope="module")
def old_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("old-server")
    shutil.copy(FIRST / "browser" / "tables.sqlite3", folder)
    with Server(folder, "--keep-days", 0) as server:
        yield server
    assert server.log.read_text() == ""


@pytest.fixture
def page(new_page, old_server):
    """The device. Its browser is English, so the pages are Dutch only by its preferences."""
    kept = [{"name": name, "value": value} for name, value in THEN["localStorage"].items()]
    state = {"cookies": [], "origins": [{"origin": old_server.url, "localStorage": kept}]}
    return new_page(locale="en-US", base_url=old_server.url, storage_state=state)


@pytest.mark.quick
def test_the_first_page_leads_back_to_the_seat_in_mid_match(page):
    page.goto("/")
    expect(page.get_by_role("link", name=THEN["lobby"])).to_contain_text("Zoë")
    page.get_by_role("link", name=THEN["playing"]).click()
    expect(hand(page)).to_have_count(len(THEN["hand"]))
    assert sorted(cards_of(page)) == sorted(THEN["hand"])
    play(page)
    while summary(page, THEN["playing"])["moves"] == THEN["moves"]:
        page.wait_for_timeout(20)
    page.goto(f"/t/{THEN['lobby']}")
    expect(page.get_by_text("Zoë (jij)")).to_be_visible()


def test_the_preferences_hold(page):
    page.goto("/")
    button(page, "Instellingen").click()
    for label, chosen in ("Letters op de kaarten", "J Q K A"), ("Niveau van nieuwe bots", "Moeilijk"):
        expect(page.get_by_label(label).locator("option:checked")).to_have_text(chosen)
    for name, on in ("Kaarten in vier kleuren", True), ("Geluid", False), ("Kinderstand", True):
        expect(page.get_by_role("switch", name=name)).to_be_checked(checked=on)
    page.keyboard.press("Escape")
    button(page, "Maak een tafel").click()
    expect(page.get_by_label("Hoe heet je?")).to_have_value("Zoë")


@pytest.mark.quick
def test_the_saved_rules_are_the_rules_that_were_saved(page):
    editor = Editor(page)
    for name, text in ("Bij oma é", GRANNY), ("Camping De Zeemeeuw", CAMPSITE):
        editor.tab("Snel")
        editor.button(name).click()
        expect(editor.root).to_contain_text(f"{name} is geopend")
        assert editor.rules() == parse_rules(text)


def test_a_half_finished_draft_can_be_finished_and_undone(page):
    turned = CAMPSITE.replace('"anticlockwise"', '"clockwise"')
    editor = Editor(page)
    editor.button("Eén ding kan nog niet").click()
    editor.root.get_by_role("textbox", name="opdracht").fill("Zing")
    assert editor.rules() == parse_rules(turned + '[cards.ace]\neffects = ["say Zing"]')
    for steps, text in (2, turned), (1, CAMPSITE), (1, GRANNY):
        for _ in range(steps):
            editor.button("Ongedaan maken").first.click()
        assert editor.rules() == parse_rules(text)


def test_text_that_was_typed_and_not_yet_applied_is_still_there(page):
    editor = Editor(page)
    editor.show_sheet()
    editor.button("Bewerk als tekst").click()
    typed = editor.root.get_by_role("dialog").get_by_role("textbox")
    expect(typed).to_have_value('extends = "standaard"\nhand_size = 6\n')


def test_a_shared_link_gives_its_rules_on_another_device(new_page):
    editor = Editor(new_page(), THEN["link"])
    expect(editor.root.get_by_role("heading", name="Spelregels: Camping De Zeemeeuw")).to_be_visible()
    assert editor.rules() == parse_rules(CAMPSITE)
