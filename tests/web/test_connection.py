"""A line or a server that fails. Where time matters, the page runs on a clock that the test moves."""

import signal
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.web.tables import (
    ANYTHING_GOES,
    SOCKET_DOWN,
    button,
    cards_of,
    deal,
    flashed,
    hand,
    play,
    playable,
    sit,
    sit_with_a_stopped_clock,
    story,
    summary,
)
from tests.web.wire import Wire

LOST = "Geen verbinding"


def await_close(page):
    page.wait_for_function("() => sockets.at(-1).closed")


@pytest.mark.quick
def test_a_tap_shows_before_the_answer_and_a_lost_answer_makes_one_move(new_page, server):
    code = deal(server, ANYTHING_GOES + 'effects = ["again"]')
    page = new_page()
    wire = Wire(page)
    sit(page, code)
    wire.holding = True
    hand(page).first.click()
    expect(hand(page)).to_have_count(7)

    wire.holding = False
    wire.socket.close()
    expect(playable(page)).to_have_count(7)
    first, *again = wire.moves()
    assert again
    assert all(move == first for move in again)
    assert summary(page, code)["moves"] == 1


def test_a_phone_that_slept_has_its_hand_and_the_missed_moves(new_page, server, assert_accessible):
    code = deal(server, ANYTHING_GOES)
    awake, asleep = sit(new_page(), code), sit(new_page(allow=SOCKET_DOWN), code, 1)
    cards = cards_of(asleep)
    asleep.context.set_offline(True)
    expect(asleep.get_by_text(LOST)).to_be_visible()
    play(awake)
    expect(story(awake)).to_contain_text("Je speelt")
    asleep.context.set_offline(False)
    expect(playable(asleep)).to_have_count(8)
    expect(asleep.get_by_text(LOST)).to_be_hidden()
    assert cards_of(asleep) == cards
    story(asleep).click()
    expect(asleep.get_by_role("dialog").get_by_role("listitem").first).to_contain_text("Fleur speelt")
    assert_accessible(asleep)


def test_tries_are_at_most_two_seconds_apart_and_not_in_step(new_page, server):
    page = new_page()
    wire = Wire(page)
    sit_with_a_stopped_clock(page, deal(server))
    wire.down = True
    wire.socket.close()
    for _ in range(10):
        await_close(page)
        page.clock.run_for(2000)
    tries = page.evaluate("sockets")
    pauses = [later["opened"] - earlier["closed"] for earlier, later in pairwise(tries)]
    assert len(pauses) >= 10
    assert pauses[0] <= 200
    assert max(pauses) <= 2000
    assert len(set(pauses[4:])) > 1
    expect(page.get_by_text(LOST)).to_be_visible()


@pytest.mark.quick
def test_a_restart_is_tried_again_at_once_and_alarms_nobody_unless_it_lasts(new_page, server):
    page = new_page(allow=SOCKET_DOWN)
    sit_with_a_stopped_clock(page, deal(server, ANYTHING_GOES))
    server.stop()
    try:
        await_close(page)
        page.clock.run_for(1)
        assert page.evaluate("sockets.length") == 2
        expect(page.locator(".notice")).to_have_count(0)
        page.clock.run_for(3000)
        expect(page.locator(".notice")).to_have_text("Een ogenblikje, we gaan zo verder…")
        page.clock.run_for(8000)
        expect(page.get_by_text(LOST)).to_be_visible()
    finally:
        server.start()
    page.clock.resume()
    expect(page.locator(".notice")).to_have_count(0)
    play(page)
    expect(story(page)).to_contain_text("Je speelt")


def test_a_frozen_server_is_noticed_and_a_move_made_meanwhile_counts_once(new_page, server):
    page, code = new_page(allow=SOCKET_DOWN), deal(server, ANYTHING_GOES)
    sit_with_a_stopped_clock(page, code)
    server.process.send_signal(signal.SIGSTOP)
    try:
        page.clock.run_for(16_000)
        expect(page.get_by_text(LOST)).to_be_visible()
        play(page)
    finally:
        server.process.send_signal(signal.SIGCONT)
    page.clock.resume()
    expect(story(page)).to_contain_text("Je speelt")
    assert summary(page, code)["moves"] == 1


@pytest.mark.quick
def test_trouble_with_the_database_passes_and_a_move_that_was_not_stored_comes_back(new_page, server):
    page, code = new_page(), deal(server, "hand_size = 2\n" + ANYTHING_GOES)
    wire = Wire(page)
    wire.refusals["hello"] = {"reason": "server.storage", "text": "De database is weg"}
    wire.refusals["play"] = {"reason": "table.not-stored", "text": "Niet opgeslagen"}
    sit(page, code)
    button(page, "Klop!").click()
    play(page)
    flashed(page, "Niet opgeslagen")
    expect(playable(page)).to_have_count(2)
    play(page)
    expect(page.get_by_role("img", name="heeft geklopt")).to_be_visible()
