"""Looking back on a device, with the host stopped."""

import pytest
from playwright.sync_api import expect

from tests.look_back.records import blunder
from tests.web.looking_back import analyse, choose_file, open_hands

pytestmark = pytest.mark.slow


def test_a_file_opens_and_its_blunder_is_found(phone):
    phone.goto("./")
    choose_file(phone, blunder().replace("\n", "\r\n").encode("utf-16"))
    assert open_hands(phone) == [["7H", "5S", "7S"], ["9S", "7C", "9C"]]
    analyse(phone, "Fleur")
    expect(phone.locator(".mistakes button").first).to_contain_text("Beter: speel Harten 7 (100%)")
