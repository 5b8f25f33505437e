"""The score and the end of a match, while people come, go and are removed."""

from playwright.sync_api import expect

from tests.web.seating import do_to, join_as, open_players
from tests.web.tables import ONE_CARD_EACH, button, deal, hand, play, sit, summary


def rows(page):
    return page.locator(".tally .who b")


def test_a_removed_leader_does_not_win_and_each_leaves_the_final_score_in_their_own_time(new_page, server):
    code = deal(server, ONE_CARD_EACH, players=3)
    fleur, opa, daan = pages = [sit(new_page(), code, seat) for seat in range(3)]
    play(fleur)
    for page in pages:
        button(page, "Volgende ronde").click()
    play(opa)
    do_to(fleur, "Daan", "Laat de tafel beheren")
    expect(opa.get_by_text("Daan beheert nu de tafel.")).to_be_visible()
    expect(daan.get_by_text("Jij beheert nu de tafel.")).to_be_visible()
    do_to(daan, "Fleur", "Stuur van tafel", "Stuur van tafel")
    expect(rows(opa)).to_have_text(["Opa", "Daan"])

    open_players(daan)
    daan.get_by_label("Aantal rondes").select_option("2")
    expect(daan.get_by_text("Er zijn al 2 rondes gespeeld")).to_be_visible()
    assert summary(daan, code)["table"]["settings"]["rounds"] is None
    button(daan.get_by_role("dialog"), "Stop het spel").click()
    expect(daan.get_by_role("heading", name="Opa wint het spel!")).to_be_visible()

    button(daan, "Revanche").click()
    expect(daan.get_by_text("We wachten nog op Opa.")).to_be_visible()
    for _ in ("before", "after a reload"):
        expect(opa.get_by_text("Daan wil revanche.")).to_be_visible()
        expect(opa.get_by_role("heading", name="Jij wint het spel!")).to_be_visible()
        expect(opa.get_by_role("img", name="1 ronde gewonnen")).to_be_visible()
        opa.reload()
    button(opa, "Naar de tafel").click()
    button(opa, "Menu").click()
    button(opa, "Ga van tafel").click()
    expect(daan.get_by_text("Er is nog één speler nodig.")).to_be_visible()


def test_a_latecomer_is_not_awaited_and_gains_nothing_and_a_table_says_what_it_lacks(new_page, server):
    code = deal(server, 'score = "penalty points"\n' + ONE_CARD_EACH)
    fleur, opa, late = sit(new_page(), code), sit(new_page(), code, 1), new_page()
    play(fleur)
    expect(opa.get_by_text("De minste strafpunten winnen het spel.")).to_be_visible()
    do_to(fleur, "Opa", "Stuur van tafel", "Stuur van tafel")
    button(fleur, "Volgende ronde").click()
    expect(button(fleur, "Volgende ronde")).to_be_hidden()
    expect(fleur.get_by_text("Er zijn te weinig spelers om te delen.")).to_be_visible()

    join_as(late, code, "Sem")
    expect(hand(late)).to_have_count(1)
    play(late)
    expect(rows(late)).to_have_count(2)
    lines = summary(late, code)["table"]["standings"]["lines"]
    assert all(line["score"] > 0 for line in lines)  # though Sem won the only round that Sem played
    expect(rows(late)).to_have_text([line["name"] for line in lines])
    expect(late.locator(".tally .score")).to_have_text([f"{line['score']}p" for line in lines])
