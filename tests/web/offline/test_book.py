"""On a device too, a table has a name and a book, which a copy brings back."""

import pytest
from playwright.sync_api import expect

from tests.web.offline.static_site import backup_of, empty_storage, open_game, restore, saved
from tests.web.tables import ONE_CARD_EACH, button, play
from tests.web.test_book import name_it, totals

pytestmark = pytest.mark.slow


def test_the_book_is_kept_exported_restored_from_a_copy_and_deleted(phone, tmp_path):
    open_game(phone, backup_of(tmp_path, ONE_CARD_EACH))
    play(phone)
    expect(button(phone, "Volgende ronde")).to_be_visible()
    book = name_it(phone, "In de tent")
    expect(totals(book).first).to_have_text("Fleur0 van 01 van 1")
    expect(book.get_by_text("blijft bewaard tot hij wordt verwijderd")).to_be_visible()
    about = book.locator("summary").text_content()
    assert saved(phone, "Bewaar als spreadsheet (CSV)").startswith("\ufeffmatch,round,")

    phone.goto("./")
    button(phone, "Je spellen, en een kopie").click()
    copy = saved(phone, "Bewaar een kopie").encode()
    empty_storage(phone)
    phone.goto("./")
    restore(phone, copy)
    phone.keyboard.press("Escape")
    phone.get_by_role("link", name="In de tent").click()
    button(phone, "Scoreboek").click()
    expect(book.locator("summary")).to_have_text(about)
    button(book, "Verwijder de tafel").click()
    button(phone, "Verwijder definitief").click()
    button(phone, "Je spellen, en een kopie").click()
    expect(phone.get_by_role("dialog").get_by_role("link")).to_have_count(0)
