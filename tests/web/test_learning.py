"""The guided round, the tips of a first game, and the choices on the home page."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.web.positions import position
from tests.web.tables import button, deal, flashed, hand, play, sit, summary

NOTE_SPEECH = "window.spoken = []; speechSynthesis.speak = ({ text, lang }) => spoken.push([text, lang]);"


def coach(page):
    return page.locator(".coach")


def test_the_guided_round_is_won_by_doing_what_it_points_at_and_can_be_heard(new_page, assert_accessible):
    page = new_page()
    page.add_init_script(NOTE_SPEECH)
    page.goto("/")
    button(page, "Leer het spel").click()
    expect(coach(page)).to_contain_text("Tik op jouw harten")
    button(page, "Lees voor").click()
    expect(button(page, "Lees voor")).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("spoken") == [["Er ligt harten. Tik op jouw harten, de 9.", "nl-NL"]]
    button(page, "Schoppen 2").click(force=True)
    assert page.evaluate("spoken")[1:] == [["Er ligt harten. Tik op jouw harten, de 9.", "nl-NL"]]
    assert_accessible(page)
    button(page, "Menu").click()
    button(page, "Spelers en tafel").click()
    page.get_by_label("Bedenktijd van bots").select_option("Geen")
    page.keyboard.press("Escape")
    play(page, "9H")
    play(page, "4S")
    page.locator(".stock.must").press("Enter")
    play(page, "QD")
    expect(page.locator(".held.advised")).to_have_accessible_name("Schoppen 2")
    button(page, "Ruiten 3").click(force=True)
    flashed(page, "Dat mag ook")
    page.goto("/")
    page.get_by_role("link", name="Leer het spel").click()
    for card in ("2S", "8S", "7S", "6S", "JH"):
        expect(page.locator(".held.advised")).to_have_attribute("data-card", card)
        play(page, card)
    page.locator(".picker .advised").press("Enter")
    play(page, "AD")
    play(page, "3D")
    expect(coach(page)).to_contain_text("druk op Klop!")
    button(page, "Klop!").click()
    play(page, "9D")
    expect(page.get_by_role("heading", name="Jij wint")).to_be_visible()
    assert "Speel je laatste kaart, en je wint!" in [text for text, _ in page.evaluate("spoken")]
    button(page, "Speel tegen de computer").click()
    expect(page.locator(".seat")).to_have_count(2)


@pytest.mark.quick
def test_the_first_knock_is_prompted_and_the_next_is_not(new_page, server):
    page = new_page()
    for first in (True, False):
        sit(page, position(server, "6H", ["4H 5H", "3D 4D"], grace=60))
        play(page, "4H")
        expect(page.get_by_text("Opa is aan de beurt")).to_be_visible()
        expect(page.get_by_text("druk nu op Klop!")).to_have_count(int(first))
        button(page, "Klop!").click()
        expect(page.get_by_role("img", name="heeft geklopt")).to_be_visible()
        expect(coach(page)).to_be_hidden()


def test_the_knock_is_not_announced_while_no_card_fits(new_page, server):
    page = sit(new_page(), position(server, "6H", ["4S 5S", "3D 4D"]))
    expect(button(page, "Klop!")).to_be_visible()
    expect(coach(page)).to_be_hidden()


def test_a_special_card_explains_itself_once_and_again_if_it_does_something_else(
    new_page, server, assert_accessible
):
    page = new_page()
    for rules, explained in [
        ("", "slaat een beurt over"),
        ("", None),
        ("[cards.8]\neffects = ['draw 3']", "pakt"),
    ]:
        sit(page, position(server, "6H", ["8H 4H 5S 9S", "3D 4D 5D 6D"], rules=rules))
        expect(button(page, "Harten 8").locator("playing-card")).to_have_attribute("badge", re.compile("."))
        if explained:
            expect(coach(page)).to_contain_text(explained)
            assert_accessible(page)
            play(page, "4H")
        expect(coach(page)).to_be_hidden()


def test_the_solo_choices_are_remembered_and_a_bots_level_can_change(new_page, assert_accessible):
    page = new_page()
    page.goto("/")
    choices = {"Huisregels": "Populair", "Tegenstanders": "3", "Niveau": "Makkelijk"}
    for label, value in choices.items():
        page.get_by_label(label).select_option(value)
    page.reload()
    for label, value in choices.items():
        expect(page.get_by_label(label)).to_have_value(value)
    assert_accessible(page)
    button(page, "Speel tegen de computer").click()
    expect(hand(page)).to_have_count(7)
    expect(page.locator(".seat")).to_have_count(3)
    button(page, "Menu").click()
    button(page, "Spelers en tafel").click()
    button(page, "Meer over Molen").click()
    page.get_by_label("Niveau").select_option("Moeilijk")
    while (bots := [m["bot"] for m in summary(page, page.url[-6:])["table"]["members"]]).count("easy") == 3:
        page.wait_for_timeout(50)
    assert bots == [None, "easy", "hard", "easy"]


def test_only_as_many_opponents_are_offered_as_the_rules_have_cards_for(new_page):
    page = new_page()
    saved = json.dumps([{"id": "1", "name": "Veel", "text": "hand_size = 20\npacks = 1"}])
    page.add_init_script(f"localStorage['pesten.rules'] ??= {json.dumps(saved)}")
    page.goto("/")
    page.get_by_label("Huisregels").select_option("Veel")
    page.evaluate("localStorage['pesten.rules'] = localStorage['pesten.rules'].replace('Veel', 'Twintig')")
    page.reload()
    expect(page.get_by_label("Huisregels")).to_have_value("Twintig")
    expect(page.get_by_label("Tegenstanders").locator("option")).to_have_text(["1"])
    button(page, "Speel tegen de computer").click()
    expect(hand(page)).to_have_count(20)
    assert page.evaluate("flashes") == []


def test_carrying_on_tells_tables_apart(new_page, server):
    page = new_page(timezone_id="Europe/Amsterdam")
    page.clock.set_fixed_time("2026-03-01T19:20:00+01:00")
    sit(page, deal(server), 1)
    page.clock.set_fixed_time("2026-03-02T09:05:00+01:00")
    sit(page, deal(server))
    page.goto("/")
    mine, theirs = page.locator(".unfinished a").nth(0), page.locator(".unfinished a").nth(1)
    expect(mine).to_contain_text(re.compile("Jouw beurt.*Vandaag 09:05"))
    expect(theirs).to_contain_text(re.compile("Fleur is aan de beurt.*Gisteren 19:20"))
    expect(mine.get_by_role("img", name="0 rondes gewonnen")).to_have_count(2)
