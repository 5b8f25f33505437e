"""Getting to a table, keeping a seat, and getting it back."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.seating import host_a_table
from tests.web.tables import (
    ANYTHING_GOES,
    ONE_CARD_EACH,
    button,
    cards_of,
    deal,
    flashed,
    hand,
    play,
    sit,
    story,
    summary,
)


@pytest.mark.quick
def test_the_hosts_address_is_an_invitation_that_takes_a_name_and_one_tap_over_plain_http(
    new_page, server, assert_accessible
):
    host, guest = new_page(), new_page(360, 640)
    code = host_a_table(host, server.plain_url)
    assert not host.evaluate("isSecureContext")
    assert host.url == f"{server.plain_url}/t/{code}"
    expect(host.get_by_role("img", name="QR-code")).to_be_visible()
    expect(host.get_by_text("Twee zit niet mee")).to_be_visible()
    assert_accessible(host)
    button(host, "Deel de link").click()
    expect(host.get_by_label("Link naar deze tafel")).to_have_value(host.url)
    host.keyboard.press("Escape")
    button(host, "Akkoord, ik doe mee").click()

    guest.goto(host.url)
    guest.get_by_label("Hoe heet je?").fill("fleur")
    assert_accessible(guest)
    button(guest, "Akkoord, ik doe mee").click()
    button(guest, "Dat ben ik").click()
    flashed(guest, "De plek van Fleur is in gebruik")  # a name is no key to a seat
    for name, refusal in ("\u3164", "naam"), ("Fleur\u200d\u3164", "Fleur"):
        guest.get_by_label("Hoe heet je?").fill(name)
        guest.evaluate("flashes.length = 0; document.querySelector('.toast')?.remove()")
        button(guest, "Akkoord, ik doe mee").click()
        flashed(guest, refusal)
    guest.get_by_label("Hoe heet je?").fill("Opa")
    button(guest, "Akkoord, ik doe mee").click()
    for page in (host, guest):
        expect(hand(page)).to_have_count(8)
    assert not set(cards_of(host)) & set(cards_of(guest))


def test_a_code_works_however_it_is_typed_and_a_wrong_one_is_explained(new_page, server, assert_accessible):
    code, page = deal(server), new_page(allow="404")
    page.goto("/")
    page.get_by_label("Heb je een tafelcode?").fill("nope")
    assert_accessible(page)
    button(page, "Schuif aan").click()
    flashed(page, "tafel")
    page.get_by_label("Heb je een tafelcode?").fill(f"{code[:3].lower()} - {code[3:]}")
    button(page, "Schuif aan").click()
    expect(page).to_have_url(f"{server.url}/t/{code}")

    page.goto("/t/222222")
    expect(page.get_by_role("link", name="Beginscherm")).to_be_visible()
    assert_accessible(page)


def test_the_host_arranges_the_table(new_page, assert_accessible):
    page = new_page(1280, 800)
    code = host_a_table(page)
    for count in (2, 3, 4):
        button(page, "Bot erbij").click()
        expect(page.get_by_role("heading", name=f"{count} aan tafel")).to_be_visible()
    for name, action in [
        ("Klomp", "Stuur van tafel"),
        ("Molen", "Een plek naar voren"),
        ("Tulp", "Is de oudste en deelt als eerste"),
    ]:
        button(page, f"Meer over {name}").click()
        button(page, action).click()
    page.get_by_label("Aantal rondes").select_option("3")
    page.get_by_label("Tijd om te kloppen").select_option("Tot je volgende zet")
    page.get_by_label("Tijd per beurt").select_option("30 seconden")
    page.get_by_role("switch", name="Tafel op slot").check()
    button(page, "Andere regels").click()
    expect(page.get_by_role("button", name="Crazy Eights")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Crazy Eights").click()
    expect(page.get_by_role("heading", name="Crazy Eights")).to_be_visible()
    assert_accessible(page)

    table = summary(page, code)["table"]
    assert [member["name"] for member in table["members"]] == ["Fleur", "Molen", "Tulp"]
    wanted = {
        "rounds": 3,
        "grace": None,
        "turn_seconds": 30,
        "locked": True,
        "oldest": table["members"][2]["id"],
    }
    assert {name: table["settings"][name] for name in wanted} == wanted


def test_rules_come_from_the_saved_sets_or_from_the_editor(new_page):
    page = new_page(1280, 800)
    page.goto("/")
    page.evaluate("""async () => (await import("/static/any/saved-rules.js"))
        .putRules({ id: "1", name: "Van oma", text: 'name = "Van oma"\\nextends = "standaard"' })""")
    host_a_table(page)
    button(page, "Andere regels").click()
    page.get_by_role("button", name="Van oma").click()
    expect(page.get_by_role("heading", name="Van oma")).to_be_visible()

    button(page, "Andere regels").click()
    button(page, "Pas deze regels zelf aan").click()
    page.get_by_role("switch", name=re.compile("Heer")).first.check()
    button(page, "Stel deze regels voor").click()
    expect(page.locator(".lobby").get_by_text("Heer keer")).to_be_visible()
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_inviting_phones_shows_the_qr_code(new_page):
    page = new_page()

    def network(route):  # a test does not open anything to the network
        opened = route.request.method == "POST"
        route.fulfill(
            json={
                "open": opened,
                "can_open": not opened,
                "origin": "http://192.168.1.9:1" if opened else None,
            }
        )

    page.route("**/api/network", network)
    code = host_a_table(page)
    button(page, "Nodig telefoons uit").click()
    expect(page.get_by_role("img", name=f"QR-code van http://192.168.1.9:1/t/{code}")).to_be_visible()


@pytest.mark.quick
def test_a_reload_keeps_the_seat_and_nobody_is_marked_absent(new_page, server):
    code = deal(server)
    page, other = [sit(new_page(), code, seat) for seat in (0, 1)]
    cards = cards_of(page)
    second_tab = page.context.new_page()
    second_tab.goto(page.url)
    expect(hand(second_tab)).to_have_count(8)
    page.close()  # the old socket closes after the new one opened
    assert cards_of(second_tab) == cards
    expect(other.get_by_role("img", name="even weg")).to_have_count(0)
    assert summary(other, code)["table"]["members"][0]["present"]


def test_a_bot_stands_in_until_the_player_returns_and_leaving_gives_no_fresh_hand(new_page, server):
    code = deal(server, ANYTHING_GOES)
    page = sit(new_page(), code)
    play(page)
    button(page, "Laat een bot invallen").click()
    expect(story(page)).to_contain_text("Opa speelt")
    returned = sit(new_page(), code, 1)
    expect(page.get_by_role("img", name="een bot valt in")).to_have_count(0)

    cards = cards_of(returned)
    button(returned, "Menu").click()
    button(returned, "Ga van tafel").click()
    button(returned.get_by_role("dialog", name="Midden in de ronde van tafel?"), "Ga van tafel").click()
    expect(page.get_by_text("Opa is van tafel gegaan.")).to_be_visible()
    returned.get_by_role("link", name=code).click()
    expect(hand(returned)).to_have_count(7)
    assert cards_of(returned) == cards


def test_an_idle_player_can_be_stood_in_for(new_page, server):
    code = deal(server)
    sit(new_page(), code)
    waiting = new_page()
    waiting.clock.install()
    sit(waiting, code, 1)
    waiting.clock.fast_forward(32_000)
    expect(waiting.get_by_text("Fleur laat op zich wachten.")).to_be_visible()
    expect(button(waiting, "Laat een bot invallen")).to_be_visible()


def test_a_latecomer_watches_and_is_dealt_into_the_next_round(new_page, server):
    code = deal(server, ONE_CARD_EACH)
    host, late = sit(new_page(), code), new_page()
    late.goto(f"/t/{code}")
    button(late, "Ik kijk alleen mee").click()
    expect(late.get_by_text("Fleur is aan de beurt")).to_be_visible()
    button(late, "Schuif aan").click()
    late.get_by_label("Hoe heet je?").fill("Sem")
    button(late, "Akkoord, ik doe mee").click()
    expect(late.get_by_text("Vanaf de volgende ronde doe je mee.")).to_be_visible()
    play(host)
    button(host, "Volgende ronde").click()
    button(host, "Laat een bot invallen").click()
    expect(late.get_by_role("heading", name="Ronde 2")).to_be_visible()
    assert summary(late, code)["table"]["seats"] == ["Fleur", "Opa", "Sem"]


def test_a_shared_screen_shows_the_table_and_the_qr_code_but_no_hand(new_page, server, assert_accessible):
    code = deal(server, ANYTHING_GOES)
    phone = sit(new_page(), code, url=server.plain_url)
    screen = phone.context.new_page()  # even on a device that holds a seat
    screen.set_viewport_size({"width": 1366, "height": 768})
    screen.goto(f"{server.plain_url}/t/{code}?screen")
    expect(screen.get_by_role("img", name="QR-code")).to_be_in_viewport(ratio=1)
    play(phone)
    expect(story(screen)).to_contain_text("Fleur speelt")
    expect(screen.locator(".held")).to_have_count(0)
    assert_accessible(screen)


def test_a_shared_screen_shows_the_whole_score_of_ten_players(new_page, server):
    code = deal(server, ONE_CARD_EACH, players=10, alone=True)
    page = sit(new_page(1366, 768), code)
    play(page)
    expect(button(page, "Volgende ronde")).to_be_visible()
    page.goto(f"/t/{code}?screen")
    expect(page.locator(".tally li")).to_have_count(10)
    expect(page.locator(".tally li").last).to_be_in_viewport(ratio=0.99)
