import pytest
from playwright.sync_api import expect

from pesten import load_rules, parse_rules
from pesten.editor.form import form
from pesten.language.catalogue import Words
from tests.web.editing import Editor

DESKTOP = (1280, 900)


def standard_and(text):
    return parse_rules(f'extends = "standaard"\n{text}')


@pytest.mark.quick
def test_switches_give_the_rules_of_the_command_line_and_follow_a_preset(new_page):
    editor = Editor(new_page())
    editor.switch("Joker met een moker").check()
    editor.switch("Tien Wasmachien").check()
    assert editor.rules() == load_rules("standaard+10+joker")

    editor.tab("Snel")
    expect(editor.switch("Strafkaarten kosten je beurt")).to_have_accessible_description(
        "Wie ze pakt, speelt daarna niet. Geldt nu voor een deel."
    )
    editor.button("Populair").click()
    expect(editor.switch("Stapelen mag")).to_be_checked()
    expect(editor.switch("Tien Wasmachien")).not_to_be_checked()
    editor.button("Crazy Eights").click()
    expect(editor.switch("Stapelen mag")).not_to_be_checked()
    editor.switch("Stapelen mag").click()
    expect(editor.root.get_by_role("status")).to_contain_text("niet zomaar aan- of uitzetten")
    expect(editor.switch("Stapelen mag")).not_to_be_checked()


@pytest.mark.quick
def test_a_rule_is_built_as_sentences_while_the_sheet_follows(new_page):
    editor = Editor(new_page(*DESKTOP))
    editor.card("Vrouw")
    editor.field("Naam van de regel").fill("Vrouw, pak maar gauw")
    editor.add("Kaarten pakken")
    editor.choose("Wie pakt", "de vorige speler")
    editor.button("Meer: Aantal kaarten").click()
    expect(editor.show_sheet()).to_contain_text("De vorige speler pakt twee kaarten")

    editor.add("Nog een kaart")
    editor.button("Meer bij Nog een kaart").click()
    editor.choose("Dat kan met", "alleen")
    editor.button("Dat kan met: een kaart").click()
    editor.tick("Deze kaarten", "zelfde kleur")
    editor.button("Klaar").click()
    editor.button("Alleen als…").click()
    editor.choose("Voorwaarde", "het aantal spelers is")
    editor.choose("Kleinste aantal spelers", "4")
    editor.button("Eerder").click()
    assert editor.rules() == standard_and(
        """[cards.queen]
        name = "Vrouw, pak maar gauw"
        effects = [{ again = 1, cards = "same suit", if = "4 players" }, { draw = 2, who = "previous" }]"""
    )


def test_any_group_of_cards_can_be_picked(new_page):
    editor = Editor(new_page())
    editor.tab("Kaarten")
    editor.button("Regel voor andere kaarten").click()
    editor.tick("Deze kaarten", "Harten", "Ruiten")
    editor.button("Of ook…").click()
    editor.tick("Of deze", "Aas", "Schoppen")
    editor.button("Behalve…").click()
    editor.tick("Behalve deze", "pestkaart")
    expect(editor.root.get_by_role("dialog").get_by_role("status")).to_have_text(
        "Een rode kaart of Schoppen Aas (maar niet een pestkaart)"
    )
    editor.button("Klaar").click()
    editor.add("Verbod")
    editor.choose("Gevolg van het verbod", "kost dat je 3 strafkaarten")
    assert editor.rules() == standard_and(
        '[cards."red, spades ace except special"]\nnever = "last card"\nprice = 3'
    )


def test_every_sentence_is_offered_and_has_a_control_for_each_field(new_page):
    offers = form(Words("nl")).parts
    editor = Editor(new_page())
    editor.card("5")
    labels = editor.root.evaluate(
        """(root, titles) => titles.map((title) => {
            root.querySelector(".add-part").click();
            [...root.querySelectorAll(".offer b")].find((one) => one.textContent === title).click();
            const part = root.querySelector(".part");
            part.querySelector("[aria-expanded=false]")?.click();
            const controls = [...part.querySelectorAll("select, input, button.pick")];
            part.querySelector(".part-tools button").click();
            return [...new Set(controls.map((one) => one.ariaLabel.split(":")[0]))].sort();
        })""",
        [offer.title for offer in offers],
    )
    conditions = [["Voorwaarde"] * len(offer.condition or []) for offer in offers]
    assert labels == [
        sorted({field.label for field in offer.fields} | set(more))
        for offer, more in zip(offers, conditions, strict=True)
    ]
    assert editor.rules() == load_rules("standaard")


def test_options_can_depend_on_the_number_of_players(new_page):
    editor = Editor(new_page())
    editor.tab("Tafel")
    editor.button("Per aantal spelers: Kaarten per speler").click()
    editor.field("Kaarten per speler, 5 spelers").fill("5")
    editor.field("Jokers per pak").fill("99")  # becomes the most that there can be
    editor.switch("Ook kloppen als je uitgaat").check()
    editor.choose("Je pakt", "tot er een past")
    editor.choose("Het spel duurt", "tot een stand van")
    editor.root.get_by_role("spinbutton", name="Het spel duurt").fill("12")
    assert editor.rules() == standard_and(
        'hand_size = { "5+" = 5 }\njokers = 8\nknock_going_out = true\n'
        'draw_count = "until fits"\nscore_limit = 12'
    )


def test_a_problem_shows_at_its_rule_and_the_main_button_leads_there(new_page):
    editor = Editor(new_page())
    editor.card("Boer")
    editor.add("Kleur of kaart vragen")
    problem = editor.root.get_by_role("region", name="De gekozen regel").locator(".remark")
    expect(problem).to_contain_text("vraagt twee verschillende dingen")
    expect(editor.show_sheet()).to_contain_text("Je kiest welke kleur erop moet")
    editor.card("3")
    editor.button("Speel met deze regels").click()
    expect(problem).to_be_focused()
    editor.button("Ongedaan maken").click()
    assert editor.rules() == load_rules("standaard")


def test_a_name_stays_text_and_can_differ_by_language(new_page):
    name = '<img src=x onerror=alert(1)>"{cards}'
    editor = Editor(new_page(*DESKTOP))
    editor.card("8")
    editor.field("Naam van de regel").fill(name)
    editor.field("Naam van jullie regels").fill(name)
    editor.button("Bewaar").click()
    expect(editor.show_sheet()).to_contain_text(name)
    editor.button("Per taal: Naam van de regel").click()
    editor.field("Naam van de regel (English)").fill("Wait")
    assert editor.rules().card_rules[2].name.versions == (("nl", name), ("en", "Wait"))
    editor.tab("Snel")
    expect(editor.button(name)).to_be_visible()
    expect(editor.page.locator("img")).to_have_count(0)


def test_a_rule_can_be_made_by_keyboard_and_the_focus_is_never_dropped(new_page):
    editor = Editor(new_page(*DESKTOP))
    keyboard = editor.page.keyboard

    def go_to(control):
        for _ in range(40):
            if control.evaluate("element => element === document.activeElement"):
                return
            keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {control}")

    go_to(editor.root.get_by_role("tab", name="Snel"))
    keyboard.press("ArrowRight")
    go_to(editor.button("4"))
    keyboard.press("Enter")
    go_to(editor.button("Voeg een effect toe"))
    keyboard.press("Enter")
    keyboard.press("Escape")
    expect(editor.button("Voeg een effect toe")).to_be_focused()
    keyboard.press("Enter")
    go_to(editor.button("Eigen opdracht", exact=False))
    keyboard.press("Enter")
    expect(editor.root.get_by_role("status")).to_contain_text("nog op wat de opdracht is")
    keyboard.type("Zing ")
    editor.settle()
    keyboard.type("iets")
    expect(editor.field("Opdracht")).to_be_focused()
    assert editor.rules() == standard_and('[cards.4]\neffects = "say Zing iets"')
    editor.button("Haal weg: Eigen opdracht").press("Enter")
    expect(editor.button("Voeg een effect toe")).to_be_focused()


def test_a_dialog_that_is_opened_right_after_escape_stays_open(new_page):
    editor = Editor(new_page(*DESKTOP))
    editor.card("4")
    editor.button("Voeg een effect toe").click()
    # The browser tells of a closing only later, so on a slow phone the next tap can come first.
    editor.root.evaluate("""root => new Promise((told) => {
        const dialog = root.querySelector("dialog");
        dialog.addEventListener("close", told);
        dialog.close();
        root.querySelector(".add-part").click();
    })""")
    assert editor.button("Eigen opdracht", exact=False).is_visible()


def test_axe_finds_nothing_and_nothing_sticks_out_on_a_small_phone(new_page, assert_accessible):
    editor = Editor(new_page(320, 568))

    def look():
        editor.settle()
        assert_accessible(editor.page)
        wide = "all => all.filter(one => one.scrollWidth > one.clientWidth).map(one => one.className)"
        assert editor.page.locator("html, .pane, .drawer-body").evaluate_all(wide) == []

    editor.button("Populair").click()
    expect(editor.switch("Stapelen mag")).to_be_checked()
    look()
    editor.card("Aas")
    editor.button("Voeg een effect toe").click()
    look()
    editor.button("Eigen opdracht", exact=False).click()
    editor.button("Meer bij Omdraaien").click()
    editor.button("Meer bij deze regel").click()
    look()
    editor.press("Welke kaarten: een Aas")
    look()
    editor.button("Klaar").click()
    editor.tab("Tafel")
    editor.button("Per aantal spelers: Laagste kaart").click()
    look()
    editor.tab("Spelregels")
    look()


def test_it_speaks_english_to_an_english_browser_with_the_sheet_beside_it(new_page, assert_accessible):
    editor = Editor(new_page(*DESKTOP, locale="en-GB"))
    editor.switch("King makes it swing").check()
    editor.tab("Cards")
    expect(editor.button("Which cards: a 2")).to_be_visible()
    expect(editor.root.get_by_role("heading", name="Rules: Standard + King")).to_be_visible()
    assert_accessible(editor.page)
    editor.button("Edit as text").click()
    expect(editor.field("Text of the rules")).to_be_visible()
    assert_accessible(editor.page)


def test_a_switch_that_goes_straight_back_takes_along_what_it_brought(new_page):
    editor = Editor(new_page())
    editor.switch("Laat maar zien").check()
    expect(editor.switch("Joker met een moker")).to_be_checked()
    editor.switch("Laat maar zien").uncheck()
    expect(editor.switch("Joker met een moker")).not_to_be_checked()
    expect(editor.button("Standaard ongewijzigd")).to_be_visible()
