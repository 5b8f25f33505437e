"""Bytes until the first card can be played, and how soon a tap shows on a CPU throttled four times.

The times are at a table of ten. Those on the clock mean little unless the machine is otherwise idle.
"""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

PHONE: dict[str, Any] = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "locale": "nl"}
THROTTLE = 4
TAPS = 6  # at each table
PLAYABLE = '.held[aria-disabled="false"]'
# From the finger leaving the glass to just after the first frame that has the card on its way.
STOPWATCH = """() => {
    window.shown = 0;
    addEventListener("click", (tap) => {
        const look = () => {
            if (!document.querySelector(".flier")) return requestAnimationFrame(look);
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => (window.shown = performance.now() - tap.timeStamp);
            port2.postMessage(null);
        };
        requestAnimationFrame(look);
    }, { once: true, capture: true });
}"""


@contextmanager
def server() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pesten", "serve", "--port", "0", "--db", f"{folder}/tables.sqlite3"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
            try:
                found = process.stdout and re.search(r"http://[\d.]+:\d+", process.stdout.readline())
                if not found:
                    raise SystemExit("The server did not start.")
                yield found[0]
            finally:
                process.terminate()


def first_card(browser: Browser, url: str) -> tuple[int, int, int]:
    """Requests, bytes of responses with their headers, and bytes over the socket, from an empty cache."""
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        responses: list[int] = []
        frames: list[int] = []
        network = context.new_cdp_session(page)
        network.on("Network.loadingFinished", lambda done: responses.append(int(done["encodedDataLength"])))
        network.on(
            "Network.webSocketFrameReceived",
            lambda frame: frames.append(len(frame["response"]["payloadData"].encode())),
        )
        network.send("Network.enable")
        page.goto(url)
        page.get_by_role("button", name="Speel tegen de computer").tap()
        page.locator(f"{PLAYABLE}, .stock.must").first.wait_for()
        page.wait_for_load_state("networkidle")
        return len(responses), sum(responses), sum(frames)


def seated(page: Page, url: str, cards: int) -> None:
    """Against nine bots, with rules under which every card fits and the player stays on turn."""
    rules = f'hand_size = {cards}\npacks = 6\n[cards.any]\nwild = true\neffects = ["again"]'
    page.goto(page.request.post(f"{url}/api/tables", data={"rules_text": rules}).json()["link"])
    page.get_by_label("Hoe heet je?").fill("Fleur")
    page.keyboard.press("Enter")
    for players in range(2, 11):
        page.get_by_role("button", name="Bot erbij").tap()
        page.get_by_role("heading", name=f"{players} aan tafel").wait_for()
    page.locator(".people button").last.tap()
    page.get_by_role("button", name="Is de oudste").tap()
    page.get_by_role("button", name="Akkoord, ik doe mee").tap()


def clock_time(browser: Browser, page: Page) -> float:
    throttle = page.context.new_cdp_session(page)
    throttle.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
    page.evaluate(STOPWATCH)
    page.locator(PLAYABLE).first.tap()
    shown = float(page.wait_for_function("() => window.shown").json_value())
    throttle.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return shown


def processor_time(browser: Browser, page: Page) -> float:
    """The page's own work from the click to its frame, unthrottled. Other programs hardly change it."""
    browser.start_tracing(
        page=page, categories=["devtools.timeline", "disabled-by-default-devtools.timeline"]
    )
    page.locator(PLAYABLE).first.tap()
    page.wait_for_timeout(1000)
    events = sorted(json.loads(browser.stop_tracing())["traceEvents"], key=lambda event: event["ts"])
    click = next(e for e in events if e["name"] == "EventDispatch" and e["args"]["data"]["type"] == "click")
    later = (e for e in events if e["tid"] == click["tid"] and e["ts"] > click["ts"])
    frame = next(event for event in later if event["name"] == "Commit")
    return float(frame["tts"] + frame["tdur"] - click["tts"]) / 1000


def taps(browser: Browser, url: str, cards: int, measure: Callable[[Browser, Page], float]) -> list[float]:
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        seated(page, url, cards)
        times = []
        for _ in range(TAPS):
            page.locator(PLAYABLE).first.wait_for()
            page.wait_for_function("() => !document.getAnimations().length")
            page.wait_for_timeout(400)  # any sooner would be a double tap
            times.append(measure(browser, page))
        return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=3, help="for each size of hand, with six taps each")
    tables = parser.parse_args().tables
    path = shutil.which(os.environ.get("PESTEN_CHROMIUM", "chromium"))
    with server() as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--no-proxy-server"])
        requests, http, socket = first_card(browser, url)
        print(f"Until the first card: {(http + socket) / 1000:.1f} kB (at most 150)")
        print(f"  {http / 1000:.1f} kB in {requests} responses, {socket / 1000:.1f} kB over the socket")
        for measure, title in [
            (clock_time, f"From a tap to its frame, CPU throttled {THROTTLE} times (at most 100 ms)"),
            (processor_time, "The page's processor time for that, unthrottled"),
        ]:
            print(title)
            for cards in (8, 30):
                times = [time for _ in range(tables) for time in taps(browser, url, cards, measure)]
                median, slowest = statistics.median(times), max(times)
                print(f"  {cards:2} cards: median {median:.0f} ms, slowest of {len(times)} {slowest:.0f} ms")


if __name__ == "__main__":
    main()
