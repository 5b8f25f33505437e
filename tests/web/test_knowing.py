"""A player can see what happened to them, what helps, and what a card will cost."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.positions import position
from tests.web.tables import button, finger_on, hand, hint, play, playable, sit, summary

# On the screen: every line of these words is inside the window, unclipped, opaque and under nothing.
READABLE = """(words) => {
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const [node, range] = [walker.currentNode, new Range()];
        const [at, holder] = [node.data.indexOf(words), node.parentElement];
        if (at < 0 || !holder.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
        range.setStart(node, at);
        range.setEnd(node, at + words.length);
        const block = holder.closest("p, button");
        const frame = block.getBoundingClientRect();
        const over = [...document.querySelectorAll(".toast")].filter((toast) => !toast.contains(node));
        const clear = ({ left, right, top, bottom, height }) => {
            const [x, y] = [(left + right) / 2, (top + bottom) / 2];
            const under = over.map((toast) => toast.getBoundingClientRect())
                .some((box) => x > box.left && x < box.right && y > box.top && y < box.bottom);
            const hit = document.elementFromPoint(x, y);
            const onTop = block.matches(".toast") || block.parentElement.contains(hit);
            const whole = top >= frame.top - 3 && bottom <= frame.bottom + 3;
            const inside = whole && left >= 0 && right <= innerWidth && top >= 0 && bottom <= innerHeight;
            return height >= 13 && inside && onTop && !under;
        };
        if (!holder.closest(".unseen") && [...range.getClientRects()].every(clear)) return true;
    }
    return false;
}"""
PHONES = pytest.mark.parametrize("size", [(390, 844), (320, 568), (568, 320)], ids=str)


def can_read(page, *texts):
    for words in texts:
        page.wait_for_function(READABLE, arg=words)


def card(page, notation):
    return page.locator(f'.held[data-card="{notation}"]')


@PHONES
def test_a_price_shows_before_takes_a_second_tap_and_is_explained_after(new_page, server, size):
    page = sit(new_page(*size), position(server, "6H", ["8H", "4S"], "3C 5C", extends="populair"))
    expect(card(page, "8H").locator(".face")).to_have_attribute("data-price", "+2")
    tap = finger_on(card(page, "8H"))
    for after in (0, 0.2):  # a double tap is one tap
        tap(after)
    can_read(page, "kost je 2 strafkaarten als het je laatste kaart is", "Tik nog eens")
    expect(hand(page)).to_have_count(1)
    tap(2)
    expect(page.locator(".held.fresh")).to_have_count(2)
    can_read(page, "kost je 2 strafkaarten als het je laatste kaart is", "je pakt eerst")


@PHONES
def test_the_reason_for_four_cards_can_be_read_beside_a_rhyme(new_page, server, size, assert_accessible):
    page = sit(new_page(*size), position(server, "6H", ["7H 8H", "4S 5S"], grace=60))
    play(page, "7H")
    play(page, "8H")
    expect(hand(page)).to_have_count(4)
    can_read(page, "Niet geklopt!", "Met nog één kaart moet je kloppen.")
    assert_accessible(page)


def test_the_others_can_read_a_penalty_too(new_page, server):
    code = position(server, "6H", ["7H 8H", "4S 5S"], grace=60)
    forgetful, other = [sit(new_page(), code, seat) for seat in (0, 1)]
    play(forgetful, "7H")
    play(forgetful, "8H")
    can_read(other, "Niet geklopt! Fleur pakt 4 kaarten.", "Je slaat een beurt over.")


def test_a_skip_stays_until_you_have_moved_however_fast_the_bots_are(new_page, server):
    hands = ["4H 5H 9H 3H", "6H KS QS 10S", "8H QH 3C 5C"]
    rules = "[cards.queen]\nnever = true"  # so that the stand-ins have no choice
    code = position(server, "10H", hands, "3D 5D 9D", rules, alone=True)
    page = sit(new_page(), code)
    play(page, "4H")
    expect(page.get_by_role("note")).to_be_visible()
    expect(playable(page)).to_have_count(3)
    for _ in range(2):
        can_read(page, "Acht wacht!", "Je slaat een beurt over.")
        page.reload()
    play(page, "5H")
    expect(page.get_by_role("note")).to_be_hidden()


def test_a_refusal_goes_when_the_table_moves_on(new_page, server):
    code = position(server, "6H", ["2H 4S 5S", "4D 5D 9H"])
    first, second = [sit(new_page(), code, seat) for seat in (0, 1)]
    second.clock.install()
    second.clock.pause_at(second.evaluate("Date.now() / 1000") + 60)
    card(second, "9H").click(force=True)
    expect(second.get_by_role("alert")).to_have_text("Je bent niet aan de beurt")
    play(first, "2H")
    while not second.get_by_role("note").is_visible():
        second.clock.run_for(20)
    expect(second.get_by_role("alert")).to_have_count(0)


@PHONES
def test_under_a_jokers_five_it_says_what_helps_and_how_many_you_take(new_page, server, size):
    code = position(server, "6H", ["JOKER 4S 5S", "4D 5D KH"], extends="populair")
    first, page = sit(new_page(), code), sit(new_page(*size), code, 1, letters="en")
    play(first, "JOKER")
    can_read(page, "Je kunt niet terugpesten: pak 5 kaarten", "Pak er 5", "Wat helpt: een 2 of een Joker.")
    expect(page.locator(".asked")).to_have_text("Gevraagd: 2 of Joker")
    card(page, "KH").click(force=True)
    can_read(page, "je hebt niets wat wel past: pak 5 kaarten")
    expect(page.get_by_role("alert").locator(".chip")).to_have_text("K")
    can_read(page, "Pak er 5", "Wat helpt: een 2 of een Joker.")  # the refusal covers neither
    button(page, "Pak kaart").click()
    expect(hand(page)).to_have_count(8)


def test_a_run_of_extra_cards_says_which_cards_go_on(new_page, server):
    rules = '[cards.9]\neffects = [{ again = "any", cards = "spades" }]'
    page = sit(new_page(), position(server, "6H", ["9H 4S 5H", "4D 5D KH"], rules=rules))
    play(page, "9H")
    expect(page.locator(".asked")).to_contain_text("Schoppen")
    can_read(page, "nog een kaart")


@pytest.mark.quick
def test_a_last_jack_wins_with_one_tap(new_page, server):
    page = sit(new_page(), position(server, "6H", ["JH", "4S"], rules='knock = "off"'))
    card(page, "JH").click()
    expect(page.get_by_role("heading", name="Jij wint de ronde!")).to_be_visible()


@pytest.mark.quick
def test_the_picker_marks_the_hints_suit_survives_a_double_tap_and_closes_on_back(new_page, server):
    code = position(server, "6H", ["JH 4D 5D 9D", "4S 5S 9S KS"], hints=True)
    page = sit(new_page(), code)
    suit = re.search(r"vraag (\w+)", hint(page))[1]
    tap = finger_on(card(page, "JH"))
    for after in (0, 0.2, 0.7):
        tap(after)
    expect(page.locator(".picker .advised")).to_have_accessible_name(suit.capitalize())
    page.evaluate("history.back()")
    expect(page.locator(".picker")).to_have_count(0)
    assert summary(page, code)["moves"] == 0


@pytest.mark.quick
def test_the_rule_sheet_opens_on_how_to_play_and_win(new_page, server):
    page = sit(new_page(320, 568), position(server, "6H", ["JH 4D", "4S 5S"]))
    button(page, "Regels").click()
    for words in ("geen kaarten meer heeft, wint", "dezelfde kleur of dezelfde waarde", "moet je kloppen"):
        expect(page.get_by_role("dialog").get_by_text(words).first).to_be_in_viewport(ratio=1)
