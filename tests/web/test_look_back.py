"""Looking back on a finished round, and asking where it was lost."""

import pytest
from playwright.sync_api import expect

from pesten import write_record
from tests.look_back.records import blunder, played
from tests.web.looking_back import analyse, choose_file, open_hands, viewer
from tests.web.positions import position
from tests.web.tables import SOCKET_DOWN, button, flashed, play, sit

ANALYSIS = "**/api/records/analysis"
# Of each card, the corner with its rank and suit is really under the eye once it is scrolled to.
HIDDEN_CARDS = """() => [...document.querySelectorAll(".look-back .held")].filter((card) => {
    card.scrollIntoView({ block: "center" });
    const { left, top } = card.getBoundingClientRect();
    return [8, 26].some((down) => document.elementFromPoint(left + 8, top + down)?.closest(".held") !== card);
}).map((card) => card.dataset.card)"""


def home(new_page, *size, **options):
    page = new_page(*size, **options)
    page.goto("/")
    return page


def after_a_lost_round(server, new_page):
    """Fleur could have gone out in one turn. Each has a page, on the result."""
    code = position(server, "7D", ["7H 7S 5S", "7C 9S 9C"], "KD QD", rules="knock = 'off'")
    fleur, opa = sit(new_page(), code), sit(new_page(locale="nl"), code, 1)
    for page, card in [
        (fleur, "7S"),
        (fleur, "5S"),
        (opa, "9S"),
        (fleur, ""),
        (opa, "9C"),
        (fleur, ""),
        (opa, "7C"),
    ]:
        if card:
            play(page, card)
        else:
            page.locator(".stock.must").press("Enter")
    return fleur, opa


def test_a_player_steps_through_the_round_and_finds_where_it_was_lost(server, new_page, assert_accessible):
    page, _ = after_a_lost_round(server, new_page)
    button(page, "Kijk terug").dblclick()
    assert open_hands(page) == [["7H", "5S", "7S"], ["9S", "7C", "9C"]]
    expect(viewer(page)).to_have_count(1)
    slider, story = viewer(page).get_by_role("slider"), viewer(page).locator(".story")
    expect(slider).to_be_focused()
    assert_accessible(page)

    page.keyboard.press("End")
    expect(story).to_contain_text("Opa wint")
    assert open_hands(page) == [["7H", "QD", "KD"], []]
    button(page, "Vorige zet").click()
    expect(slider).to_have_attribute("aria-valuetext", "Na zet 6 van 7")
    expect(story).to_contain_text("Je pakt")
    page.keyboard.press("ArrowLeft")
    expect(slider).to_have_value("5")

    button(page, "Waar verloor ik?").click()
    mistake = page.locator(".mistakes button").first
    expect(mistake).to_contain_text("Beter: speel Harten 7 (100%)")
    expect(page.get_by_role("img", name="Je winkans in de loop van de ronde")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    mistake.click()
    expect(slider).to_have_value("0")
    expect(page.get_by_role("note", name="Wat beter was")).to_be_in_viewport(ratio=1)
    expect(viewer(page).locator(".held.advised")).to_have_attribute("data-card", "7H")
    expect(viewer(page).locator(".held.advised")).to_be_in_viewport()
    assert_accessible(page)


def test_the_next_deal_leaves_the_viewer_as_it_is_until_it_is_your_turn(server, new_page):
    fleur, opa = after_a_lost_round(server, new_page)
    button(opa, "Volgende ronde").click()
    button(opa, "Kijk terug").click()
    before = open_hands(opa)
    button(fleur, "Volgende ronde").click()
    flashed(opa, "De kaarten zijn gedeeld")
    assert open_hands(opa) == before
    play(fleur)
    expect(viewer(opa)).to_have_count(0)
    expect(opa.locator(".board .bar")).to_contain_text("Jouw beurt")


def test_rules_and_story_open_over_the_round_and_back_closes_one_at_a_time(new_page):
    page = home(new_page)
    choose_file(page, write_record(played("mau-mau")))
    open_hands(page)
    button(page, "Regels").click()
    expect(page.get_by_role("dialog", name="Mau").locator("rule-sheet")).to_be_visible()
    page.keyboard.press("ArrowRight")
    page.go_back()
    expect(page.locator("dialog[open]")).to_have_count(2)
    expect(page.get_by_role("slider")).to_have_value("0")
    button(page, "Volgende zet").click()
    viewer(page).locator(".story button").press("Enter")
    expect(page.locator("dialog .log li").last).to_contain_text("omgedraaid")
    page.keyboard.press("Escape")
    expect(page.locator("dialog[open]")).to_have_count(2)
    page.go_back()
    expect(viewer(page)).to_have_count(0)
    expect(page.locator("dialog[open] .own-results")).to_be_visible()


def test_a_file_from_powershell_lists_its_finished_rounds_with_names_as_text(new_page, assert_accessible):
    match = played(players=2, rounds=2, names=["<b>Zoë</b>", "Ömer"])
    match.deal()
    page = home(new_page)
    shown = choose_file(page, write_record(match).replace("\n", "\r\n").encode("utf-16"))
    expect(shown.locator(".option")).to_have_count(2)
    expect(shown).to_contain_text("<b>Zoë</b> en Ömer")
    expect(shown).to_contain_text("niet uitgespeeld")
    assert_accessible(page)
    shown.locator(".option").last.click()
    expect(shown.get_by_role("group", name="De kaarten van <b>Zoë</b>")).to_be_visible()
    page.keyboard.press("End")
    assert list(map(sorted, open_hands(page))) == [
        sorted(map(str, hand)) for hand in match.played[1][1].hands
    ]
    button(page, "Kies een andere ronde").click()
    expect(shown.locator(".option").last).to_be_focused()


@pytest.mark.quick
def test_a_file_that_will_not_do_says_why(new_page):
    page, sent = home(new_page, allow="400"), []
    page.on("request", lambda request: "/api/records/" in request.url and sent.append(request))
    expect(choose_file(page, b"#" * 1_500_001).get_by_role("alert")).to_contain_text("tot 1,5 MB")
    assert not sent
    for content, why in [
        (blunder().replace("0 5S", "0 KC"), f"avond.txt: regel {blunder().splitlines().index('0 5S') + 1}: "),
        (b"", "geen verslag"),
    ]:
        page.keyboard.press("Escape")
        expect(viewer(page)).to_have_count(0)
        expect(choose_file(page, content).get_by_role("alert")).to_contain_text(why)


@pytest.mark.parametrize("size", [(320, 568), (390, 844), (568, 320), (1280, 800)])
@pytest.mark.parametrize(("players", "cards"), [(10, 8), (3, 30)])
def test_every_card_can_be_read_and_the_controls_stay_in_sight(new_page, size, players, cards):
    page = home(new_page, *size)
    choose_file(page, write_record(played(f'extends = "standaard"\npacks = 3\nhand_size = {cards}', players)))
    assert list(map(len, open_hands(page))) == [cards] * players
    expect(viewer(page).locator(".seat")).to_have_count(players)
    assert page.evaluate(HIDDEN_CARDS) == []
    for part in viewer(page).locator(".steps > *, .top > *, .story, .discard, .seat .avatar").all():
        expect(part).to_be_in_viewport(ratio=0.95)


def test_the_slider_reaches_any_move_of_a_long_round_also_after_a_lost_connection(new_page):
    match = played('extends = "standaard"\npacks = 4\nhand_size = 18', players=10)
    game, page = match.played[0][1], home(new_page, allow=SOCKET_DOWN)
    choose_file(page, write_record(match))
    open_hands(page)
    page.context.set_offline(True)
    page.keyboard.press("End")
    expect(page.locator(".looked-at > .trouble")).to_contain_text("niet te bereiken")
    page.context.set_offline(False)
    assert list(map(sorted, open_hands(page))) == [sorted(map(str, hand)) for hand in game.hands]
    expect(page.locator(".looked-at > .trouble")).to_be_empty()


def test_the_analysis_waits_for_a_busy_server_and_stops_when_the_viewer_closes(new_page):
    page, held = home(new_page, allow="503"), []
    page.route(ANALYSIS, lambda route: held.append(route))
    choose_file(page, write_record(played()))
    with page.expect_request(ANALYSIS):
        analyse(page, "Opa")
    expect(page.get_by_role("progressbar")).to_be_visible()
    with page.expect_request(ANALYSIS):
        held.pop().fulfill(status=503, json={"text": "Het is druk."})
        expect(page.locator(".analysis")).to_contain_text("Het is druk. Pesten probeert het vanzelf opnieuw.")
    page.wait_for_timeout(50)
    page.keyboard.press("Escape")
    expect(viewer(page)).to_have_count(0)
    with page.expect_response(ANALYSIS) as answer:
        held.pop().continue_()
    assert answer.value.json()["progress"]
    choose_file(page, blunder())
    assert open_hands(page)[0] == ["7H", "5S", "7S"]
    assert not held


@pytest.mark.quick
def test_the_graph_fills_in_and_a_tap_on_it_moves_the_board(new_page):
    page = home(new_page, 1280, 800)
    choose_file(page, write_record(played()))
    with page.expect_response(ANALYSIS):
        analyse(page, "Opa")
    page.route(ANALYSIS, lambda _: None)
    expect(page.locator(".plot .dot").first).to_be_visible()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.locator(".plot").click()
    slider = page.get_by_role("slider")
    assert abs(int(slider.input_value()) - int(slider.get_attribute("max")) / 2) <= 1
