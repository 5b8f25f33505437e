"""What a browser kept at a server of the second release opens whole."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.server.rig import Server
from tests.web import second_release
from tests.web.editing import Editor
from tests.web.second_release import BROWSER, SWAN, kept
from tests.web.tables import button

THEN = kept("device.json")


@pytest.fixture
def old_server(tmp_path):
    shutil.copy(BROWSER / "tables.sqlite3", tmp_path)
    with Server(tmp_path, "--keep-days", 0) as server:
        yield server
    assert server.log.read_text() == ""


def device(new_page, server):
    items = [{"name": name, "value": value} for name, value in THEN["localStorage"].items()]
    state = {"cookies": [], "origins": [{"origin": server.url, "localStorage": items}]}
    return new_page(base_url=server.url, storage_state=state)


def test_the_settings_the_results_and_the_seats_are_there(old_server, new_page):
    page = device(new_page, old_server)
    second_release.assert_settings_and_results(page, "/", THEN)
    second_release.assert_tables_go_on(page, "/", THEN)


@pytest.mark.quick
def test_the_unsaved_work_and_the_saved_rules_are_there(new_page, server):
    page = device(new_page, server)
    second_release.assert_unsaved_work(page, "/rules", THEN)
    second_release.assert_saved_rules(page, "/rules")


@pytest.mark.quick
def test_a_shared_link_gives_its_rules_on_another_device(new_page):
    editor = Editor(new_page(), THEN["link"])
    expect(editor.root.get_by_role("heading", name="Spelregels: Café De Zwaan")).to_be_visible()
    assert editor.rules() == SWAN


def test_its_copy_brings_all_that_was_saved_to_another_device(old_server, new_page):
    page = new_page(base_url=old_server.url)
    page.goto("/")
    button(page, "Instellingen").click()
    button(page, "Kopie van je plekken en regels").click()
    page.locator("input[type=file]").set_input_files(BROWSER / "copy.json")
    expect(page.get_by_text("Teruggezet.")).to_be_visible()
    second_release.assert_settings_and_results(page, "/", THEN)
    second_release.assert_tables_go_on(page, "/", THEN)
    second_release.assert_saved_rules(page, "/rules")
