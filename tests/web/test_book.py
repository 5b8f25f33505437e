"""A table that lasts: its name, its score book, and a device's own results."""

import csv

import pytest
from playwright.sync_api import expect

from tests.web.tables import NAMES, ONE_CARD_EACH, button, deal, hand, play, sit

NAME = "Kerst <b>bij</b> oma & opa in Middelburg"


def open_book(page):
    button(page, "Menu").click()
    button(page.get_by_role("dialog"), "Scoreboek").click()
    return page.get_by_role("dialog", name="Scoreboek")


def name_it(page, name=NAME):
    book = open_book(page)
    book.get_by_label("Geef de tafel een naam").fill(name)
    button(book, "Bewaar").dblclick()
    expect(book.get_by_role("heading", name=name)).to_be_visible()
    return book


def totals(book):
    return book.get_by_role("table", name="Totalen").locator("tbody tr")


def test_a_family_finds_its_table_again_and_plays_on_with_whoever_is_there(
    new_page, server, assert_accessible
):
    code = deal(server, ONE_CARD_EACH, players=3, rounds=1)
    fleur, opa, daan = [sit(new_page(320, 568), code, seat) for seat in range(3)]
    watched = open_book(opa)
    expect(
        watched.get_by_text("tot 90 dagen na het laatste spel. Met een naam is dat 2 jaar.")
    ).to_be_visible()
    expect(watched.get_by_role("textbox")).to_be_hidden()
    play(fleur)
    expect(totals(watched)).to_have_text(["Fleur1 van 11 van 1", "Opa0 van 10 van 1", "Daan0 van 10 van 1"])
    book = name_it(fleur)
    expect(watched.get_by_text("bewaard tot 2 jaar na het laatste spel.")).to_be_visible()
    assert_accessible(fleur)
    with fleur.expect_download() as saved:
        book.get_by_role("link", name="Bewaar als spreadsheet (CSV)").click()
    rows = list(csv.DictReader(saved.value.path().read_text("utf-8-sig").splitlines()))
    assert [(row["player"], row["won_match"]) for row in rows] == [
        ("Fleur", "1"),
        ("Opa", "0"),
        ("Daan", "0"),
    ]

    daan.close()
    for page in (opa, fleur):
        page.goto("/")
    button(fleur, f"Scoreboek van {NAME}").click()
    expect(fleur.get_by_text("Fleur won")).to_be_visible()
    fleur.keyboard.press("Escape")
    fleur.get_by_role("link", name=NAME).click()
    button(fleur, "Revanche").click()
    expect(fleur.get_by_role("heading", name=NAME)).to_be_in_viewport(ratio=1)
    opa.get_by_role("link", name=NAME).click()
    button(opa, "Revanche").click()
    button(fleur, "Akkoord, ik doe mee").click()
    expect(hand(opa)).to_have_count(1)
    play(opa)
    expect(totals(open_book(opa))).to_have_text(
        ["Fleur1 van 21 van 2", "Opa1 van 21 van 2", "Daan0 van 10 van 1"]
    )


def test_the_sheet_of_ten_players_scrolls_by_itself_and_a_round_opens_from_it(new_page, server):
    code = deal(server, "score = 'penalty points'\n" + ONE_CARD_EACH, players=10, alone=True, rounds=1)
    fleur = sit(new_page(320, 568), code)
    play(fleur)
    button(fleur, "Scoreboek").dblclick()
    book = fleur.get_by_role("dialog", name="Scoreboek")
    expect(book.get_by_role("group", name="De rondes van spel 1").get_by_role("columnheader")).to_have_count(
        11
    )
    assert book.locator(".dialog-body").evaluate("body => body.scrollWidth <= body.clientWidth")
    button(book, "Kijk ronde 1 terug").click()
    expect(fleur.get_by_role("slider")).to_be_visible()
    fleur.go_back()
    expect(fleur.get_by_role("slider")).to_be_hidden()
    expect(book.get_by_role("rowheader", name=NAMES[-1])).to_be_visible()


@pytest.mark.quick
def test_the_host_deletes_the_table_for_everyone_after_a_question(new_page, server):
    code = deal(server)
    fleur, opa = sit(new_page(), code), sit(new_page(allow="404"), code, 1)
    expect(button(open_book(opa), "Verwijder de tafel")).to_be_hidden()
    button(name_it(fleur), "Verwijder de tafel").click()
    button(fleur, "Verwijder definitief").click()
    expect(button(fleur, "Speel tegen de computer")).to_be_visible()
    expect(opa.get_by_role("heading", name="Er is geen tafel met deze code")).to_be_visible()
    opa.get_by_role("link", name="Beginscherm").click()
    for page in (fleur, opa):
        assert page.evaluate("localStorage['pesten.tables']") == "[]"


def test_games_against_the_computer_do_not_push_a_named_table_off_the_home_page(new_page, server):
    fleur = sit(new_page(), deal(server))
    name_it(fleur, "Ons")
    for _ in range(12):
        sit(fleur, deal(server))
    fleur.goto("/")
    expect(fleur.locator(".unfinished li")).to_have_count(13)
    expect(fleur.locator(".unfinished li").first).to_contain_text("Ons")


def test_own_results_count_each_round_once_with_two_tabs_and_come_back_from_a_backup(
    new_page, assert_accessible
):
    page = new_page()
    kept = {
        "pesten.rules": [{"id": "x", "name": "Snel", "text": ONE_CARD_EACH}],
        "pesten.preferences": {
            "bot": "hard",
            "opponents": 3,
            "rules": {"preset": "", "id": "x", "name": "Snel"},
        },
    }
    page.goto("/")
    page.evaluate(
        "kept => kept.forEach(([key, value]) => (localStorage[key] = JSON.stringify(value)))",
        [*map(list, kept.items())],
    )
    page.reload()
    button(page, "Speel tegen de computer").click()
    expect(hand(page)).to_have_count(1)
    tab = page.context.new_page()
    tab.goto(page.url)
    play(page)
    tab.reload()
    button(tab, "Volgende ronde").click()
    expect(page.get_by_role("heading", name="Tulp wint de ronde!")).to_be_visible()
    page.goto("/")
    button(page, "Kopie van je plekken en regels").click()
    with page.expect_download() as saved:
        button(page, "Bewaar een kopie").click()
    page.evaluate("delete localStorage['pesten.results']")
    for _ in ("lost", "there already"):
        page.get_by_label("Zet een kopie terug").set_input_files(saved.value.path())
        expect(page.get_by_text("Teruggezet.")).to_be_visible()
    page.keyboard.press("Escape")
    button(page, "Uitslagen en terugkijken").click()
    expect(page.locator(".own-results li")).to_have_text(
        [
            "MakkelijkNog niet gespeeld",
            "GewoonNog niet gespeeld",
            "Moeilijk1 van 2 rondes gewonnen. Bij gelijke sterkte win je 25%.50%",
        ]
    )
    assert_accessible(page)
