"""The site on one device: bytes, start, taps and memory, in Chromium on Linux.

Run as `python -m benchmarks.offline DIR`, on what `pesten site DIR` wrote. The host compresses nothing,
and is stopped after the first visit. Each return visit is a new browser process.
"""

import argparse
import os
import re
import shutil
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, Playwright, sync_playwright

from benchmarks.browser import PHONE, PLAYABLE, STOPWATCH
from tests.web.offline.static_site import KEPT, Host

SOLO = "Speel tegen de computer"
MY_MOVE = f"{PLAYABLE}, .stock.must"
# Notes when things are first in the page, and the longest time for which the page could not answer a tap.
TIMES = """window.times = { stall: 0 };
new MutationObserver(() => {
    const sights = { home: ".home .go", progress: "progress", card: ".held" };
    for (const [name, selector] of Object.entries(sights)) {
        if (!(name in times) && document.querySelector(selector)) times[name] = performance.now();
    }
}).observe(document, { childList: true, subtree: true });
let last = performance.now();
setInterval(() => {
    times.stall = Math.max(times.stall, performance.now() - last);
    last = performance.now();
}, 10);"""
TAP_AT_ONCE = """new MutationObserver((_, observer) => {
    const solo = document.querySelector(".home .go");
    if (solo) observer.disconnect();
    solo?.click();
}).observe(document, { childList: true, subtree: true });"""
HARD_BOTS = """localStorage["pesten.preferences"] = '{"bot": "hard", "opponents": 3}'"""


@contextmanager
def browser(playwright: Playwright, profile: str) -> Iterator[Page]:
    path = shutil.which(os.environ.get("PESTEN_CHROMIUM", "chromium"))
    options = {"executable_path": path, "args": ["--no-proxy-server"], **PHONE}
    with playwright.chromium.launch_persistent_context(profile, **options) as context:
        context.add_init_script(TIMES)
        yield context.pages[0]


def first_card(page: Page, url: str) -> dict[str, float]:
    page.add_init_script(TAP_AT_ONCE)
    page.goto(url)
    page.wait_for_function("() => times.card", polling=100)
    return dict(page.evaluate("times"))


def memory(page: Page) -> str:
    """Of the largest renderer, which has the page, its worker and the service worker."""
    assert page.context.browser is not None
    processes = page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")[
        "processInfo"
    ]
    states = [Path(f"/proc/{one['id']}/status").read_text() for one in processes if one["type"] == "renderer"]
    sizes = [dict(re.findall(r"(\w+):\s+(\d+) kB", state)) for state in states]
    own, peak = (max(int(size[name]) for size in sizes) * 1024 / 1e6 for name in ("RssAnon", "VmHWM"))
    return f"{own:.0f} MB of its own; at most {peak:.0f} MB resident, with Chromium's shared code"


def play(page: Page, taps: int) -> list[float]:
    """Against the bots, until so many cards are played. Gives the time from each tap to its frame."""
    shown: list[float] = []
    while len(shown) < taps:
        page.locator(f"{MY_MOVE}, .result").first.wait_for()
        page.wait_for_timeout(500)  # any sooner would be a double tap
        plain = page.locator(f"{PLAYABLE}:not([data-card^=J])")
        if page.locator(".result").count():
            page.get_by_role("button", name="Volgende ronde").tap()
        elif plain.count():
            page.evaluate(STOPWATCH)
            plain.first.tap(position={"x": 10, "y": 30})
            shown.append(float(page.wait_for_function("() => window.shown").json_value()))
        elif page.locator(PLAYABLE).count():
            page.locator(PLAYABLE).first.press("Enter")
            page.locator(".picker button").first.tap()
        else:
            page.locator(".stock").tap()
    return shown


def spread(times: list[float]) -> str:
    return f"median {statistics.median(times):.0f} ms, slowest of {len(times)} {max(times):.0f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path, metavar="DIR")
    parser.add_argument("--visits", type=int, default=5)
    parser.add_argument("--taps", type=int, default=6)
    asked = parser.parse_args()
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as profile:
        with Host(asked.site) as host, browser(playwright, profile) as page:
            first = first_card(page, host.url)
            print(
                "First visit: home {home:.0f} ms, progress {progress:.0f} ms, card {card:.0f} ms".format(
                    **first
                )
            )
            print(f"  {memory(page)}")
            home = page.context.new_page()
            home.goto(host.url)
            home.get_by_text(KEPT).wait_for()
            print(f"  {host.sent / 1e6:.2f} MB of files until it is kept on the device (at most 6)")
        visits = []
        for _ in range(asked.visits):
            with browser(playwright, profile) as page:
                visits.append(first_card(page, host.url))
        print(f"Return visit: home {spread([visit['home'] for visit in visits])}")
        print(
            f"  first card {spread([visit['card'] for visit in visits])} (at most 3000, aim 1500)", flush=True
        )
        with browser(playwright, profile) as page:
            page.add_init_script(HARD_BOTS)
            first_card(page, host.url)
            page.wait_for_timeout(1500)
            page.evaluate("times.stall = 0")
            taps = spread(play(page, asked.taps))
            print(f"Against three hard bots: from a tap to its frame {taps} (at most 100)")
            print(f"  the page stood still for at most {page.evaluate('times.stall'):.0f} ms")
            print(f"  {memory(page)} (at most 250)")


if __name__ == "__main__":
    main()
