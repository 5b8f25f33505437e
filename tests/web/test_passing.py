"""Several seats on one phone, at a server's table."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.tables import (
    ANYTHING_GOES,
    ONE_CARD_EACH,
    SOCKET_DOWN,
    button,
    cards_of,
    deal,
    hand,
    play,
    secret_of,
    sit,
    summary,
)

# Notes each card that is ever in a hand on the page.
NOTE_HANDS = """window.hands = new Set();
new MutationObserver(() => {
    for (const { dataset } of document.querySelectorAll(".held")) hands.add(dataset.card);
}).observe(document, { childList: true, subtree: true });"""


def share(page, code, seats=(0, 1)):
    """Opens the table on a device that holds these seats."""
    first, *others = map(secret_of, seats)
    kept = {f"pesten.secret.{code}": first, f"pesten.seats.{code}": others}
    page.add_init_script(
        f"for (const [key, value] of Object.entries({json.dumps(kept)}))"
        "  localStorage[key] ??= JSON.stringify(value);"
    )
    page.add_init_script(NOTE_HANDS)
    page.goto(f"/t/{code}")
    return page


def take(page, name):
    expect(page.get_by_role("heading", name=f"Geef door aan {name}")).to_be_visible()
    expect(page.locator(".held")).to_have_count(0)
    button(page, f"Ik ben {name}").click()
    expect(page.get_by_text(f"Dit zijn de kaarten van {name}")).to_be_visible()
    expect(hand(page).first).to_be_visible()


def add_player(page, name):
    button(page, "Nog een speler op dit apparaat").click()
    page.get_by_label("Wie speelt er nog meer?").fill(name)
    page.get_by_role("dialog").get_by_role("button", name="Schuif aan").click()


def test_a_parent_and_a_child_join_the_others_on_one_phone(new_page, assert_accessible):
    host, phone = new_page(), new_page()
    host.goto("/")
    button(host, "Maak een tafel").click()
    host.get_by_label("Hoe heet je?").fill("Opa")
    button(host, "Schuif aan").click()
    expect(host.get_by_text("1 aan tafel")).to_be_visible()
    phone.goto(host.url)
    phone.get_by_label("Hoe heet je?").fill("Mama")
    button(phone, "Akkoord, ik doe mee").click()
    add_player(phone, "opa")
    expect(phone.get_by_role("alert")).to_be_visible()
    phone.get_by_label("Wie speelt er nog meer?").fill("Noor")
    phone.keyboard.press("Enter")
    expect(
        phone.get_by_text("Op dit apparaat spelen Mama en Noor. Eén tik telt voor allemaal.")
    ).to_be_visible()
    expect(phone.get_by_role("dialog")).to_have_count(0)
    assert_accessible(phone)
    button(host, "Akkoord, ik doe mee").click()

    expect(button(phone, "Ik ben Mama")).to_be_visible()
    take(phone, "Mama")
    table = summary(host, host.url.rpartition("/")[2])["table"]
    assert [(member["name"], member["present"]) for member in table["members"]] == [
        ("Opa", True),
        ("Mama", True),
        ("Noor", True),
    ]


@pytest.mark.quick
def test_no_hand_is_in_the_page_until_its_player_asks_also_after_a_reload(
    new_page, server, assert_accessible
):
    page = share(new_page(), deal(server, ANYTHING_GOES))
    take(page, "Fleur")
    of_fleur = cards_of(page)
    assert set(page.evaluate("[...hands]")) == set(of_fleur)
    play(page)
    expect(button(page, "Ik ben Opa")).to_be_visible()
    assert set(page.evaluate("[...hands]")) == set(of_fleur)
    assert_accessible(page)

    take(page, "Opa")
    of_opa = cards_of(page)
    assert len(of_opa) == 8
    assert not set(of_opa) & set(of_fleur)
    page.reload()
    expect(button(page, "Ik ben Opa")).to_be_visible()
    assert page.evaluate("[...hands]") == []
    take(page, "Opa")
    assert cards_of(page) == of_opa


def test_the_cover_tells_what_was_missed_and_not_which_cards_were_drawn(new_page, server):
    rules = ANYTHING_GOES + 'effects = ["draw 1"]\n'
    page = share(new_page(), deal(server, rules, players=3), seats=(0, 1, 2))
    for name in ("Fleur", "Opa", "Daan", "Fleur"):
        take(page, name)
        play(page)
    expect(button(page, "Ik ben Opa")).to_be_visible()
    for _ in ("as it is", "after a reload"):
        missed = page.get_by_role("group", name="Sinds je vorige beurt")
        expect(missed).to_contain_text("Daan speelt")
        expect(missed).to_contain_text("Fleur speelt")
        expect(missed).to_contain_text("Opa pakt")
        expect(missed).not_to_contain_text("Opa speelt")
        expect(missed.locator(".chip")).to_have_count(2)  # the two that were played
        page.reload()
    button(page, "Menu").click()
    button(page, "Wat is er gebeurd?").click()
    expect(page.get_by_role("dialog").locator(".chip")).to_have_count(5)  # with the one that was turned up


def test_a_knock_has_no_clock_and_is_due_with_the_next_move(new_page, server):
    code = deal(server, "hand_size = 2\n" + ANYTHING_GOES, grace=1)
    page = share(new_page(), code)
    for name in ("Fleur", "Opa"):
        take(page, name)
        play(page)
    take(page, "Fleur")  # which is two stays of a hand later, and so long after the grace time
    assert summary(page, code)["round"]["counts"] == [1, 1]
    play(page)
    take(page, "Opa")
    assert summary(page, code)["round"]["counts"] == [4, 1]
    button(page, "Klop!").press("Enter")
    play(page)
    expect(page.get_by_role("heading", name="Opa wint")).to_be_visible()


def test_a_knock_that_one_player_has_ready_is_not_made_for_the_next(new_page, server):
    code = deal(server, "hand_size = 2\n" + ANYTHING_GOES)
    page = share(new_page(), code)
    button(page, "Ik ben Fleur").click()
    play(page)
    take(page, "Opa")
    button(page, "Klop!").press("Enter")
    button(page, "Dek af").press("Enter")
    take(page, "Opa")
    play(page)
    take(page, "Fleur")
    assert summary(page, code)["round"]["owing"] == [0]  # Opa has knocked, and not for Fleur


def test_a_double_tap_on_the_cover_plays_no_card(new_page, server):
    code = deal(server, ANYTHING_GOES)
    page = share(new_page(), code)
    take(page, "Fleur")
    card = hand(page).last.bounding_box()
    button(page, "Dek af").click()
    expect(page.locator(".shield")).to_have_count(0)
    spot = {"x": card["x"] + card["width"] / 2, "y": card["y"] + card["height"] / 2}
    assert not button(page, "Ik ben Fleur").evaluate(
        """async (show, { x, y }) => {
            await new Promise((dealt) => {
                const look = () => document.querySelector(".held") && dealt();
                new MutationObserver(look).observe(document, { childList: true, subtree: true });
                show.click();
            });
            return document.elementFromPoint(x, y).closest("button");
        }""",
        spot,
    )


def test_the_cards_are_covered_while_someone_elsewhere_plays_and_can_be_looked_at(new_page, server):
    code = deal(server, ANYTHING_GOES, players=3)
    other, page = sit(new_page(), code), share(new_page(), code, seats=(1, 2))
    expect(page.get_by_text("De kaarten zijn afgedekt")).to_be_visible()
    expect(page.locator(".held")).to_have_count(0)
    button(page, "Bekijk je kaarten").click()
    button(page, "Ik ben Daan").click()
    expect(hand(page)).to_have_count(8)
    play(other)
    take(page, "Opa")


def test_a_phone_that_goes_to_sleep_covers_the_cards(new_page, server):
    page = share(new_page(), deal(server))
    take(page, "Fleur")
    page.evaluate("""Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"))""")
    expect(button(page, "Ik ben Fleur")).to_be_visible()


@pytest.mark.quick
def test_one_tap_goes_on_for_all_and_a_new_deal_is_covered(new_page, server):
    code = deal(server, ONE_CARD_EACH, rounds=2)
    page = share(new_page(), code)
    take(page, "Fleur")
    play(page)
    expect(page.get_by_role("heading", name="Fleur wint")).to_be_visible()
    expect(page.get_by_text("Eén tik telt voor allemaal")).to_be_visible()
    button(page, "Volgende ronde").click()
    take(page, "Opa")
    play(page)
    button(page, "Deel de winst").click()
    button(page, "Revanche").click()
    expect(page.get_by_role("heading", name="Geef door aan")).to_be_visible()


def test_the_seats_come_back_after_a_restart_of_the_server(new_page, server):
    code = deal(server, ANYTHING_GOES)
    page = share(new_page(allow=SOCKET_DOWN), code)
    take(page, "Fleur")
    server.kill()
    server.start()
    take(page, "Fleur")
    play(page)
    take(page, "Opa")


def test_a_second_tab_learns_of_a_player_who_sat_down_in_the_first(new_page, server):
    code = deal(server)
    first = sit(new_page(), code)
    second = sit(first.context.new_page(), code)
    button(first, "Menu").click()
    button(first, "Spelers en tafel").click()
    add_player(first, "Noor")
    for tab in (first, second):
        expect(button(tab, "Ik ben Fleur")).to_be_visible()


def test_with_one_seat_left_the_phone_is_a_phone_of_ones_own_again(new_page, server):
    code = deal(server, ONE_CARD_EACH, players=3)
    host, page = sit(new_page(), code), share(new_page(), code, seats=(1, 2))
    play(host)
    expect(page.get_by_text("Eén tik telt voor allemaal")).to_be_visible()
    button(host, "Menu").click()
    button(host, "Spelers en tafel").click()
    button(host, "Meer over Opa").click()
    for _ in ("the entry", "the question"):
        button(host, "Stuur van tafel").click()
    expect(page.get_by_text("Eén tik telt voor allemaal")).to_be_hidden()
    for device in (host, page):
        button(device, "Volgende ronde").click()
    expect(hand(page)).to_have_count(1)
