"""The moments at a seat, dragging a card, and the end of a round or a match."""

import pytest
from playwright.sync_api import expect

from tests.web.positions import position
from tests.web.tables import ONE_CARD_EACH, at_rest, button, deal, flashed, hand, play, sit, summary

NOTE_MOMENTS = """window.moments = []; window.vibrations = [];
navigator.vibrate = (pattern) => vibrations.push(pattern);
new MutationObserver((changes) => {
    for (const node of changes.flatMap((change) => [...change.addedNodes])) {
        if (!node.matches?.(".moment")) continue;
        const seat = node.matches(".mine") ? ".bar" : node.dataset.seat ? ".seat .avatar" : ".plate";
        const a = node.getBoundingClientRect();
        const there = [...document.querySelectorAll(seat)].map((place) => place.getBoundingClientRect())
            .some((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom);
        if (there) moments.push(`${node.classList[1]} ${node.dataset.seat ?? "all"}`);
    }
}).observe(document, { childList: true, subtree: true });"""
HOUSE_RULE = '[cards.9]\neffects = [{ draw = 3, who = "previous" }]'


def watching(new_page, code, seat=0, motion=False, **preferences):
    page = new_page(motion=motion)
    page.add_init_script(NOTE_MOMENTS)
    sit(page, code, seat, **preferences)
    page.get_by_role("heading", name="Ronde 1").click()  # a browser vibrates only after a tap
    return page


def await_moments(page, *moments):
    page.wait_for_function("(wanted) => wanted.every((one) => moments.includes(one))", arg=moments)


@pytest.mark.parametrize(
    ("card", "moments", "felt"),
    [
        ("2H", ["moment-draw 1"], True),
        ("8H", ["moment-skip 1"], True),
        ("JOKER", ["moment-hammer 1"], True),
        ("KH", ["moment-reverse all"], True),
        ("10H", ["moment-exchange 0", "moment-exchange 1", "moment-exchange 2"], True),
        ("9H", ["moment-draw 2"], False),
    ],
)
def test_an_effect_has_its_moment_at_the_victims_seat(new_page, server, card, moments, felt):
    hands = [f"{card} 3S 4S", "3D 4D 5D", "3C 4C 5C"]
    code = position(server, "6H", hands, rules=HOUSE_RULE, extends="extra")
    player, next_player = sit(new_page(), code), watching(new_page, code, 1)
    play(player, card)
    await_moments(next_player, *moments)
    assert bool(next_player.evaluate("vibrations")) == felt


@pytest.mark.parametrize(("knocks", "moment"), [(True, "moment-knock 0"), (False, "moment-penalty 0")])
def test_a_knock_and_a_missed_knock_have_theirs_and_vibration_can_be_off(new_page, server, knocks, moment):
    page = watching(
        new_page, position(server, "6H", ["4H 5H", "3D 4D"], grace=1), vibration=False, child=knocks
    )
    play(page, "4H")
    await_moments(page, moment)
    assert page.evaluate("vibrations") == []


def test_a_tap_goes_through_a_moment_and_reduced_motion_keeps_it_still(new_page, server):
    code = position(server, "6H", ["2H 3S 4S", "3H 4D 5D"])
    player, victim = sit(new_page(), code), new_page()
    victim.add_init_script("""const later = setTimeout;
        window.setTimeout = (act, time) => later(act, time === 1700 ? 1e6 : time);""")  # the moment stays
    sit(victim, code, 1)
    play(player, "2H")
    moment = victim.locator(".moment.mine")
    expect(moment).to_have_text("+2")
    assert victim.evaluate("document.getAnimations().length") == 0
    box = moment.bounding_box()
    assert box["y"] + box["height"] <= victim.locator(".bar .turn").bounding_box()["y"]
    spot = [box["x"] + box["width"] / 2, box["y"] + 10]
    assert victim.evaluate("([x, y]) => document.elementFromPoint(x, y).closest('.held') !== null", spot)


def swipe(page, card, *steps):
    """With a finger. Each step is pixels across, pixels up, and seconds by the finger's own clock."""
    at_rest(page)
    box, screen = (
        page.locator(f'.held[data-card="{card}"]').bounding_box(),
        page.context.new_cdp_session(page),
    )
    start = page.evaluate("Date.now() / 1000")
    for kind, (across, up, after) in [("touchStart", (0, 0, 0)), *(("touchMove", step) for step in steps)]:
        point = {"x": box["x"] + 12 + across, "y": box["y"] + 50 - up}
        screen.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point], "timestamp": start + after}
        )
    screen.send(
        "Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], "timestamp": start + after}
    )


def test_a_card_can_be_dragged_or_flicked_and_put_back(new_page, server):
    rules = '[cards.any]\neffects = ["again"]\n[cards.9]\nnever = true\nprice = 1'
    code = position(server, "6H", ["3H 4H 5H 9H KS QS", "3D 4D 5D 6D 9D QD"], rules=rules)
    page = sit(new_page(has_touch=True), code)
    swipe(page, "3H", (0, 40, 1), (0, 300, 2), (0, 30, 3), (0, 30, 4))  # there and back again
    swipe(page, "KS", (0, 40, 1), (0, 300, 2))
    flashed(page, "past niet")
    swipe(page, "9H", (0, 40, 1), (0, 300, 2))
    flashed(page, "strafkaart")
    assert summary(page, code)["moves"] == 0
    swipe(page, "3H", (0, 40, 1), (100, 300, 2), (100, 301, 3))
    expect(hand(page)).to_have_count(5)
    expect(page.locator('.held[data-card="4H"]')).to_have_attribute("aria-disabled", "false")
    swipe(page, "4H", (0, 25, 0.03), (5, 60, 0.06))
    expect(hand(page)).to_have_count(4)
    expect(page.locator(".carried, .lifted")).to_have_count(0)


@pytest.mark.quick
def test_a_mouse_that_drags_plays_one_card(new_page, server):
    code = position(server, "6H", ["3H 4H 5H", "3D 4D 5D"], rules='[cards.any]\neffects = ["again"]')
    page = sit(new_page(1280, 720), code)
    hand(page).first.drag_to(page.locator(".discard"))
    expect(button(page, "Klaar")).to_be_visible()
    assert summary(page, code)["moves"] == 1


@pytest.mark.parametrize(("rounds", "crowns"), [(2, 0), (1, 1)])
def test_winning_a_match_is_a_bigger_moment_than_winning_a_round(new_page, server, rounds, crowns):
    page = watching(new_page, deal(server, ONE_CARD_EACH, rounds=rounds))
    play(page)
    expect(page.get_by_role("heading", name="Jij wint")).to_be_visible()
    expect(page.locator(".crown:visible")).to_have_count(crowns)
    expect(page.locator(".confetti:visible")).to_have_count(crowns)
    assert (sum(page.evaluate("vibrations")[-1]) > 500) == bool(crowns)


def test_a_knocks_bubble_does_not_outlast_the_round(new_page, server):
    page = new_page()
    page.add_init_script("""const later = setTimeout;
        window.setTimeout = (act, time) => later(act, time === 2800 ? 1e6 : time);""")  # the bubble stays
    sit(page, position(server, "6H", ["7H 4H", "3D 4D"]), child=True)
    play(page, "7H")
    expect(page.locator(".bubble")).to_be_visible()
    play(page, "4H")
    expect(page.get_by_role("heading", name="Jij wint")).to_be_visible()
    assert page.locator(".bubble, .moment").count() == 0
