"""A turn: playing, choosing, knocking and catching."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.tables import (
    ANYTHING_GOES,
    STANDARD,
    at_rest,
    button,
    cards_of,
    deal,
    finger_on,
    flashed,
    hand,
    hint,
    play,
    playable,
    sit,
    story,
    summary,
)
from tests.web.wire import Wire

TWO_CARDS = "hand_size = 2\n" + ANYTHING_GOES


@pytest.mark.quick
def test_the_hand_is_sorted_marked_and_badged_and_a_wrong_card_is_explained(new_page, server):
    def mixed(update):
        return "2H" in update.hand.cards and "2H" not in update.hand.legal_moves != ["draw"]

    page = sit(new_page(), deal(server, wanted=mixed))
    assert [card[-1] for card in cards_of(page)] == sorted(
        (card[-1] for card in cards_of(page)), key="HSDC".index
    )
    two = button(page, "Harten 2")
    expect(two).to_have_attribute("aria-disabled", "true")
    expect(two.locator("playing-card")).to_have_attribute("badge", "+2")
    expect(two).to_have_accessible_description(re.compile("Twee zit niet mee"))
    two.click(force=True)
    flashed(page, "past niet")
    expect(hand(page)).to_have_count(8)


def test_a_drawn_card_is_marked_as_new(new_page, server):
    page = sit(new_page(), deal(server, wanted=lambda update: update.hand.legal_moves == ["draw"]))
    before = cards_of(page)
    button(page, "Pak kaart").click()
    expect(hand(page)).to_have_count(9)
    assert page.locator(".held.fresh").get_attribute("data-card") not in before
    expect(story(page)).to_contain_text("Je pakt")


def test_a_double_tap_plays_one_card_when_the_same_seat_is_on_turn_again(new_page, server):
    code = deal(server, ANYTHING_GOES + 'effects = ["again"]')
    page = sit(new_page(motion=True), code)
    tap = finger_on(hand(page).first)
    tap(0)
    expect(playable(page)).to_have_count(7)
    tap(0.2)
    assert len(cards_of(page)) == 7
    button(page, "Klaar").click()
    expect(page.get_by_text("Opa is aan de beurt")).to_be_visible()
    assert summary(page, code)["round"]["counts"][0] == 7


def test_the_knock_can_be_armed_while_the_suit_picker_is_open(new_page, server, assert_accessible):
    def has_a_jack(update):
        return any(":" in move for move in update.hand.legal_moves)

    code = deal(server, STANDARD + "hand_size = 2", wanted=has_a_jack)
    page = sit(new_page(360, 640), code)
    playable(page).and_(page.locator('[data-card^="J"]')).first.click()
    expect(button(page, "Harten")).to_be_focused()
    assert_accessible(page)
    button(page, "Klop!").click()
    expect(button(page, "Klop!")).to_have_attribute("aria-pressed", "true")
    button(page, "Ruiten").click()
    expect(page.get_by_role("img", name="heeft geklopt")).to_be_visible()
    expect(page.locator(".asked")).to_contain_text("Ruiten")


@pytest.mark.quick
def test_every_question_of_the_engine_has_its_picker(new_page, server, assert_accessible):
    effects = 'effects = [{ give = 1, to = "chosen" }, "demand rank"]'
    code = deal(server, ANYTHING_GOES + effects, players=3)
    page = sit(new_page(360, 640), code)
    play(page)
    expect(page.get_by_role("group", name="Wie kies je?")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Daan 8 kaarten").click()
    expect(page.get_by_text("Geef Daan een kaart")).to_be_visible()
    play(page)
    button(page, "Vrouw").press("Enter")
    expect(page.locator(".asked")).to_contain_text("Vrouw")
    assert summary(page, code)["round"]["counts"] == [6, 8, 9]


@pytest.mark.quick
def test_a_pending_penalty_shows_and_the_stock_takes_it(new_page, server):
    code = deal(server, ANYTHING_GOES + 'effects = ["draw 2", "answer add"]')
    first, second = [sit(new_page(), code, seat) for seat in (0, 1)]
    play(first)
    play(second)
    expect(first.locator(".penalty")).to_have_text("Straf: +4")
    button(first, "Pak kaart").click()
    expect(hand(first)).to_have_count(11)
    expect(first.locator(".penalty")).to_be_hidden()


def test_nothing_reminds_of_a_later_knock_and_forgetting_it_costs_cards(new_page, server):
    page = new_page()
    page.add_init_script("localStorage['pesten.knocked'] = true")
    wire = Wire(page)
    sit(page, deal(server, TWO_CARDS, grace=1))
    look = button(page, "Klop!").evaluate("button => button.outerHTML")
    play(page)
    expect(story(page)).to_contain_text("Niet geklopt!")
    expect(hand(page)).to_have_count(5)
    assert button(page, "Klop!").evaluate("button => button.outerHTML") == look
    assert any(message["type"] == "shown" and message["seq"] for message in wire.sent)


def test_a_last_card_is_announced_with_the_same_button(new_page, server):
    code = deal(server, "knock_going_out = true\n" + TWO_CARDS + 'effects = ["again"]', grace=60)
    page = sit(new_page(), code)
    play(page)
    expect(playable(page)).to_have_count(1)
    page.keyboard.press("k")
    expect(page.get_by_role("img", name="heeft geklopt")).to_be_visible()
    expect(button(page, "Klop!")).to_have_attribute("aria-pressed", "false")
    page.keyboard.press("k")
    play(page)
    expect(page.get_by_role("heading", name="Jij wint de ronde!")).to_be_visible()


def test_the_childrens_setting_knocks_and_slows_the_bots(new_page, server, assert_accessible):
    code = deal(server, TWO_CARDS)
    page = sit(new_page(), code)
    button(page, "Menu").click()
    assert_accessible(page)
    button(page, "Instellingen").click()
    page.get_by_role("switch", name="Kinderstand").check()
    assert_accessible(page)
    page.keyboard.press("Escape")
    play(page)
    expect(page.get_by_role("img", name="heeft geklopt")).to_be_visible()
    assert summary(page, code)["table"]["settings"]["pace"] == 2.5


def test_hammering_the_catch_button_does_not_beat_the_grace_time(new_page, server):
    code = deal(server, 'knock = "catch"\n' + TWO_CARDS, grace=60)
    forgetful, eager = [sit(new_page(360, 640), code, seat) for seat in (0, 1)]
    button(eager, "Niet geklopt!").click()
    flashed(eager, "niemand te betrappen")
    play(forgetful)
    expect(playable(eager)).to_have_count(2)
    button(eager, "Niet geklopt!").click(click_count=5)
    flashed(eager, "Te vroeg")
    assert summary(eager, code)["round"]["counts"] == [1, 2]


def test_quick_moves_travel_and_are_told_one_after_another(new_page, server):
    code = deal(server, ANYTHING_GOES + 'effects = ["again"]')
    player, other = [sit(new_page(motion=True), code, seat) for seat in (0, 1)]
    at_rest(other)
    other.evaluate("""() => {
        window.seen = [];
        new MutationObserver((changes) => {
            for (const node of changes.flatMap((change) => [...change.addedNodes])) {
                if (node.matches?.(".flier")) seen.push(node.getAttribute("card"));
                if (node.matches?.(".story > p > :first-child")) seen.push("told");
            }
        }).observe(document.body, { childList: true, subtree: true });
    }""")
    cards = cards_of(player)[:3]
    for card in cards:
        play(player, card)
    other.wait_for_function("() => seen.length === 6")
    assert other.evaluate("seen") == [step for card in cards for step in (card, "told")]


def test_nothing_moves_under_reduced_motion(new_page, server):
    page = new_page()
    page.add_init_script("""window.moved = 0; Element.prototype.animate = () => moved++;
        for (const kind of ["animationstart", "transitionrun"]) addEventListener(kind, () => moved++);""")
    sit(page, deal(server, ANYTHING_GOES))
    play(page)
    expect(story(page)).to_contain_text("Je speelt")
    assert page.evaluate("moved") == 0


def test_the_turn_chimes_unless_the_sound_is_off(new_page, server):
    code = deal(server, ANYTHING_GOES)
    pages = [new_page(), new_page()]
    for seat, page in enumerate(pages):
        page.add_init_script("""window.tones = 0; const { start } = OscillatorNode.prototype;
            OscillatorNode.prototype.start = function (at) { tones++; start.call(this, at) };
            window.AudioContext = class extends AudioContext { constructor() { window.audio = super() } }""")
        sit(page, code, seat, sound=bool(seat))
        page.get_by_role("heading", name="Ronde 1").click()
    muted, loud = pages
    loud.wait_for_function("() => window.audio?.state === 'running'")
    for page in (muted, loud):
        play(page)
    expect(muted).to_have_title(re.compile("Jouw beurt"))
    assert muted.evaluate("tones") == 0 < loud.evaluate("tones")


def test_a_reaction_reaches_the_others(new_page, server, assert_accessible):
    code = deal(server)
    teaser, other = [sit(new_page(), code, seat) for seat in (0, 1)]
    button(teaser, "Zeg iets").click()
    assert_accessible(teaser)
    button(teaser, "Haha!").click()
    flashed(other, "Fleur: Haha!")


def test_a_hint_marks_the_card_and_gives_the_chances_while_the_clock_counts_down(new_page, server):
    code = deal(server, TWO_CARDS, hints=True, turn_seconds=3600)
    asking, other = [sit(new_page(), code, seat) for seat in (0, 1)]
    expect(button(other, "Geef me een hint")).to_be_hidden()
    said = hint(asking)
    advised = asking.locator(".held.advised")
    assert f"speel {advised.get_attribute('aria-label')}" in said
    assert "%" in said
    button(asking, "Klop!").click()
    advised.press("Enter")
    expect(button(other, "Geef me een hint")).to_be_visible()
    expect(advised).to_have_count(0)
    expect(other.get_by_role("timer")).to_have_accessible_name(re.compile(r"Nog 3[56]\d\d seconden"))
