"""Whole matches, from the home page to the record."""

import os
import re
import subprocess
import sys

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
    sit,
    summary,
)

# What a player would press next, in order of preference.
NEXT = (
    ".options button",
    '.held[aria-disabled="false"]',
    '.stock[aria-disabled="false"]',
    ".telling .go",
)
PLAY_ON = """(choices) => setInterval(() => {
    const next = choices.map((choice) => document.querySelector(`${choice}:not([hidden])`)).find(Boolean);
    next?.click();
}, 100)"""


def test_three_browsers_and_a_terminal_finish_a_match_through_a_reload_and_a_restart(
    new_page, server, tmp_path
):
    pages = host, reloader, third = [new_page(allow=SOCKET_DOWN) for _ in range(3)]
    wanted = {"rules_text": "hand_size = 3\n" + ANYTHING_GOES, "rounds": 1, "start_at": 4}
    code = host.request.post("/api/tables", data=wanted).json()["code"]
    for page, name in zip(pages, ["Fleur", "Opa", "Daan"], strict=True):
        page.add_init_script("""localStorage["pesten.preferences"] ??= '{"child": true}'""")
        page.goto(f"/t/{code}")
        page.get_by_label("Hoe heet je?").fill(name)
        page.keyboard.press("Enter")
        expect(page.get_by_text(f"{name} (jij)")).to_be_visible()
    button(host, "Akkoord, ik doe mee").click()

    command = [
        sys.executable,
        "-m",
        "pesten",
        "join",
        f"{server.url}/t/{code}",
        "--bot",
        "normal",
        "--name",
        "Bot",
    ]
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    terminal = subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, env=os.environ | home
    )
    try:
        expect(hand(reloader).first).to_be_visible()
        for page in (host, third):
            page.evaluate(PLAY_ON, NEXT)
        expect(reloader).to_have_title(re.compile("Jouw beurt"))
        cards = cards_of(reloader)
        reloader.reload()
        expect(hand(reloader)).to_have_count(len(cards))
        server.kill()
        server.start()
        reloader.evaluate(PLAY_ON, NEXT)
        expect(button(host, "Revanche")).to_be_visible(timeout=240_000)
        assert terminal.wait(60) == 0
    finally:
        terminal.kill()

    (winner,) = summary(host, code)["table"]["winners"]
    for page, name in zip(pages, ["Fleur", "Opa", "Daan"], strict=True):
        expect(
            page.get_by_role("heading", name=f"{'Jij' if name == winner else winner} wint het spel!")
        ).to_be_visible()
    with host.expect_download() as download:
        host.get_by_role("link", name="Bewaar het verslag").click()
    assert "Fleur" in download.value.path().read_text()


@pytest.mark.quick
def test_one_tap_puts_cards_in_the_hand_and_the_home_page_leads_back_to_them(new_page):
    page = new_page(motion=True)
    page.goto("/")
    button(page, "Speel tegen de computer").click()
    expect(hand(page)).to_have_count(8)
    expect(page).to_have_title(re.compile("Jouw beurt"))
    cards = cards_of(page)
    assert summary(page, page.url.rpartition("/")[2])["table"]["settings"]["rounds"] is None

    page.go_back()
    page.get_by_role("link", name=re.compile("Speler.*Tulp.*Molen.*Jouw beurt")).click()
    expect(hand(page)).to_have_count(8)
    assert cards_of(page) == cards


def tab_to(page, name):
    target = button(page, name)
    expect(target).to_be_visible()
    for _ in range(20):
        if target.evaluate("button => button === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {name}")


def test_a_match_with_a_tie_and_a_rematch_takes_only_a_keyboard(new_page, server, assert_accessible):
    code = deal(server, ONE_CARD_EACH, rounds=2)
    pages = [sit(new_page(), code, seat) for seat in (0, 1)]

    def go_out(page):
        expect(page.get_by_text("Jouw beurt")).to_be_visible()
        page.keyboard.press("h")
        page.keyboard.press("Enter")

    def everyone_presses(name):
        for page in pages:
            tab_to(page, name)
            page.keyboard.press("Enter")

    go_out(pages[0])
    expect(pages[1].get_by_role("heading", name="Fleur wint de ronde!")).to_be_focused()
    expect(pages[1].locator(".left-over").get_by_role("img")).to_have_count(1)
    assert_accessible(pages[1])
    everyone_presses("Volgende ronde")
    go_out(pages[1])
    expect(pages[0].get_by_role("heading", name="Fleur en Opa staan gelijk!")).to_be_visible()
    assert_accessible(pages[0])
    everyone_presses("Speel een beslissende ronde")
    go_out(pages[0])
    expect(pages[0].get_by_role("heading", name="Jij wint het spel!")).to_be_visible()
    assert_accessible(pages[0])
    tab_to(pages[0], "Revanche")
    pages[0].keyboard.press("Enter")
    expect(pages[1].get_by_text("Fleur wil revanche.")).to_be_visible()
    tab_to(pages[1], "Revanche")
    pages[1].keyboard.press("Enter")
    expect(hand(pages[0])).to_have_count(1)


def test_a_match_that_is_stopped_in_its_first_round_has_no_winner_and_no_round_zero(new_page, server):
    page = sit(new_page(), deal(server))
    button(page, "Menu").click()
    for _ in ("asked", "confirmed"):
        button(page, "Stop het spel").click()
    expect(page.get_by_role("heading")).to_have_text([re.compile("^Eindstand"), "Het spel is afgelopen"])


@pytest.mark.quick
def test_the_standings_go_by_penalty_points_where_those_count(new_page, server):
    code = deal(server, 'score = "penalty points"\n' + ONE_CARD_EACH, players=6, alone=True, pace=10)
    page = sit(new_page(360, 640), code)
    play(page)
    expect(button(page, "Volgende ronde")).to_be_visible()
    members = sorted(summary(page, code)["table"]["members"], key=lambda member: member["points"])
    expect(page.locator(".tally .who b")).to_have_text([member["name"] for member in members])

    button(page, "Volgende ronde").click()
    expect(page.locator(".seat .score")).to_have_count(5)
    cut_short = "names => names.filter((name) => name.scrollWidth > name.clientWidth).length"
    assert page.locator(".seat:not(.on-turn) .name").evaluate_all(cut_short) == 0
