"""Draws the touch icon and the picture that a chat app shows beside a link, from the game's own art."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

WEB = Path(__file__).parents[1] / "src" / "pesten" / "web"
ORIGIN = "http://pesten.test"  # answered from the folder, without a network
SHEETS = "".join(f'<link rel="stylesheet" href="/styles/{name}.css">' for name in ("tokens", "base", "cards"))
START = """<script type="module">
import { loadWords } from "/words.js";
await loadWords("cards");
await import("/cards/playing-card.js");
</script>"""
CARDS = {"2H": "+2", "7C": "↻", "JS": "?", "8D": "⊘", "JOKER": "+5"}
WORDS = {"card": "", "suit": dict.fromkeys("CDHS", ""), "rank": dict.fromkeys(["J", "JOKER"], "")}


def card(name: str, x: float, y: float, width: float, turn: float) -> str:
    """In percentages of the picture's width."""
    place = f"position: fixed; left: {x}vw; top: {y}vw; --card: {width}vw; rotate: {turn}deg"
    return f'<playing-card card="{name}" badge="{CARDS[name]}" style="{place}"></playing-card>'


ICON = card("2H", 13, 19, 44, -12) + card("JS", 41, 17, 46, 9)
PREVIEW = '<svg style="margin: 4vw 31vw; width: 38vw; height: 11vw"><use href="#wordmark"/></svg>'
PREVIEW += "".join(
    card(name, 41.5 + 16 * step, 19.5 + 1.1 * step**2, 17, 7 * step) for step, name in enumerate(CARDS, -2)
)
PICTURES = {"touch-icon": (ICON, 180, 180), "icon-512": (ICON, 512, 512), "preview": (PREVIEW, 1200, 630)}


def main() -> None:
    pack = (WEB / "cards" / "pack.svg").read_text("utf-8")
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("PESTEN_CHROMIUM", "chromium"))
        page = playwright.chromium.launch(executable_path=path).new_page(locale="nl")
        page.route("**/*", lambda route: route.fulfill(path=WEB / route.request.url[len(ORIGIN) + 1 :]))
        page.route("**/words/*/*", lambda route: route.fulfill(json=WORDS))
        for name, (body, width, height) in PICTURES.items():
            html = f'<meta charset="utf-8">{SHEETS}{START}<div class="sprite">{pack}</div>{body}'
            page.route(
                f"{ORIGIN}/", lambda route, _, html=html: route.fulfill(content_type="text/html", body=html)
            )
            page.set_viewport_size({"width": width, "height": height})
            page.goto(f"{ORIGIN}/")
            page.locator("playing-card svg").first.wait_for()
            page.screenshot(path=WEB / f"{name}.png")


if __name__ == "__main__":
    main()
