import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pesten import export_rules, load_rules, parse_rules
from tests.known_rules import ENDLESS
from tests.web.editing import Editor

GRANNY = 'name = "Bij oma é"\nextends = "dubbel"\n[cards."harten 5"]\neffects = ["reveal others"]\n'
CAMPSITE = Path(__file__).parents[1] / "released" / "1" / "rules.toml"
FAULTY = b'extends = "standaard"\nhand_sise = 7\n'
OFFLINE = "ERR_INTERNET_DISCONNECTED"


def with_granny(page, address="/rules"):
    editor = Editor(page, address)
    editor.load(GRANNY.encode("utf-16"))
    expect(editor.root.get_by_role("heading", name="Spelregels: Bij oma é")).to_be_visible()
    return editor


@pytest.mark.quick
def test_a_loaded_file_is_saved_as_one_that_the_command_line_reads(new_page):
    download = with_granny(new_page()).download()
    assert download.suggested_filename == "bij-oma-é.toml"
    assert load_rules(download.path()) == parse_rules(GRANNY)


def test_a_refused_file_can_be_mended_even_after_a_reload(new_page):
    editor = Editor(new_page())
    editor.load(FAULTY)
    expect(editor.root.get_by_role("alert")).to_contain_text(re.compile("egel 2.*hand_size"))
    editor.page.keyboard.insert_text("hand_size = 6")  # the faulty line is selected
    editor.page.reload()
    editor.show_sheet()
    editor.button("Bewerk als tekst").click()
    editor.button("Neem over").click()
    expect(editor.show_sheet()).to_contain_text("Iedereen krijgt zes kaarten")


@pytest.mark.quick
def test_a_link_opens_on_a_fresh_device_over_plain_http(new_page, server, assert_accessible):
    sender = with_granny(new_page(), server.plain_url + "/rules")
    sender.show_sheet()
    sender.button("Deel").click()
    sender.button("Kopieer de link").click()
    expect(sender.root.get_by_role("dialog")).to_contain_text("De link is gekopieerd")
    assert_accessible(sender.page)
    link = sender.field("Link naar deze regels").input_value()

    receiver = Editor(new_page(), link)
    expect(receiver.root.get_by_role("heading", name="Spelregels: Bij oma é")).to_be_visible()
    assert receiver.rules() == parse_rules(GRANNY)
    receiver.page.goto(link[:-20])
    expect(receiver.root.get_by_role("alert")).to_contain_text("Deze link is niet compleet")


def test_half_finished_work_outlasts_a_reload_and_a_tap_on_a_preset(new_page):
    editor = Editor(new_page())
    editor.card("Vrouw")
    editor.add("Eigen opdracht")
    editor.field("Naam van de regel").fill("Nog niet af")
    editor.tab("Snel")
    editor.button("Dubbel").click()
    expect(editor.switch("Zeven kaarten")).to_be_checked()
    editor.page.reload()
    editor.button("Ongedaan maken").click()
    editor.button("Eén ding kan nog niet").click()
    expect(editor.field("Naam van de regel")).to_have_value("Nog niet af")


def test_edits_made_without_a_connection_count_once_it_is_back(new_page):
    editor = Editor(new_page(allow=OFFLINE))
    editor.page.context.set_offline(True)
    editor.switch("Heer keer").check()
    editor.switch("Aas is de baas").check()
    expect(editor.root.get_by_role("status")).to_contain_text("Geen verbinding")
    editor.page.context.set_offline(False)
    assert editor.rules() == load_rules("standaard+king+ace")


def test_a_slow_answer_does_not_undo_a_later_edit(new_page):
    editor = Editor(new_page())
    held = []
    editor.page.route("**/api/rules/check", lambda route: held.append(route), times=1)
    with editor.page.expect_request("**/api/rules/check"):
        editor.switch("Heer keer").check()
    editor.tab("Tafel")
    editor.choose("Speelrichting", "tegen de klok in")
    held[0].continue_()
    assert editor.rules() == parse_rules('extends = "standaard+king"\ndirection = "anticlockwise"')


def test_it_works_where_the_browser_keeps_nothing_or_holds_rubbish(new_page):
    page = new_page(allow="400")
    page.add_init_script(
        """localStorage.setItem("pesten.rules", "[1, null]");
        localStorage.setItem("pesten.drafts", '[{"origin": "", "past": [], "draft": {"rules": 3}}]');
        Storage.prototype.setItem = () => { throw new Error("full") }"""
    )
    editor = Editor(page)
    editor.button("Bewaar").click()
    expect(editor.root.get_by_role("status")).to_contain_text("Deze browser bewaart niets")


def test_a_refused_files_text_does_not_come_back_for_other_rules(new_page):
    editor = Editor(new_page())
    editor.load(FAULTY)
    expect(editor.root.get_by_role("alert")).to_be_visible()
    editor.page.keyboard.insert_text("hand_size = 66666")
    editor.page.keyboard.press("Escape")
    editor.button("Dubbel").click()
    expect(editor.switch("Zeven kaarten")).to_be_checked()
    editor.show_sheet()
    editor.button("Bewerk als tekst").click()
    assert parse_rules(editor.field("Tekst van de regels").input_value()) == load_rules("dubbel")


def test_a_link_from_this_computer_alone_gets_the_reason_and_then_one_that_works(new_page, own_server):
    editor = with_granny(new_page(allow="409|503"), own_server.url + "/rules")
    editor.button("Deel").click()
    dialog = editor.root.get_by_role("dialog")
    expect(dialog).to_contain_text("deze link werkt nergens anders")
    editor.press("Nodig telefoons uit")
    expect(editor.button("Kopieer de link").or_(dialog.get_by_role("alert"))).to_be_visible()
    if not dialog.get_by_role("alert").count():  # a machine may have no network at all
        assert "127.0.0.1" not in editor.field("Link naar deze regels").input_value()


@pytest.mark.parametrize("rules", ["populair+10", "dubbel", CAMPSITE], ids=["populair", "dubbel", "campsite"])
def test_only_the_sheet_is_printed_on_one_page(new_page, rules):
    editor = Editor(new_page())
    editor.load(export_rules(load_rules(rules)).encode())
    editor.page.evaluate("() => { window.print = () => { document.title = 'printed' } }")
    editor.button("Print").click()
    expect(editor.page).to_have_title("printed")
    editor.page.emulate_media(media="print")
    expect(editor.page.get_by_role("heading", level=1)).to_contain_text("Spelregels: ")
    expect(editor.page.get_by_role("button")).to_have_count(0)
    expect(editor.page.locator(".printed-rules .card-rule .soft").first).to_have_css("color", "rgb(0, 0, 0)")
    for paper in "A4", "Letter":
        assert len(re.findall(rb"/Type /Page\b", editor.page.pdf(format=paper))) == 1


def test_the_browsers_own_print_does_not_give_earlier_rules_for_a_faulty_draft(new_page):
    editor = Editor(new_page())
    editor.card("Vrouw")
    editor.add("Eigen opdracht")
    expect(editor.button("Eén ding kan nog niet")).to_be_visible()
    editor.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(editor.page.locator(".printed-rules")).to_have_text(
        re.compile("^Deze regels zijn nog niet af.{0,80}$")
    )


def test_rules_that_never_end_get_a_warning_unasked_and_before_play(new_page, assert_accessible):
    editor = Editor(new_page())
    editor.load(ENDLESS.encode())
    expect(editor.button("Zo wint niemand een ronde")).to_be_in_viewport()
    editor.button("Speel met deze regels").click()
    expect(editor.root.get_by_role("dialog")).to_contain_text("door de regel voor ‘Elke kaart’")
    assert_accessible(editor.page)
    editor.press("Toch spelen")
    expect(editor.page.get_by_role("button", name="Schuif aan")).to_be_visible()
    expect(editor.page.get_by_text("geen einde aan een ronde")).to_be_in_viewport()


@pytest.mark.quick
def test_the_main_button_opens_a_table_with_these_rules(new_page):
    editor = with_granny(new_page())
    with editor.page.expect_request("**/api/tables") as request:
        editor.button("Speel met deze regels").click()
    assert parse_rules(request.value.post_data_json["rules_text"]) == parse_rules(GRANNY)
    expect(editor.page.get_by_role("button", name="Schuif aan")).to_be_visible()


def test_work_for_one_table_is_resumed_there_and_offered_elsewhere(new_page):
    page = new_page()
    editor = Editor(page)
    embed = """text => {
        const editor = Object.assign(document.createElement("rule-editor"), { text, action: "Stel voor" });
        editor.addEventListener("propose", (event) => { window.proposed = event.detail });
        document.querySelector("main").replaceChildren(editor);
    }"""
    page.evaluate(embed, export_rules(load_rules("mau-mau")))
    editor.switch("Heer keer").check()
    page.evaluate(embed, export_rules(load_rules("mau-mau")))
    expect(editor.switch("Heer keer")).to_be_checked()
    page.evaluate(embed, export_rules(load_rules("dubbel")))
    editor.button("Mau-Mau + Heer niet bewaard").click()
    editor.button("Stel voor").click()
    expect(editor.root).to_have_js_property(
        "ownerDocument.defaultView.proposed", export_rules(load_rules("mau-mau+king"))
    )
