import pytest
from playwright.sync_api import expect

from tests.web.seating import open_players
from tests.web.tables import ANYTHING_GOES, button, deal, play, sit

YOUR_TURN = "● Jouw beurt! Pesten"
RULES = "hand_size = 5\n" + ANYTHING_GOES


def test_the_home_page_and_the_title_say_when_it_is_your_turn_and_one_tap_nudges(new_page, server):
    code = deal(server, RULES)
    fleur, oma = new_page(320, 568), new_page(320, 568)
    fleur.add_init_script("navigator.share = async (message) => (window.shared = message)")
    oma.clock.install()
    sit(fleur, code), sit(oma, code, 1)
    oma.goto("/")
    expect(oma.get_by_role("link", name="Fleur is aan de beurt")).to_be_visible()
    open_players(fleur)
    fleur.get_by_role("switch", name="Langzame tafel").click()
    expect(fleur.get_by_label("Tijd om te kloppen")).to_be_hidden()
    fleur.keyboard.press("Escape")
    expect(oma).to_have_title("Pesten")
    play(fleur)
    button(fleur, "Stuur een seintje").click()
    assert fleur.evaluate("shared") == {"text": "Opa, jij bent aan de beurt met Pesten!", "url": fleur.url}
    expect(button(fleur, "Laat een bot invallen")).to_be_hidden()
    oma.clock.fast_forward(30_000)
    expect(oma).to_have_title(YOUR_TURN)
    expect(oma.get_by_role("link", name="Jouw beurt")).to_be_in_viewport(ratio=1)
    oma.get_by_role("link", name="Jouw beurt").click()
    play(oma)
    open_players(oma)
    expect(oma.get_by_text("Langzame tafel")).to_be_visible()
    expect(fleur).to_have_title(YOUR_TURN)
    expect(button(fleur, "Stuur een seintje")).to_be_hidden()


@pytest.mark.quick
def test_over_plain_http_the_nudge_is_there_to_copy(new_page, server):
    code = deal(server, RULES, slow=True, grace=None)
    fleur = sit(new_page(), code, url=server.plain_url)
    play(fleur)
    button(fleur, "Stuur een seintje").click()
    expect(fleur.get_by_role("textbox")).to_have_value(f"Opa, jij bent aan de beurt met Pesten! {fleur.url}")
