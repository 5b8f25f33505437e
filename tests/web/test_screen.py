"""What the table looks like: on any screen, in any language, and whatever people call themselves."""

import pytest
from playwright.sync_api import expect

from tests.web.tables import (
    ANYTHING_GOES,
    ONE_CARD_EACH,
    STANDARD,
    at_rest,
    button,
    deal,
    hand,
    play,
    playable,
    sit,
    story,
)

SIZES = [(360, 640), (640, 360), (390, 844), (844, 390), (768, 1024), (1024, 768), (1366, 650), (1920, 1080)]
FAULTS = """() => {
    const faults = [];
    const box = (element) => element.getBoundingClientRect();
    const all = (selector) => [...document.querySelectorAll(selector)].filter((one) => box(one).width);
    const name = (element) => element.ariaLabel ?? element.textContent;
    const page = document.scrollingElement;
    if (page.scrollHeight > innerHeight || page.scrollWidth > innerWidth) faults.push("the page scrolls");
    for (const part of all("main button, .count, .seat .name, .asked, .discard, .turn")) {
        const { left, top, right, bottom } = box(part);
        const inside = left > -1 && top > -1 && right < innerWidth + 1 && bottom < innerHeight + 1;
        const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        if (!inside || !part.contains(onTop)) faults.push(`${name(part)} is not in sight`);
    }
    for (const card of all(".held")) {
        if (box(card).width < 25.9 || box(card).height < 72) faults.push(`${name(card)} is too small`);
    }
    for (const count of all(".count")) {
        if (parseFloat(getComputedStyle(count).fontSize) < 16) faults.push(`${name(count)} is too small`);
    }
    const parts = all(".seat .portrait, .seat .label, .pill, .discard");
    for (const [index, one] of parts.entries()) {
        for (const other of parts.slice(0, index)) {
            const [a, b] = [box(one), box(other)];
            const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
            const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
            if (across > 1 && down > 1) faults.push(`${name(one)} overlaps ${name(other)}`);
        }
    }
    return faults;
}"""


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    for _ in range(3):  # the hand is measured, then the arena, and then both are drawn
        page.evaluate("new Promise(requestAnimationFrame)")
    at_rest(page)


@pytest.mark.parametrize(("players", "cards"), [(2, 8), (6, 30), (10, 8), (10, 30)])
def test_everything_is_in_sight_without_scrolling(new_page, server, players, cards):
    code = deal(server, f'{STANDARD}hand_size = {cards}\npacks = 6\nknock = "catch"', players)
    page = sit(new_page(), code)
    expect(button(page, "Niet geklopt!")).to_be_visible()
    expect(page.locator(".count")).to_have_text([str(cards)] * (players - 1))
    faults = {}
    for size in SIZES:
        resize(page, *size)
        faults[size] = page.evaluate(FAULTS)
    assert {size: found for size, found in faults.items() if found} == {}


def test_seats_never_crowd_each_other_at_any_table_on_any_screen(new_page):
    page = new_page()
    page.goto("/")
    crowded = page.evaluate("""async () => {
        const { arrangeSeats } = await import("/static/any/play/layout.js");
        const crowded = [];
        for (let width = 330; width < 1700; width += 37) for (let height = 230; height < 900; height += 29) {
            for (let count = 1; count <= 9; count++) {
                const { text, seats } = arrangeSeats(width, height, count);
                const near = (a, b) => Math.abs(a.x - b.x) < 4.9 * text && Math.abs(a.y - b.y) < 4.2 * text;
                const outside = ({ x, y }) => Math.min(x, width - x, y, height - y) < 2.1 * text;
                if (seats.some((a) => outside(a) || seats.some((b) => a !== b && near(a, b)))) {
                    crowded.push([width, height, count]);
                }
            }
        }
        return crowded;
    }""")
    assert crowded == []


@pytest.mark.parametrize("size", [(320, 568), (568, 320)], ids=str)
def test_on_the_smallest_phone_33_cards_and_the_picker_hide_nothing(new_page, server, size):
    def has_a_jack(update):
        return any(":" in move for move in update.hand.legal_moves)

    page = sit(new_page(*size), deal(server, f"{STANDARD}hand_size = 33\npacks = 3", 3, wanted=has_a_jack))
    resize(page, *size)
    assert [fault for fault in page.evaluate(FAULTS) if "too small" not in fault] == []
    playable(page).and_(page.locator('[data-card^="J"]')).first.click()
    expect(button(page, "Harten")).to_be_visible()
    resize(page, *size)
    faults = [fault for fault in page.evaluate(FAULTS) if "too small" not in fault]
    assert faults == ["Wat is er gebeurd? is not in sight"]  # the picker takes the story's place
    assert min(card.bounding_box()["width"] for card in hand(page).all()) > 21


def test_the_score_list_has_room_on_a_small_phone_on_its_side(new_page, server):
    page = sit(new_page(568, 320), deal(server, ONE_CARD_EACH, 4))
    play(page)
    expect(page.get_by_role("list", name="Stand").get_by_role("listitem").last).to_be_in_viewport(ratio=1)


def test_every_way_in_is_in_sight_on_an_upright_phone(new_page):
    page = new_page()
    page.goto("/")
    for width in 360, 375, 390, 412:
        for height in range(640, 920, 10):
            page.set_viewport_size({"width": width, "height": height})
            field = page.get_by_label("Heb je een tafelcode?").bounding_box()
            assert field["y"] + field["height"] <= height, (width, height)


@pytest.mark.quick
def test_the_code_stays_clear_of_its_title(new_page):
    page = new_page()
    page.goto("/")
    button(page, "Maak een tafel").click()
    for size in [(320, 568), (500, 800), (599, 800), (600, 800), (568, 320)]:
        resize(page, *size)
        title = page.get_by_role("heading", name="Tafelcode").bounding_box()
        assert page.locator(".code").bounding_box()["y"] >= title["y"] + title["height"]


@pytest.mark.parametrize("address", ["", "?screen"])
def test_ten_whole_names_fit_a_laptop(new_page, server, address):
    code = deal(server, players=10)
    page = sit(new_page(1280, 720), code)
    page.goto(f"/t/{code}{address}")
    names = page.locator(".seat .name, .side .who b")
    expect(names).to_have_count(20 if address else 19)
    resize(page, 1280, 720)
    cut = "(one) => one.scrollWidth > one.clientWidth + 1 || one.scrollHeight > one.clientHeight + 3"
    assert names.evaluate_all(f"(all) => all.filter({cut}).map((one) => one.textContent)") == []


@pytest.mark.quick
def test_a_larger_hand_scrolls_within_itself(new_page, server, assert_accessible):
    page = sit(new_page(360, 640), deal(server, "hand_size = 50\npacks = 2\n" + ANYTHING_GOES))
    at_rest(page)
    assert_accessible(page)
    expect(page.locator(".hand .more")).to_be_in_viewport(ratio=1)
    expect(page.locator(".hand .more")).to_contain_text("nog ")
    hand(page).last.click()
    expect(hand(page)).to_have_count(49)
    expect(button(page, "Klop!")).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY + document.querySelector('main').scrollTop") == 0


def test_names_and_rule_names_stay_text(new_page, server, assert_accessible):
    names = ["<img src=x onerror=a()>", "<i>{name}</i> & $&"]
    rules = f"name = '<u>regels</u>'\nhand_size = 2\n{ANYTHING_GOES}name = '<s>rijm</s>'\neffects = ['again']"
    page = sit(new_page(1280, 800), deal(server, rules, names=names), child=True)
    markup = page.locator("img[src=x], i, u, s")
    expect(page.locator(".seat .name")).to_have_text(names[1])
    play(page)
    expect(page.locator(".log")).to_contain_text("<s>rijm</s>")
    at_rest(page)
    assert_accessible(page)
    button(page, "Regels").click()
    expect(page.get_by_role("dialog")).to_contain_text("<s>rijm</s>")
    expect(markup).to_have_count(0)
    assert_accessible(page)
    page.keyboard.press("Escape")
    play(page)
    button(page, "Volgende ronde").click()
    expect(page.get_by_text(f"{names[1]} is even weg.")).to_be_visible()
    button(page, "Menu").click()
    button(page, "Spelers en tafel").click()
    expect(page.get_by_role("dialog")).to_contain_text(names[0])
    expect(markup).to_have_count(0)
    assert_accessible(page)
    page.goto("/")
    expect(page.get_by_role("link", name=names[0])).to_be_visible()
    expect(markup).to_have_count(0)
    assert_accessible(page)


def test_language_letters_and_colours_follow_the_browser_until_they_are_set(new_page, server):
    def court_card_and_every_suit(update):
        return "QD" in update.hand.cards and len({card[-1] for card in update.hand.cards}) == 4

    page = sit(new_page(locale="en-US"), deal(server, wanted=court_card_and_every_suit))
    colours = """new Set([...document.querySelectorAll(".held playing-card")]
        .map((card) => getComputedStyle(card).color)).size"""
    expect(page.get_by_role("group", name="Your cards")).to_be_visible()
    expect(page.locator('[data-card="QD"] use[href="#rank-Q"]')).to_have_count(1)
    assert page.evaluate(colours) == 2

    button(page, "Menu").click()
    button(page, "Settings").click()
    page.get_by_label("Letters on the cards").select_option("B V H A")
    page.get_by_role("switch", name="Four-colour pack").check()
    expect(page.locator('[data-card="QD"] use[href="#rank-V"]')).to_have_count(1)
    assert page.evaluate(colours) == 4
    page.get_by_label("Language").select_option("Nederlands")
    expect(button(page, "Ruiten Vrouw")).to_be_visible()
    expect(story(page)).to_contain_text("wordt omgedraaid")
    assert page.evaluate(colours) == 4


def test_of_a_long_story_the_rhyme_stays_in_sight(new_page, server):
    rules = ANYTHING_GOES + 'name = "Wasmachien"\neffects = [{ pass = "all", to = "left" }]'
    code = deal(server, rules, players=5)
    player, page = sit(new_page(360, 640), code), new_page(360, 640)
    page.goto(f"/t/{code}?screen")
    expect(story(page)).to_be_visible()
    play(player)
    expect(player.get_by_role("note").get_by_text("Wasmachien!")).to_be_in_viewport(ratio=1)
    expect(story(page).locator("b")).to_have_text("Wasmachien!")
    expect(story(page).locator("b")).to_be_in_viewport(ratio=1)
    expect(story(page)).to_contain_text("Daan geeft 8 kaarten aan Oma")  # for a screen reader
    assert story(page).locator("p").evaluate("line => line.scrollHeight - line.clientHeight") <= 4
