"""Playing on from a phone that already has a seat, and what its menu does for whom."""

import re

from playwright.sync_api import expect

from tests.web.seating import do_to, open_players
from tests.web.tables import ANYTHING_GOES, button, cards_of, deal, flashed, play, sit, summary
from tests.web.test_passing import add_player, share, take

PLAY_ON = "Speel verder op dit apparaat"


def test_whoever_has_a_flat_battery_plays_on_from_the_hosts_phone(new_page, server):
    code = deal(server, ANYTHING_GOES)
    host, flat = sit(new_page(), code), sit(new_page(), code, 1)
    cards = cards_of(flat)
    flat.close()
    do_to(host, "Opa", PLAY_ON)
    button(host.get_by_role("dialog", name="Speelt Opa hier verder?"), PLAY_ON).click()
    take(host, "Fleur")
    play(host)
    take(host, "Opa")
    assert cards_of(host) == cards


def test_on_a_guests_phone_the_host_decides_and_a_reload_loses_no_request(new_page, server):
    code = deal(server, ANYTHING_GOES, players=3)
    host, guest = sit(new_page(), code), sit(new_page(), code, 1)

    def ask():
        open_players(guest)
        add_player(guest, "daan")
        button(guest, PLAY_ON).click()
        number = re.search(r"\d{4}", host.get_by_text("vraagt om de plek van Daan").inner_text())[0]
        flashed(guest, f"Geef nummer {number} door aan Fleur")

    ask()
    button(host, "Weiger").click()
    flashed(guest, "Je verzoek is afgewezen")
    assert guest.evaluate(f"localStorage['pesten.seats.{code}']") == "[]"
    ask()
    guest.reload()
    expect(guest.locator(".held")).to_have_count(8)
    button(host, "Geef de plek").click()
    button(guest, "Bekijk je kaarten").click()
    expect(button(guest, "Ik ben Daan")).to_be_visible()


def test_the_menu_of_a_shared_phone_does_nothing_to_someone_who_is_not_named(new_page, server):
    code = deal(server, players=3)
    page = share(new_page(), code)
    expect(button(page, "Ik ben Fleur")).to_be_visible()
    button(page, "Menu").click()
    expect(button(page, "Ga van tafel")).to_be_visible()
    expect(button(page, "Laat een bot voor me spelen")).to_have_count(0)
    button(page, "Ga van tafel").click()
    button(page.get_by_role("dialog", name="Gaan Fleur en Opa van tafel?"), "Toch niet").click()
    take(page, "Fleur")
    button(page, "Menu").click()
    expect(button(page, "Laat een bot voor me spelen")).to_be_visible()
    assert not any(member.get("left") for member in summary(page, code)["table"]["members"])
