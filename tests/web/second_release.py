"""One evening under the second release, as a browser kept it, and what must be found of it.

In `tests/released/2/browser`, `device.json` has the storage of a Chromium at a server, and `tables.sqlite3`
that server's database. `offline.json` has the same evening on the static site, with its IndexedDB. Both say
what the pages showed. `copy.json` and `offline-copy.json` are the copies that they saved. Never change any.
"""

import json
from pathlib import Path

from playwright.sync_api import expect

from pesten import load_rules, parse_rules
from tests.web.editing import Editor
from tests.web.tables import ONE_CARD_EACH, button, cards_of
from tests.web.test_book import totals
from tests.web.test_editor_sets import shows
from tests.web.test_passing import take

BROWSER = Path(__file__).parents[1] / "released" / "2" / "browser"
SWAN = load_rules(BROWSER.parent / "rules.toml")


def kept(name):
    return json.loads((BROWSER / name).read_text("utf-8"))


def assert_settings_and_results(page, home, then):
    page.goto(home)
    expect(page.locator(".solo-choices option:checked").first).to_have_text("Snel klaar")
    button(page, "Instellingen").click()
    settings = page.get_by_role("dialog")
    for label, chosen in ("Letters op de kaarten", "J Q K A"), ("Niveau van nieuwe bots", "Moeilijk"):
        expect(settings.get_by_label(label).locator("option:checked")).to_have_text(chosen)
    for name, on in ("Kaarten in vier kleuren", True), ("Geluid", False):
        expect(settings.get_by_role("switch", name=name)).to_be_checked(checked=on)
    page.keyboard.press("Escape")
    button(page, "Uitslagen en terugkijken").click()
    expect(page.locator(".own-results li")).to_have_text(then["results"])


def assert_tables_go_on(page, home, then):
    page.goto(home)
    page.locator(f"a[href$='{then['shared']}']").click()
    take(page, then["on turn"])
    assert sorted(cards_of(page)) == sorted(then["hand"])

    page.goto(home)
    page.get_by_role("link", name="In de tent").click()
    button(page, "Scoreboek").click()
    expect(totals(page.get_by_role("dialog", name="Scoreboek"))).to_have_text(then["totals"])
    page.keyboard.press("Escape")
    button(page, "Volgende ronde").click()
    expect(page.get_by_role("heading", name="Tulp wint de ronde!")).to_be_visible()


def assert_saved_rules(page, address):
    editor = Editor(page, address)
    quick = parse_rules(f'name = "Snel klaar"\n{ONE_CARD_EACH}')
    for name, rules in ("Snel klaar", quick), ("Café De Zwaan", SWAN):
        editor.tab("Snel")
        editor.press(name)
        shows(editor, f"{name} bewaard")
        assert editor.rules() == rules


def assert_unsaved_work(page, address, then):
    editor = Editor(page, address)
    shows(editor, "Café De Zwaan gewijzigd")
    assert editor.rules() == parse_rules(then["draft"])
    editor.button("Ongedaan maken").first.click()
    assert editor.rules() == SWAN
