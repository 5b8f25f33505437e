"""Throwing in, cheating, teams and a head start, on phones."""

import pytest
from playwright.sync_api import expect

from pesten import load_rules
from tests.tabletop import house
from tests.web.editing import Editor
from tests.web.positions import position
from tests.web.seating import host_a_table, join_as
from tests.web.tables import button, flashed, hand, play, playable, sit, story
from tests.web.test_passing import share, take

THROWING = 'packs = 3\n[cards."same card"]\nthrow_in = true'
CHEATING = "[cards.any]\ncheat = true"


def card(page, name):
    return hand(page).and_(page.locator(f'[data-card="{name}"]'))


def test_two_throw_in_at_once_and_the_slower_gets_a_kind_word(new_page, server):
    hands = ["9H 3S 4S", "3D 4D 5D", "9H 3C 4C", "9H 5C 6C"]
    code = position(server, "6H", hands, rules=THROWING)
    first, quick, slow = (sit(new_page(), code, seat) for seat in (0, 2, 3))
    slow.evaluate("""() => {
        const { send } = WebSocket.prototype;
        WebSocket.prototype.send = function (text) {
            if (text.includes("throw:")) window.letGo = () => send.call(this, text);
            else send.call(this, text);
        };
    }""")
    play(first, "9H")
    play(slow, "9H")
    play(quick, "9H")
    expect(story(first)).to_contain_text("tussendoor")
    slow.evaluate("letGo()")
    flashed(slow, "was een tikje sneller")
    expect(hand(slow)).to_have_count(3)
    expect(hand(quick)).to_have_count(2)


@pytest.mark.quick
def test_cheating_is_deliberate_and_a_caller_catches_it(new_page, server, assert_accessible):
    code = position(server, "6H", ["9S 3H 4S", "3D 4D 5D"], rules=CHEATING)
    cheat, caller = sit(new_page(), code), sit(new_page(), code, 1)
    expect(button(caller, "Vals!")).to_be_in_viewport()
    for _ in range(2):
        card(cheat, "9S").press("Enter")
    expect(hand(cheat)).to_have_count(3)
    button(cheat, "Speel vals").click()
    assert_accessible(cheat)
    play(cheat, "9S")
    expect(story(caller).get_by_role("img", name="Schoppen 9")).to_be_in_viewport()
    assert "vals" not in story(caller).inner_text().lower()
    button(caller, "Vals!").dblclick()
    expect(hand(cheat)).to_have_count(5)
    expect(hand(caller)).to_have_count(3)
    expect(cheat.get_by_role("note").filter(has_text="Je bent betrapt")).to_be_in_viewport()


def test_a_jokers_victim_is_asked_and_may_let_it_lie(new_page, server):
    code = position(server, "6H", ["JOKER 3S 4S", "3D 4D 5D"], extends="standaard+joker+challenge")
    player, victim = sit(new_page(), code), sit(new_page(), code, 1)
    play(player, "JOKER")
    button(victim, "Laat liggen").click()
    expect(hand(victim)).to_have_count(8)


def test_on_one_phone_the_next_player_can_call_after_the_cover(new_page, server):
    page = share(new_page(), position(server, "6H", ["9S 3H 4S", "3D 4D 5D"], rules=CHEATING))
    take(page, "Fleur")
    button(page, "Speel vals").click()
    play(page, "9S")
    take(page, "Opa")
    button(page, "Vals!").click()
    expect(story(page)).to_contain_text("neemt 9 terug")
    expect(story(page).get_by_role("img", name="Schoppen 9")).to_be_visible()


def test_a_shared_phone_calls_a_cheat_without_showing_a_hand(new_page, server, assert_accessible):
    hands = ["9S 3H 4S", "3D 4D 5D", "3C 4C 5C", "8C 9C 10C"]
    # First with the board on its screen, and then with the cover, since the turn is for one of its own.
    for seats, caller in (((2, 3), "Oma"), ((1, 2), "Daan")):
        code = position(server, "6H", hands, rules=CHEATING)
        cheat, shared = sit(new_page(), code), share(new_page(320, 568), code, seats)
        button(cheat, "Speel vals").click()
        play(cheat, "9S")
        expect(shared.get_by_role("img", name="Schoppen 9").first).to_be_visible()
        button(shared, "Vals!").click()
        assert_accessible(shared)
        button(shared.get_by_role("dialog", name="Wie roept ‘Vals!’?"), caller).click()
        expect(cheat.get_by_role("note")).to_contain_text(f"{caller} roept ‘Vals!’ Je bent betrapt")
        assert shared.evaluate("[...hands]") == []


def test_partners_are_marked_and_win_together(new_page, server):
    code = position(server, "6H", ["9H", "3D", "4D", "5D"], rules='knock = "off"', extends="standaard+teams")
    player, partner = sit(new_page(), code), sit(new_page(), code, 2)
    expect(player.locator(".seat").filter(has_text="maat")).to_have_count(1)
    expect(playable(player)).to_have_count(1)
    play(player)
    expect(partner.get_by_role("heading", name="winnen de ronde")).to_be_visible()


def test_a_head_start_is_given_from_the_players_menu_and_agreed(new_page):
    host, child = new_page(), new_page()
    join_as(child, host_a_table(host), "Noor")
    button(host, "Meer over Noor").click()
    host.get_by_label("Voorsprong").select_option(label="3 kaarten minder")
    expect(child.get_by_text("Noor krijgt drie kaarten minder")).to_be_in_viewport()


def test_the_best_known_have_a_switch_on_the_first_tab(new_page):
    editor = Editor(new_page())
    editor.switch("In teams").check()
    assert editor.rules() == load_rules("standaard+teams")
    editor.tab("Snel")
    editor.button("Kroeg").click()
    for name in ("Tussendoor", "Vals spelen mag"):
        expect(editor.switch(name)).to_be_checked()


def test_a_condition_that_counts_is_made_by_taps(new_page):
    editor = Editor(new_page(1280, 900))
    editor.card("2")
    editor.button("Meer bij Kaarten pakken").click()
    editor.press("Alleen als…")
    editor.choose("Voorwaarde", "je met deze kaart erbij hebt:")
    editor.choose("Hoeveel", "hoogstens")
    editor.button("Meer: Grootste aantal").click()
    assert editor.rules() == house(
        '[cards.2]\nname = { nl = "Twee zit niet mee", en = "Two, tough on you" }\n'
        'effects = [{ draw = 2, if = "holding at most 2 cards" }]'
    )
