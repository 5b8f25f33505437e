"""Takes the manual's pictures of the browser at a real server: python -m scripts.manual_pictures

The page uses the system's font, so they look most like a phone's where that is Roboto.
"""

import base64
import tempfile
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

import pesten
from tests.server.rig import Server
from tests.web.conftest import PATIENCE, launch
from tests.web.editing import Editor
from tests.web.looking_back import analyse, choose_file
from tests.web.positions import position
from tests.web.seating import host_a_table, join_as
from tests.web.tables import NAMES, at_rest, button, hand, play, sit

IMAGES = Path(__file__).parents[1] / "docs" / "images"
PHONE, DESKTOP = {"width": 390, "height": 780}, {"width": 1280, "height": 720}
HANDS = ["6H 9H 7D 4D JS KS", "6C 5C QS 3S 9C AC", "10C 4S AH 5H QH 3C", "2C 2D 5S QC 3H 8H"]
TRICK = ["6H", "6C", "10C", "2C"]  # one card each, after which seat 0 has had to draw two
OWN_RULES = b"""name = "Bij oma"
extends = "standaard"
[cards.queen]
name = "Vrouw, pak maar gauw"
effects = [{ draw = 2, who = "previous" }]
"""
SIDE_BY_SIDE = """<!doctype html><style>
body { display: flex; gap: 16px; width: max-content; margin: 0; padding: 16px; background: #efe8da }
img { border: 2px solid #0b1f4b; border-radius: 24px }
</style>"""


@dataclass
class Scenes:
    """Each method gives a page that is ready for its picture."""

    browser: Browser
    server: Server

    def device(self, size=PHONE) -> Page:
        context = self.browser.new_context(
            base_url=self.server.url, viewport=size, locale="nl", reduced_motion="reduce"
        )
        context.set_default_timeout(PATIENCE)
        return context.new_page()

    def home(self) -> Page:
        page = self.device()
        page.goto("/")
        expect(button(page, "Speel tegen de computer")).to_be_visible()
        return page

    def lobby(self) -> Page:
        page = self.device()
        code = host_a_table(page)
        for name in NAMES[1:3]:
            join_as(self.device(), code, name)
            expect(page.get_by_role("list", name="Spelers")).to_contain_text(name)
        return page

    def turn(self) -> Page:
        code = position(self.server, "KH", HANDS, "8C 4C", rounds=5, hints=True)
        pages = [sit(self.device(), code, seat) for seat in range(len(HANDS))]
        for page, card in zip(pages, TRICK, strict=True):
            play(page, card)
        expect(hand(pages[0])).to_have_count(7)
        button(pages[0], "Ik snap het").click()
        return pages[0]

    def screen(self, table: Page) -> Page:
        page = self.device(DESKTOP)
        page.goto(f"{table.url}?screen")
        expect(page.locator(".story")).to_contain_text("Oma")
        return page

    def editor(self, size) -> Page:
        editor = Editor(self.device(size))
        editor.show_sheet()
        editor.load(OWN_RULES)
        editor.settle()
        editor.press("Sluiten")
        editor.card("Vrouw")
        return editor.page

    def look_back(self) -> Page:
        match = pesten.Match(pesten.load_rules("standaard"), NAMES[:2], rounds=1, seed=28)
        pesten.play_round(match.deal(), [pesten.load_bot(name, seed=1) for name in ("easy", "normal")])
        page = self.home()
        choose_file(page, pesten.write_record(match))
        analyse(page, NAMES[0])
        expect(page.locator(".mistakes button").first).to_be_visible()
        return page


def picture(page: Page, name: str = "") -> bytes:
    page.wait_for_load_state("networkidle")
    page.evaluate("document.activeElement?.blur()")
    page.mouse.move(0, 0)
    page.wait_for_timeout(4000)  # for speech bubbles and toasts to go
    at_rest(page)
    return page.screenshot(path=IMAGES / f"{name}.png" if name else None)


def side_by_side(page: Page, pictures: list[bytes], name: str) -> None:
    sources = [base64.b64encode(png).decode() for png in pictures]
    page.set_content(SIDE_BY_SIDE + "".join(f'<img src="data:image/png;base64,{png}">' for png in sources))
    page.locator("body").screenshot(path=IMAGES / f"{name}.png")


def main() -> None:
    # With a public address the lobby shows its QR code, and the server stays on loopback.
    options = ("--public-url", "https://pesten.example.org")
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), *options) as server,
        sync_playwright() as playwright,
    ):
        scenes = Scenes(launch(playwright.chromium), server)
        table = scenes.turn()
        phones = [scenes.home(), scenes.lobby(), table, scenes.editor(PHONE), scenes.look_back()]
        side_by_side(scenes.browser.new_page(), [picture(page) for page in phones], "phone")
        picture(scenes.screen(table), "screen")
        picture(scenes.editor(DESKTOP), "editor")
        table.set_viewport_size(DESKTOP)
        picture(table, "desktop")


if __name__ == "__main__":
    main()
