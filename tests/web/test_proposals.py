"""Proposing rules, answering, and going on without someone who does not."""

import re

import pytest
from playwright.sync_api import expect

from tests.known_rules import ENDLESS
from tests.web.seating import host_a_table, join_as, propose
from tests.web.tables import ONE_CARD_EACH, button, deal, hand, play, sit, summary


def answers(page):
    return page.get_by_role("list", name="Wie er hebben geantwoord").get_by_role("listitem")


@pytest.mark.quick
def test_everyone_sees_what_would_change_and_only_a_yes_from_all_changes_it(
    new_page, server, assert_accessible
):
    code = deal(server, ONE_CARD_EACH, players=3)
    pages = fleur, opa, daan = [sit(new_page(320, 568), code, seat) for seat in range(3)]
    screen = new_page(1280, 720)
    screen.goto(f"/t/{code}?screen")
    play(fleur)
    propose(opa, "Populair")
    for page in (fleur, screen):
        expect(page.get_by_role("heading", name="Opa stelt ‘Populair’ voor")).to_be_focused()
        expect(page.locator(".changes playing-card").first).to_be_in_viewport()
        expect(page.get_by_role("timer")).to_have_text(re.compile(r"[23]:\d\d"))
        assert_accessible(page)
    expect(button(fleur, "Nee")).to_be_in_viewport(ratio=1)
    button(fleur, "Regels").click()  # those in force, so there is nothing to agree to
    expect(fleur.get_by_role("dialog", name="De regels van nu").get_by_role("button")).to_have_count(1)
    fleur.keyboard.press("Escape")
    button(fleur, "Ja").click()
    expect(answers(screen)).to_have_text(["Fleurakkoord", "Opaakkoord", "Daanleest nog…"])
    button(daan, "Nee").click()
    for page in (fleur, screen):
        expect(page.get_by_text("Daan zegt nee: de regels blijven zoals ze waren.")).to_be_visible()

    propose(daan, "Extra")
    button(daan, "Trek het voorstel in").click()
    expect(opa.get_by_text("Het voorstel van Daan is van tafel")).to_be_visible()

    propose(fleur, "Dubbel")
    opa.reload()
    for page in (opa, daan):
        expect(page.get_by_text("er begint een nieuw spel, en de stand gaat op nul")).to_be_in_viewport()
        button(page, "Ja").click()
    expect(screen.locator(".tally .score")).to_have_text(["0p"] * 3)
    for page in pages:
        button(page, "Volgende ronde").click()
    expect(screen.get_by_role("heading", name="Ronde 1")).to_be_visible()
    expect(hand(opa).nth(1)).to_be_visible()


def test_sitting_down_is_no_yes_to_a_proposal_and_one_phone_answers_for_all_its_seats(new_page):
    host, phone, late = new_page(), new_page(), new_page()
    code = host_a_table(host)
    join_as(phone, code, "Opa")
    button(phone, "Nog een speler op dit apparaat").click()
    phone.get_by_role("dialog").get_by_role("textbox").fill("Oma")
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("dialog")).to_be_hidden()
    propose(host, "Mau-Mau")
    expect(answers(host)).to_have_count(3)
    join_as(late, code, "Sem")
    button(phone, "Ja").click()
    expect(answers(late)).to_have_text(["Fleurakkoord", "Opaakkoord", "Omaakkoord", "Semleest nog…"])
    button(late, "Ja").click()
    button(host, "Akkoord, ik doe mee").click()
    expect(hand(late)).to_have_count(5)


def test_nobody_blocks_a_table_and_nobody_is_dealt_in_under_rules_that_they_did_not_accept(new_page, server):
    """Two tables, which share the half minute that a table really waits."""
    idle_host, guest = new_page(), new_page()
    join_as(guest, host_a_table(idle_host), "Opa")
    code = deal(server, ONE_CARD_EACH, players=3)
    fleur, opa, silent = [sit(new_page(), code, seat) for seat in range(3)]
    play(fleur)
    propose(fleur, "Mau-Mau")
    button(opa, "Ja").click()
    expect(opa.get_by_text("We wachten nog op Daan.")).to_be_visible()
    expect(button(opa, "Ga alvast verder")).to_have_count(0)

    button(guest, "Ga alvast verder").click(timeout=90_000)
    expect(idle_host.get_by_text("Opa beheert nu de tafel.")).to_be_visible()
    expect(guest.get_by_text("Er zijn te weinig spelers om te delen.")).to_be_visible()
    button(guest, "Bot erbij").click()
    button(guest, "Akkoord, ik doe mee").click()
    expect(hand(guest)).to_have_count(8)

    button(opa, "Ga alvast verder").click(timeout=90_000)
    expect(silent.get_by_text("De regels zijn veranderd. Ga akkoord om weer mee te doen.")).to_be_visible()
    for page in (fleur, opa):
        button(page, "Volgende ronde").click()
    expect(hand(opa)).to_have_count(5)
    assert summary(opa, code)["table"]["seats"] == ["Fleur", "Opa"]
    button(silent.locator(".notices"), "Regels").click()
    button(silent, "Akkoord").click()
    expect(silent.get_by_text("Vanaf de volgende ronde doe je mee.")).to_be_visible()


def test_a_deciding_round_is_only_offered_to_those_who_have_openly_agreed(new_page, server):
    code = deal(server, ONE_CARD_EACH, players=3)
    fleur, opa, daan = pages = [sit(new_page(), code, seat) for seat in range(3)]
    play(fleur)
    for page in pages:
        button(page, "Volgende ronde").click()
    play(opa)
    expect(button(daan, "Volgende ronde")).to_be_visible()
    address = opa.url
    opa.goto("about:blank")
    propose(fleur, "Mau-Mau")
    button(daan, "Ja").click()
    button(daan, "Ga alvast verder").click()
    for _ in ("asked", "confirmed"):
        button(fleur, "Stop het spel").last.click()
    opa.goto(address)
    expect(opa.get_by_role("heading", name="Fleur en Opa staan gelijk!")).to_be_visible()
    expect(button(opa, "Speel een beslissende ronde")).to_have_count(0)
    button(opa, "Akkoord").click()
    for page in pages:
        button(page, "Speel een beslissende ronde").click()
    expect(hand(opa)).to_have_count(5)


def test_a_proposal_under_which_no_round_ends_warns_before_anyone_can_say_yes(new_page, server):
    code = deal(server, ONE_CARD_EACH)
    fleur, opa = [sit(new_page(320, 568), code, seat) for seat in range(2)]
    fleur.evaluate(
        "text => localStorage['pesten.rules'] = JSON.stringify([{ name: 'Eeuwig', text }])", ENDLESS
    )
    play(fleur)
    propose(fleur, "Eeuwig")
    expect(button(opa, "Ja")).to_be_enabled()
    assert opa.get_by_text("geen einde aan een ronde").is_visible()
    expect(opa.get_by_text("geen einde aan een ronde")).to_be_in_viewport(ratio=1)


def test_the_answer_to_the_last_proposal_does_not_stand_above_the_next(new_page, server):
    code = deal(server, ONE_CARD_EACH)
    fleur, opa = sit(new_page(), code), sit(new_page(), code, 1)
    play(fleur)
    propose(opa, "Populair")
    expect(button(fleur, "Nee")).to_be_enabled()
    fleur.evaluate("window.setTimeout = () => 0")  # so that no news goes away by itself
    button(fleur, "Nee").click()
    expect(fleur.get_by_text("Je hebt nee gezegd")).to_be_visible()
    propose(opa, "Extra")
    expect(fleur.get_by_role("heading", name="Opa stelt ‘Extra’ voor")).to_be_visible()
    assert not fleur.get_by_text("Je hebt nee gezegd").count()
