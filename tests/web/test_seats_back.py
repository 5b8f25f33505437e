"""Getting a seat back on another device, and never quietly."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.proxy import Proxy
from tests.web.seating import do_to, join_as, open_players
from tests.web.tables import SOCKET_DOWN, button, cards_of, deal, flashed, hand, sit, summary


def number_on(page):
    return re.search(r"\d{4}", page.get_by_text(re.compile(r"ummer (is )?\d{4}")).inner_text())[0]


def test_a_request_can_be_withdrawn_or_refused_and_hides_no_other_notice(new_page, server, assert_accessible):
    code = deal(server, players=3, oldest=3)
    opa, new = sit(new_page(320, 568), code, 1), new_page(320, 568)
    new.goto(f"/t/{code}")
    ask = button(new.get_by_role("listitem").filter(has_text="Daan"), "Dat ben ik")
    ask.click()
    # The host is away, so anyone seated may answer.
    asked = opa.get_by_text(f"Apparaat {number_on(new)} vraagt om de plek van Daan.")
    expect(asked).to_be_in_viewport()
    expect(opa.get_by_text("Fleur is even weg.")).to_be_in_viewport()
    for page in (opa, new):
        assert_accessible(page)
    button(new, "Trek het verzoek in").click()
    expect(asked).to_be_hidden()
    expect(new.get_by_text("afgewezen")).to_have_count(0)
    ask.click()
    button(opa, "Weiger").click()
    expect(new.get_by_text("Je verzoek is afgewezen of verlopen.")).to_be_visible()


def test_the_owner_of_a_phone_that_died_silently_gets_the_seat_by_name(new_page, server):
    code = deal(server)
    host, old, new = sit(new_page(), code), new_page(allow=SOCKET_DOWN), new_page()
    with Proxy(server.port) as line:
        cards = cards_of(sit(old, code, 1, url=line.url))
        line.go_silent()
        join_as(new, code, "opa")
        button(new.get_by_role("dialog", name="Ben jij Opa?"), "Dat ben ik").click()
        expect(host.get_by_text(f"Apparaat {number_on(new)} vraagt om de plek van Opa.")).to_be_visible()
        button(host, "Geef de plek").click()
        expect(host.get_by_text("De plek van Opa is naar een ander apparaat gegaan.")).to_be_visible()
        expect(hand(new)).to_have_count(8)
        assert cards_of(new) == cards

        line.come_back()
        expect(old.get_by_text("Je zit op dit apparaat niet meer aan tafel.")).to_be_visible()
        expect(old.locator(".held")).to_have_count(0)
        old.close()


@pytest.mark.quick
def test_someone_alone_among_bots_needs_nobody_and_the_old_device_can_undo_it(new_page):
    old, new = new_page(), new_page()
    old.goto("/")
    button(old, "Speel tegen de computer").click()
    expect(hand(old)).to_have_count(8)
    address, cards = old.url, cards_of(old)
    old.goto("about:blank")
    new.goto(address)
    button(new, "Dat ben ik").click()
    expect(hand(new)).to_have_count(8)
    assert cards_of(new) == cards
    old.goto(address)
    button(old, "Neem mijn plek terug").click()
    expect(hand(old)).to_have_count(8)
    expect(new.locator(".held")).to_have_count(0)


def test_a_personal_link_moves_the_seat_and_leaves_the_address_bar(new_page, server, assert_accessible):
    code = deal(server)
    old, other, new = sit(new_page(320, 568), code), sit(new_page(), code, 1), new_page()

    def link_on(page):
        button(page, "Menu").click()
        button(page, "Ga verder op een ander apparaat").click()
        return page.get_by_role("textbox", name="Je persoonlijke link").input_value()

    revoked = link_on(old)
    assert_accessible(old)
    button(old, "Maak een nieuwe link").click()
    flashed(old, "De oude link werkt niet meer")
    link, cards = old.get_by_role("textbox").input_value(), cards_of(old)
    for wrong, why in (revoked, "werkt niet meer"), (link[:-20], "is niet compleet"):
        new.goto(wrong)
        expect(new.get_by_text(f"Deze persoonlijke link {why}")).to_be_visible()
    new.goto(link)
    expect(hand(new)).to_have_count(8)
    assert (cards_of(new), new.url) == (cards, f"{server.url}/t/{code}")
    assert link_on(new) == link
    expect(old.get_by_text("Je zit op dit apparaat niet meer aan tafel.")).to_be_visible()
    expect(other.get_by_text("De plek van Fleur is naar een ander apparaat gegaan.")).to_be_visible()
    other.reload()
    expect(hand(other)).to_have_count(8)
    expect(other.get_by_text("naar een ander apparaat")).to_have_count(0)


def test_a_removed_player_needs_the_host_and_a_locked_table_offers_only_what_works(new_page, server):
    code = deal(server)
    host, removed, stranger = sit(new_page(), code), sit(new_page(), code, 1), new_page()
    do_to(host, "Opa", "Stuur van tafel", "Stuur van tafel")
    expect(removed.get_by_text("Je bent van deze tafel gehaald.")).to_be_visible()
    stranger.goto(f"/t/{code}")
    for page in (removed, stranger):
        expect(page.get_by_role("listitem").filter(has_text="Opa")).to_have_text(re.compile("^Opavan tafel"))
        expect(button(page, "Dat ben ik")).to_have_count(0)
    removed.get_by_label("Hoe heet je?").fill("Opa")
    button(removed, "Vraag of je er weer bij mag").click()
    expect(host.get_by_text(f"Opa ({number_on(removed)}) wil er weer bij.")).to_be_visible()
    assert summary(host, code)["table"]["members"][1]["left"]
    button(host, "Laat toe").click()
    expect(hand(removed)).to_have_count(8)

    open_players(host)
    host.get_by_role("switch", name="Tafel op slot").check()
    expect(stranger.get_by_text("Deze tafel is op slot.")).to_be_visible()
    expect(stranger.get_by_label("Hoe heet je?")).to_be_hidden()
    button(stranger, "Ik zat hier al").click()
    button(stranger, "Opa").click()
    flashed(stranger, "De plek van Opa is in gebruik")
    button(stranger, "Ik kijk alleen mee").click()
    expect(stranger.get_by_text("Je kijkt mee.")).to_be_visible()
    expect(button(stranger, "Schuif aan")).to_have_count(0)
