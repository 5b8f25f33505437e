"""The viewer of a finished round, as a player finds it."""

from playwright.sync_api import expect

from tests.web.tables import button


def viewer(page):
    return page.locator("dialog.look-back")


def choose_file(page, content, name="avond.txt"):
    """From the home page."""
    if not page.locator("dialog[open]").count():
        button(page, "Uitslagen en terugkijken").click()
    content = content.encode() if isinstance(content, str) else content
    page.locator("dialog input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )
    return viewer(page)


def open_hands(page):
    expect(viewer(page).locator(".looked-at:not(.behind) .held").first).to_be_attached()
    return (
        viewer(page)
        .locator(".hand")
        .evaluate_all(
            "hands => hands.map(hand => [...hand.querySelectorAll('.held')].map(c => c.dataset.card))"
        )
    )


def analyse(page, name):
    """For a round from a file, in which nobody is you."""
    button(page, "Winkansen").click()
    page.get_by_role("combobox", name="De kans van").select_option(label=name)
