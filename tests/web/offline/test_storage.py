"""Nothing is lost on a device: not to a killed tab, a second tab, a full disk or a move to another phone."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.offline.static_site import backup_of, empty_storage, open_game, restore, saved
from tests.web.tables import ANYTHING_GOES, button, cards_of, hand, play

pytestmark = pytest.mark.slow

ALWAYS_MY_TURN = ANYTHING_GOES + 'effects = ["again"]\n'
OPEN_DATABASE = """const [{ name }] = await indexedDB.databases();
    const opening = indexedDB.open(name);
    const database = await new Promise((done) => (opening.onsuccess = () => done(opening.result)));"""
# As a slow disk would: no other write gets through until `release` is called.
HOLD_UP_WRITES = f"""async () => {{
    {OPEN_DATABASE}
    const games = database.transaction("games", "readwrite").objectStore("games");
    let held = true;
    window.release = () => (held = false);
    const hold = () => held && (games.count().onsuccess = hold);
    hold();
    database.close();
}}"""


@pytest.fixture
def backup(tmp_path):
    return backup_of(tmp_path, ALWAYS_MY_TURN)


def played(page, cards_left):
    """Waits until the table has confirmed it, since a card leaves the hand before that."""
    expect(page.locator(".standing")).to_contain_text(f"{cards_left} kaarten")
    expect(hand(page)).to_have_count(cards_left)


def test_a_move_is_told_only_once_it_is_stored_and_a_killed_tab_carries_on(phone, backup):
    open_game(phone, backup)
    phone.evaluate(HOLD_UP_WRITES)
    play(phone)
    expect(hand(phone)).to_have_count(7)
    expect(phone.locator(".standing")).to_contain_text("8 kaarten")
    phone.evaluate("release()")
    played(phone, 7)
    cards = cards_of(phone)
    phone.close()

    again = phone.context.new_page()
    again.goto("./")
    again.get_by_role("link", name="Fleur").click()
    played(again, 7)
    assert cards_of(again) == cards


def test_a_reload_in_mid_move_makes_it_once_or_not_at_all(phone, backup):
    open_game(phone, backup)
    phone.evaluate(HOLD_UP_WRITES)
    play(phone)
    phone.reload()
    expect(hand(phone).first).to_be_visible()
    left = hand(phone).count()
    assert left in (7, 8)
    play(phone)
    played(phone, left - 1)


def test_two_tabs_play_one_game(phone, backup):
    open_game(phone, backup)
    other = phone.context.new_page()
    other.goto(phone.url)
    play(other)
    played(phone, 7)

    first, second = cards_of(phone)[:2]
    phone.evaluate(HOLD_UP_WRITES)
    play(phone, first)
    play(other, second)
    phone.evaluate("release()")
    for tab in (phone, other):
        played(tab, 6)
    assert cards_of(phone) == cards_of(other)
    assert len({first, second} & set(cards_of(phone))) == 1

    other.goto("./")
    button(other, "Je spellen, en een kopie").click()
    other.get_by_role("button", name="Verwijder het spel van Fleur").click()
    button(other, "Verwijder").click()
    expect(phone.get_by_role("heading", name="Dit spel staat niet op dit apparaat")).to_be_visible()


def test_a_full_device_says_so_and_plays_on_once_there_is_room(phone, backup, assert_accessible):
    open_game(phone, backup)
    devtools, origin = phone.context.new_cdp_session(phone), {"origin": phone.evaluate("origin")}
    devtools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    try:
        phone.wait_for_timeout(31000)
        play(phone)
        expect(phone.get_by_text("Dit apparaat is vol")).to_be_in_viewport(ratio=1)
        played(phone, 8)
        assert_accessible(phone)
        button(phone, "Maak ruimte").click()
        assert json.loads(saved(phone, "Bewaar een kopie"))["games"][0] == backup["games"][0]
        button(phone, "Sluiten").click()
    finally:
        devtools.send("Storage.overrideQuotaForOrigin", origin)
    play(phone)
    played(phone, 7)
    expect(phone.get_by_text("Dit apparaat is vol")).to_have_count(0)


def test_storage_that_is_refused_says_so(phone):
    phone.goto("./")
    phone.evaluate("""() => new Promise((done) => {
        const opening = indexedDB.open(`pesten ${location.pathname}`, 99);
        opening.onsuccess = () => done(opening.result.close());
    })""")
    button(phone, "Speel tegen de computer").click()
    expect(phone.locator(".banner")).to_contain_text("Deze browser laat het spel niets bewaren")


def test_games_rules_and_settings_go_to_a_file_and_back(phone, backup, assert_accessible):
    rules = [{"id": "oma", "name": "Oma", "text": "hand_size = 5", "revision": 0}]
    settings = {"fourColours": True, "voice": False, "lang": 5, "unknown": 1}
    play(open_game(phone, backup | {"rules": rules, "settings": settings}))
    played(phone, 7)
    cards = cards_of(phone)
    phone.goto("./")
    button(phone, "Je spellen, en een kopie").click()
    expect(phone.get_by_role("dialog").get_by_role("link")).to_contain_text("Fleur")
    assert_accessible(phone)
    copy = json.loads(saved(phone, "Bewaar een kopie"))
    assert (copy["rules"], copy["settings"]) == (rules, {"fourColours": True, "voice": False})

    empty_storage(phone)
    open_game(phone, json.dumps(copy, indent=2).encode("utf-8-sig"))
    assert cards_of(phone) == cards
    expect(phone.locator("html")).to_have_class("four-colours")


def test_an_older_copy_undoes_nothing_and_another_course_of_a_game_is_kept_beside_it(phone, backup):
    [game] = backup["games"]
    *_, sitting = (entry["sitting"] for entry in map(json.loads, game["entries"]) if "sitting" in entry)
    one_way, another = (json.dumps({"receipt": ["key", command], "sitting": sitting}) for command in "ab")

    def with_entries(*more):
        return backup | {"games": [game | {"entries": [*game["entries"], *more]}]}

    def stored():
        return sorted(
            one["entries"][len(game["entries"]) :]
            for one in json.loads(saved(phone, "Bewaar een kopie"))["games"]
        )

    phone.goto("./")
    for copy in (backup, with_entries(one_way), backup):
        assert restore(phone, copy) == "Teruggezet. Spellen: 1. Huisregels: 0."
    assert stored() == [[one_way]]
    for _ in ("once", "again"):
        restore(phone, with_entries(another))
    assert stored() == [[one_way], [another]]


def test_a_game_that_is_taken_off_the_list_is_found_again_without_a_code(phone, backup):
    open_game(phone, backup).goto("./")
    expect(button(phone, "Haal dit spel uit de lijst")).to_be_visible()
    expect(phone.locator("main")).not_to_contain_text("SEEDED")
    button(phone, "Haal dit spel uit de lijst").click()
    expect(phone.get_by_role("heading", name="Speel verder")).to_have_count(0)
    button(phone, "Je spellen, en een kopie").click()
    phone.get_by_role("dialog").get_by_role("link").click()
    expect(hand(phone).first).to_be_visible()


def test_a_wrong_file_changes_nothing(phone, backup):
    [game] = backup["games"]
    phone.goto("./")
    for wrong, message in [
        (b"hand_size = 5", "geen kopie van Pesten"),
        (json.dumps(backup).encode()[:-50], "beschadigd"),
        (backup | {"pesten": 2}, "nieuwere Pesten"),
        (backup | {"games": [game, game | {"entries": [*game["entries"], "junk"]}]}, "beschadigd"),
        (backup | {"games": [game, game | {"entries": [*game["entries"], "{}"]}]}, "beschadigd"),
        (backup | {"games": [game, game | {"checkpoint": 0}]}, "beschadigd"),
    ]:
        assert message in restore(phone, wrong)
    assert json.loads(saved(phone, "Bewaar een kopie"))["games"] == []
    too_much = {"pesten": 1, "seats": [], "rules": [{"name": "Oma", "text": "#" * 6_000_000}]}
    assert "bewaar het bestand" in restore(phone, too_much)


def test_the_home_page_offers_a_copy_once(phone, backup):
    open_game(phone, backup)
    phone.goto("./")
    expect(phone.get_by_role("heading", name="Speel verder")).to_be_visible()
    expect(phone.get_by_role("button", name="kopie")).to_have_text(["Je spellen, en een kopie"])
