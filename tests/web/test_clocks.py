"""The knock and the time for a turn, through double taps, reloads and a line that dies."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.proxy import Proxy
from tests.web.tables import (
    ANYTHING_GOES,
    SOCKET_DOWN,
    button,
    deal,
    finger_on,
    flashed,
    hand,
    play,
    sit,
    summary,
)
from tests.web.wire import Wire

TWO_CARDS = "hand_size = 2\n" + ANYTHING_GOES


def knocked(page):
    return page.get_by_role("img", name="heeft geklopt")


@pytest.mark.quick
def test_no_tap_or_reload_takes_a_knock_away(new_page, server):
    code = deal(server, "false_knock_penalty = 2\n" + TWO_CARDS)
    page = sit(new_page(), code)
    tap = finger_on(button(page, "Klop!"))
    for after in (0, 0.5, 2):
        tap(after)
        expect(button(page, "Klop!")).to_have_attribute("aria-pressed", "true")
    page.reload()
    expect(button(page, "Klop!")).to_have_attribute("aria-pressed", "true")
    play(page)
    expect(knocked(page)).to_be_visible()
    expect(button(page, "Klop!")).to_have_attribute("aria-pressed", "false")
    assert summary(page, code)["round"]["counts"] == [1, 2]


@pytest.mark.quick
def test_a_false_knock_costs_what_the_rules_say_and_only_once(new_page, server):
    code = deal(server, "false_knock_penalty = 2\n" + ANYTHING_GOES)
    page = sit(new_page(), code)
    button(page, "Klop!").click()
    expect(hand(page)).to_have_count(10)
    button(page, "Klop!").click(click_count=5)
    flashed(page, "nog niet te kloppen")
    assert summary(page, code)["round"]["counts"] == [10, 8]


def test_a_knock_that_is_pressed_before_the_table_has_answered_the_card_counts(new_page, server):
    page = new_page()
    wire = Wire(page)
    sit(page, deal(server, "false_knock_penalty = 2\n" + TWO_CARDS))
    wire.holding = True
    play(page)
    button(page, "Klop!").click()
    wire.holding = False
    wire.socket.close()
    expect(knocked(page)).to_be_visible()
    expect(hand(page)).to_have_count(1)


@pytest.mark.parametrize("in_time", [True, False])
def test_over_a_line_that_dies_a_knock_counts_if_it_was_pressed_in_time(new_page, server, in_time):
    code, page = deal(server, TWO_CARDS, grace=3), new_page(allow=SOCKET_DOWN)
    with Proxy(server.port) as line:
        sit(page, code, url=line.url)
        play(page)
        expect(page.get_by_text("Opa is aan de beurt")).to_be_visible()
        page.evaluate("new Promise(requestAnimationFrame)")
        line.go_silent()
        if in_time:
            page.keyboard.press("k")
        while summary(page, code)["table"]["members"][0]["present"]:
            page.wait_for_timeout(200)
        page.keyboard.press("k")
        page.goto("about:blank")
        line.come_back()
        page.goto(f"{line.url}/t/{code}")
        expect(knocked(page) if in_time else hand(page).nth(4)).to_be_visible()
        assert summary(page, code)["round"]["counts"] == [1 if in_time else 5, 2]
        page.close()


def test_the_time_left_of_a_turn_shows_after_a_reload_and_does_not_start_again(new_page, server):
    code = deal(server, turn_seconds=90)
    page, other = [sit(new_page(), code, seat) for seat in (0, 1)]
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^(8[0-7]|[1-7]\d)$"))
    page.reload()
    for one in (page, other):
        assert int(one.get_by_role("timer").inner_text()) <= 87


def test_the_slower_of_two_catchers_is_told_who_was_quicker(new_page, server):
    code = deal(server, 'knock = "catch"\n' + TWO_CARDS, players=3, grace=1)
    forgetful, sharp, slow = [sit(new_page(), code, seat) for seat in range(3)]
    play(forgetful)
    while not summary(sharp, code)["round"]["catchable"]:
        sharp.wait_for_timeout(200)
    button(sharp, "Niet geklopt!").click()
    expect(hand(forgetful)).to_have_count(5)
    button(slow, "Niet geklopt!").click()
    flashed(slow, "Opa was sneller")
