"""On the smallest phones, words that are in the page are also on the screen, and whole."""

import re

import pytest
from playwright.sync_api import expect

from pesten import write_record
from tests.look_back.records import played
from tests.web.editing import Editor
from tests.web.looking_back import choose_file, viewer
from tests.web.positions import position
from tests.web.tables import ONE_CARD_EACH, at_rest, button, deal, play, sit

SIZES = [(320, 568), (568, 320), (360, 640), (640, 360), (390, 664)]
NAMES = ["Fleur", "Opa Hendrik", "Mama"]
# The words that are broken in two, or that stick out of something that hides them.
CUT = """(selector) => [...document.querySelectorAll(selector)].flatMap((element) => {
    const texts = [...element.childNodes].filter((node) => node instanceof Text);
    return texts.flatMap((text) => [...text.data.matchAll(/\\S+/g)].filter(({ 0: word, index }) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const [box, broken] = range.getClientRects();
        for (let parent = element; parent; parent = parent.parentElement) {
            if (getComputedStyle(parent).overflow !== "hidden") continue;
            const { right, bottom } = parent.getBoundingClientRect();
            if (box.right > right + 1 || box.bottom > bottom + 3) return true;
        }
        return broken;
    }).map(([word]) => word));
})"""
MARKS = """async () => {
    const [{ Graph }, { loadStyle }] = await Promise.all(["look-back/graph.js", "dom.js"].map(
        (file) => import(new URL(file, document.querySelector("script[type=module]").src))));
    await loadStyle("look-back/analysis.css");
    const graph = new Graph(80, () => {});
    graph.draw("", [], [80, 78, 79].map((position) => ({ position, chance: 10, better_chance: 50 })));
    document.body.className = "analysis";
    document.body.replaceChildren(graph.element);
    return [...document.querySelectorAll(".rank")].map((mark) => mark.getBoundingClientRect().toJSON());
}"""
SPARE_WIDTH = """(select) => {
    const { font, paddingLeft, paddingRight } = getComputedStyle(select);
    const pen = Object.assign(document.createElement("canvas").getContext("2d"), { font });
    const room = select.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    return room - pen.measureText(select.value).width;
}"""
ROOM_ABOVE_PRICE = """(face) => face.getBoundingClientRect().top
    + parseFloat(getComputedStyle(face, "::before").top)
    - face.closest(".hand").getBoundingClientRect().top"""


def assert_whole(page, selector):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.locator(selector).count()
        assert page.evaluate(CUT, selector) == [], (width, height)


def test_whose_turn_it_is_and_what_to_do_beside_the_button_for_a_cheat(new_page, server):
    hands = ["2H 3S 4S", "3D 4D 5D", "3C 4C 5C"]
    code = position(server, "6H", hands, extends="kroeg", names=[NAMES[2], *NAMES[:2]], race=0)
    player, victim = sit(new_page(), code), sit(new_page(), code, 1)
    expect(button(victim, "Vals!")).to_be_visible()
    assert_whole(victim, ".bar .turn")
    play(player, "2H")
    expect(victim.locator(".bar .turn")).to_have_text("Je kunt niet terugpesten: pak 2 kaarten")
    assert_whole(victim, ".bar .turn")


def test_the_names_buttons_and_title_of_a_result(new_page, server):
    page = sit(new_page(), deal(server, ONE_CARD_EACH, players=3, names=NAMES, rounds=1))
    play(page)
    expect(button(page, "Revanche")).to_be_visible()
    assert_whole(page, ".tally .who b, .cheer .button span, .result h1")
    expect(page.get_by_text("beheert de tafel")).to_have_count(0)


@pytest.mark.parametrize("size", [(360, 640), (390, 664)])
def test_all_four_rows_of_a_final_score(new_page, server, size):
    hands = ["9H", "3D", "4D", "5D"]
    code = position(server, "6H", hands, rules='knock = "off"', extends="standaard+teams", rounds=1)
    page = sit(new_page(*size), code)
    play(page, "9H")
    expect(button(page, "Revanche")).to_be_visible()
    expect(page.locator(".tally li").nth(3)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("size", SIZES)
def test_the_story_goes_on_under_the_note_of_what_happened_to_you(new_page, server, size):
    code = position(server, "6H", ["8H 3S 4S", "3D 4D 5D", "9H 4C 5C"], names=NAMES)
    first, page, third = sit(new_page(), code), sit(new_page(*size), code, 1), sit(new_page(), code, 2)
    play(first, "8H")
    play(third, "9H")
    story = page.locator(".story")
    expect(story).to_contain_text("Mama speelt")
    expect(story).to_have_css("opacity", "1")
    expect(story).to_be_in_viewport(ratio=1)
    note, line = page.get_by_role("note").bounding_box(), story.bounding_box()
    assert note["y"] + note["height"] <= line["y"]


def test_that_someone_is_deciding_whether_to_call_a_cheat(new_page, server):
    hands = ["JOKER 3S 4S", "3D 4D 5D"]
    code = position(server, "6H", hands, extends="standaard+joker+challenge", names=NAMES[:2])
    player, _ = sit(new_page(), code), sit(new_page(), code, 1)
    play(player, "JOKER")
    expect(player.locator(".bar .turn")).to_have_text("Opa Hendrik mag ‘Vals!’ roepen")
    assert_whole(player, ".bar .turn")


def test_the_game_that_was_left_open_is_in_sight_under_a_browsers_bars(new_page, server):
    page = sit(new_page(390, 664), deal(server))
    page.goto("/")
    expect(page.get_by_role("link", name="Jouw beurt")).to_be_in_viewport(ratio=0.9)


def test_the_numbers_of_mistakes_that_follow_each_other_stay_apart(new_page):
    page = new_page(320, 568)
    page.goto("/")
    last, first, second = page.evaluate(MARKS)
    assert first["right"] <= second["left"] < second["right"] <= last["left"] < last["right"] <= 320


def test_the_name_of_saved_rules_and_that_they_are_saved(new_page):
    editor = Editor(new_page(360, 640))
    editor.switch("Heer keer").check()
    editor.switch("Zeven kaarten").check()
    editor.press("Bewaar")
    expect(editor.root.locator(".open-set")).to_have_text("Onze regels bewaard")
    assert_whole(editor.page, ".open-set :is(b, small)")


@pytest.mark.parametrize("locale", ["nl", "en"])
def test_the_question_whose_chances_to_show(new_page, locale):
    page = new_page(320, 568, locale)
    page.goto("/")
    page.get_by_role("button", name=re.compile("Uitslagen|Results")).click()
    expect(page.get_by_role("dialog")).to_be_visible()
    choose_file(page, write_record(played()))
    page.get_by_role("button", name=re.compile("Winkansen|Chances")).click()
    assert viewer(page).get_by_role("combobox").evaluate(SPARE_WIDTH) >= 0


def test_the_price_of_a_card_stays_within_the_hand(new_page, server):
    page = sit(new_page(), position(server, "6H", ["8H", "4S"], extends="populair"))
    expect(page.locator(".held .face")).to_have_attribute("data-price", "+2")
    at_rest(page)
    assert page.locator(".held .face").evaluate(ROOM_ABOVE_PRICE) >= 0
