from playwright.sync_api import expect

from tests.table.updates.test_long_rounds import HEAVY
from tests.web.tables import button, deal, hand, play, sit

CUT = "Wat er eerder in deze ronde gebeurde, is hier weggelaten."


def test_a_story_that_was_cut_short_says_so_and_is_read_back_to_the_deal(new_page, server):
    page = sit(new_page(), deal(server, HEAVY))
    play(page)
    expect(hand(page)).to_have_count(29)
    button(page, "Menu").click()
    button(page.get_by_role("dialog"), "Wat is er gebeurd?").click()
    lines = page.get_by_role("dialog").get_by_role("listitem")
    expect(lines.last).to_have_text(CUT)
    for _ in range(2):
        shown = lines.count()
        button(page, "Lees wat ervoor gebeurde").click()
        expect(lines).not_to_have_count(shown)
    expect(lines.last).to_contain_text("wordt omgedraaid")
    expect(lines).to_have_count(2 + 2 * 128)
    expect(button(page, "Lees wat ervoor gebeurde")).to_be_hidden()
