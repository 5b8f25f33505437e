"""From a tournament's page to a game in the viewer."""

import pytest
from playwright.sync_api import expect

import pesten
from pesten import lab
from pesten.lab.tournaments.record_link import LONGEST_FRAGMENT, record_fragment
from tests.look_back.records import blunder
from tests.web.looking_back import open_hands, viewer


@pytest.mark.quick
def test_a_game_on_the_page_opens_in_the_viewer_and_can_be_saved(
    new_page, server, tmp_path, assert_accessible
):
    result = lab.tournament(["normal", "random"], rounds=2, seed=1, jobs=1)
    (tmp_path / "page.html").write_text(result.as_html("nl", server.url), encoding="utf-8")
    record = result.games[result.ranking[0].bot][0].record
    page = new_page()
    page.goto((tmp_path / "page.html").as_uri())
    page.locator("summary").first.click()
    assert_accessible(page)
    with page.expect_download() as saved:
        page.get_by_role("link", name="Bewaar", exact=True).first.click()
    assert saved.value.path().read_text(encoding="utf-8") == record

    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Bekijk").first.click()
    dealt = pesten.read_record(record).played[0][1].events[:2]
    assert list(map(sorted, open_hands(opened.value))) == [sorted(map(str, one.cards)) for one in dealt]


def test_a_record_that_fills_the_dictionary_opens_with_its_names(new_page):
    remarks = "".join(f"# {number**7}\n" for number in range(600))
    page = new_page()
    page.goto("/" + record_fragment(remarks + blunder().replace("Fleur", "Zoë ♥♥♥♥")))
    expect(viewer(page)).to_contain_text("Zoë ♥♥♥♥")
    assert record_fragment(remarks * 9) is None


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [(lambda link: link[:-41], "beschadigd"), (lambda link: link.ljust(LONGEST_FRAGMENT + 1, "A"), "32.000")],
    ids=["cut off", "too long"],
)
def test_a_spoilt_link_says_so_on_the_home_page(new_page, spoil, complaint):
    page = new_page()
    page.goto("/" + spoil(record_fragment(blunder())))
    page.wait_for_function("complaint => flashes.some(text => text.includes(complaint))", arg=complaint)
    expect(page.locator("main.home")).to_be_visible()
