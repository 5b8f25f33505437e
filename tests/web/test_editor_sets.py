"""Saved rule sets are documents: only saving changes one, and nothing that a family made is lost."""

import json

import pytest
from playwright.sync_api import expect

from pesten import export_rules, parse_rules
from tests.web.editing import Editor
from tests.web.tables import button, finger_on

OFFLINE = "ERR_INTERNET_DISCONNECTED"


def text_of(name, extends="standaard"):
    return export_rules(parse_rules(f'name = "{name}"\nextends = "{extends}"'))


def with_sets(page, *names):
    """As the first release kept them."""
    kept = json.dumps([{"name": name, "text": text_of(name)} for name in names])
    page.context.add_init_script(f"if (location.host) localStorage['pesten.rules'] ??= {json.dumps(kept)}")
    return Editor(page)


def saved(editor):
    sets = json.loads(editor.page.evaluate("localStorage['pesten.rules']"))
    return {one["name"]: one["text"] for one in sets if not one.get("deleted")}


def shows(editor, text):
    expect(editor.root.locator(".open-set")).to_have_text(text)


def says(editor, text):
    expect(editor.root.get_by_role("status")).to_contain_text(text)


def changed(editor, name, switch="Heer keer"):
    editor.press(name)
    shows(editor, f"{name} bewaard")
    editor.switch(switch).check()
    shows(editor, f"{name} gewijzigd")
    editor.settle()
    return editor


def named(editor, name):
    editor.field("Naam").fill(name)
    editor.page.keyboard.press("Enter")


def test_playing_a_tweak_saves_nothing_and_loses_nothing(new_page):
    editor = changed(with_sets(new_page(), "Bij oma"), "Bij oma")
    editor.button("Speel met deze regels").click()
    editor.page.get_by_label("Hoe heet je?").fill("Fleur")
    editor.page.keyboard.press("Enter")
    for switch in "Aas is de baas", "Tien Wasmachien":
        button(editor.page, "Andere regels").click()
        editor.page.get_by_role("dialog").get_by_role("button").filter(has_text="zelf").click()
        shows(editor, "Bij oma gewijzigd")
        editor.switch(switch).check()
        editor.root.locator(".main").click()
        expect(editor.root).to_have_count(0)
    assert saved(editor) == {"Bij oma": text_of("Bij oma")}
    editor.page.goto("/rules")
    editor.press("Bij oma niet bewaard")
    editor.button("Bewaar").click()
    shows(editor, "Bij oma bewaard")
    assert saved(editor) == {"Bij oma": text_of("Bij oma", "standaard+king+ace+10")}


@pytest.mark.quick
def test_saving_again_makes_no_copy_whatever_the_name_or_the_undoing(new_page):
    editor = Editor(new_page(1280, 900))
    shows(editor, "Standaard ongewijzigd")
    editor.switch("Heer keer").check()
    editor.switch("Aas is de baas").check()
    editor.button("Bewaar").dblclick()
    shows(editor, "Onze regels bewaard")
    editor.button("Ongedaan maken").click()
    shows(editor, "Onze regels gewijzigd")
    editor.field("Naam van jullie regels").fill("Bij oma")
    editor.button("Bewaar").click()
    shows(editor, "Bij oma bewaard")
    assert saved(editor) == {"Bij oma": text_of("Bij oma", "standaard+king")}


def test_copy_rename_and_duplicate_are_within_reach_from_any_tab(new_page, assert_accessible):
    editor = changed(with_sets(new_page(320, 568), "Oma"), "Oma")
    editor.tab("Tafel")
    for action, name in (
        ("Hernoem Oma", "Opa"),
        ("Maak een kopie van Opa", "Tent"),
        ("Bewaar als kopie", "Auto"),
    ):
        editor.root.locator(".open-set").press("Enter")
        assert_accessible(editor.page)
        editor.press(action)
        if name != "Opa":
            named(editor, "opa")
            expect(editor.root.get_by_role("alert")).to_have_text("Je hebt al regels die ‘Opa’ heten")
        named(editor, name)
        says(editor, name)
    shows(editor, "Auto bewaard")
    assert saved(editor) == {
        "Opa": text_of("Opa"),
        "Tent": text_of("Tent"),
        "Auto": text_of("Auto", "standaard+king"),
    }


def test_a_double_tap_deletes_one_and_every_deletion_can_be_undone(new_page):
    editor = with_sets(new_page(), "A", "B", "C")
    tap = finger_on(editor.button("Verwijder A"))
    for after in 0, 0.1, 0.5:
        tap(after)
    assert set(saved(editor)) == {"B", "C"}
    editor.press("Verwijder B")
    editor.press("Verwijder C")
    editor.button("Ongedaan maken").click()
    assert set(saved(editor)) == {"C"}
    editor.press("Toch bewaren")
    editor.page.reload()
    editor.root.locator(".open-set").click()
    editor.press("Toch bewaren")
    assert saved(editor) == {name: text_of(name) for name in "ABC"}


@pytest.mark.parametrize(
    ("choice", "wanted"),
    [("Vervang", {"Oma": "dubbel"}), ("Bewaar allebei", {"Oma": "standaard", "Oma 2": "dubbel"})],
)
def test_a_file_with_the_name_of_a_saved_set_replaces_it_or_comes_beside_it(new_page, choice, wanted):
    editor = with_sets(new_page(), "Oma")
    editor.load(text_of("Oma").encode())
    says(editor, "Deze regels had je al, als Oma.")
    editor.load(text_of("Oma", "dubbel").encode())
    editor.press(choice)
    says(editor, "Bewaard op dit apparaat")
    assert saved(editor) == {name: text_of(name, rules) for name, rules in wanted.items()}


@pytest.mark.parametrize("together", [True, False])
def test_two_tabs_keep_each_others_unsaved_work(new_page, together):
    first = Editor(new_page())
    second = Editor(first.page.context.new_page()) if together else None
    first.switch("Heer keer").check()
    shows(first, "Standaard + Heer niet bewaard")
    second = second or Editor(first.page.context.new_page())
    second.switch("Aas is de baas").check()
    second.switch("Heer keer").uncheck()
    shows(second, "Standaard + Aas niet bewaard")
    expect(second.button("Standaard + Heer niet bewaard")).to_be_visible()
    for editor, own, other in (first, "Heer", "Aas"), (second, "Aas", "Heer"):
        editor.page.reload()
        shows(editor, f"Standaard + {own} niet bewaard")
        expect(editor.root.locator(".saved")).to_have_text([f"Standaard + {other} niet bewaard"])


def test_a_set_that_another_tab_saved_is_followed_or_asked_about(new_page):
    first = changed(with_sets(new_page(), "Oma"), "Oma")
    second, third = [Editor(first.page.context.new_page()) for _ in range(2)]
    changed(second, "Oma", "Aas is de baas")
    third.press("Oma")
    shows(third, "Oma bewaard")
    first.button("Bewaar").click()
    expect(third.switch("Heer keer")).to_be_checked()
    second.button("Bewaar").click()
    expect(second.root.get_by_role("dialog")).to_contain_text("in een ander venster veranderd")
    second.press("Bewaar allebei")
    shows(second, "Oma 2 bewaard")
    assert saved(second) == {
        "Oma": text_of("Oma", "standaard+king"),
        "Oma 2": text_of("Oma 2", "standaard+ace"),
    }


def test_saving_without_a_connection_says_that_it_did_not(new_page):
    editor = with_sets(new_page(allow=OFFLINE), "Oma")
    changed(editor, "Oma").page.context.set_offline(True)
    editor.switch("Aas is de baas").check()
    editor.button("Bewaar").click()
    expect(editor.root.locator(".tidings")).to_contain_text("Niet bewaard")
    assert saved(editor) == {"Oma": text_of("Oma")}
    editor.page.context.set_offline(False)
    editor.button("Bewaar").click()
    shows(editor, "Oma bewaard")


def test_a_preset_with_an_unfinished_sentence_is_unsaved_work(new_page):
    editor = Editor(new_page())
    editor.card("2")
    editor.add("Eigen opdracht")
    expect(editor.button("Eén ding kan nog niet")).to_be_visible()
    expect(editor.root.locator(".open-set")).to_contain_text("niet bewaard")


def test_a_preset_puts_unsaved_work_aside_and_undoing_can_be_undone(new_page):
    editor = changed(with_sets(new_page(), "Oma"), "Oma")
    editor.press("Dubbel")
    expect(editor.button("Oma niet bewaard")).to_be_visible()
    editor.press("Ga terug")
    shows(editor, "Oma gewijzigd")
    expect(editor.root.locator(".saved")).to_have_text(["Oma"])
    editor.press("Ongedaan maken")
    expect(editor.switch("Heer keer")).not_to_be_checked()
    editor.press("Toch doen")
    expect(editor.switch("Heer keer")).to_be_checked()


def test_a_switch_adds_to_a_rule_of_ones_own_or_asks(new_page):
    own = 'extends = "standaard"\nhand_size = { "2" = 9, "3+" = 6 }\n'
    own += '[cards.ace]\nname = "Zing"\neffects = ["say La"]'
    editor = Editor(new_page())
    editor.load(own.encode())
    editor.tab("Snel")
    editor.switch("Aas draai").check()
    editor.switch("Zeven kaarten").click()
    expect(editor.root.get_by_role("dialog")).to_contain_text("‘Kaarten per speler’")
    editor.press("Laat het zo")
    rules = editor.rules()
    assert rules.hand_size == parse_rules(own).hand_size
    assert 'say = "La"' in export_rules(rules)
    assert "Zing" in export_rules(rules)
    assert "reverse" in export_rules(rules)
    editor.tab("Snel")
    editor.switch("Zeven kaarten").click()
    editor.press("Toch aanzetten")
    expect(editor.switch("Zeven kaarten")).to_be_checked()
