"""Making a table, sitting down at it, and arranging who else does."""

import re

from playwright.sync_api import expect

from tests.web.tables import button


def host_a_table(page, url=""):
    page.goto(f"{url}/")
    button(page, "Maak een tafel").click()
    page.get_by_label("Hoe heet je?").fill("Fleur")
    button(page, "Schuif aan").click()
    expect(page.get_by_text("Fleur (jij)")).to_be_visible()
    return page.url.rpartition("/")[2]


def join_as(page, code, name):
    page.goto(f"/t/{code}")
    page.get_by_label("Hoe heet je?").fill(name)
    page.keyboard.press("Enter")


def open_players(page):
    button(page, "Menu").click()
    button(page.get_by_role("dialog"), "Spelers en tafel").click()


def do_to(page, name, *actions):
    open_players(page)
    for label in (f"Meer over {name}", *actions):
        button(page, label).click()


def propose(page, rules):
    button(page, "Andere regels").click()
    page.get_by_role("button", name=re.compile(f"^{rules}")).click()
