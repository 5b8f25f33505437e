"""The second half of a double tap does nothing to whatever has come under the finger."""

import pytest
from playwright.sync_api import expect

from tests.web.editing import Editor
from tests.web.seating import host_a_table, join_as, propose
from tests.web.tables import at_rest, button, deal, finger_on, sit


def test_no_to_a_proposal_is_no_yes_to_the_deal(new_page):
    host, guest = new_page(360, 740), new_page(360, 740)
    join_as(guest, host_a_table(host), "Opa")
    propose(guest, "Populair")
    expect(button(host, "Nee")).to_be_enabled()
    tap = finger_on(button(host, "Nee"))
    tap(0)
    expect(button(host, "Akkoord, ik doe mee")).to_be_enabled()
    tap(0.2)
    button(host, "Bot erbij").press("Enter")  # which the table gets after anything that the tap sent
    expect(host.get_by_role("heading", name="3 aan tafel")).to_be_visible()
    tap(2)
    expect(host.locator(".held").first).to_be_visible()


def test_the_menu_stays_open(new_page, server):
    page = sit(new_page(360, 740), deal(server))
    tap = finger_on(button(page, "Menu"))
    for after in 0, 0.2:
        tap(after)
        expect(page.get_by_role("dialog", name="Menu")).to_be_visible()
    tap(2)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_quick_taps_on_one_button_all_count(new_page):
    page = new_page(360, 740)
    host_a_table(page)
    tap = finger_on(button(page, "Bot erbij"))
    for bots in 1, 2, 3:
        tap(bots * 0.2)
        expect(page.get_by_role("heading", name=f"{1 + bots} aan tafel")).to_be_visible()


@pytest.mark.parametrize(("pointer", "still_open"), [("pen", True), ("mouse", False)])
def test_two_quick_clicks_both_count_if_the_mouse_calls_them_single(new_page, pointer, still_open):
    editor = Editor(new_page())
    tap = finger_on(editor.root.locator(".open-set"), pointer)  # beside the dialog that it opens
    tap(0)
    expect(editor.root.get_by_role("dialog")).to_be_visible()
    at_rest(editor.page)
    tap(0.2)
    editor.settle()
    assert editor.root.get_by_role("dialog").is_visible() == still_open
