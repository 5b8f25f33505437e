"""Tables in a known position, and what a player does and sees in the browser."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from playwright.sync_api import expect

from pesten import parse_rules
from pesten.protocol import VERSION, commands
from pesten.protocol.codes import new_code
from pesten.protocol.messages import Settings, Update
from pesten.store.sqlite import SqliteStore
from pesten.table.table import Table

NAMES = ["Fleur", "Opa", "Daan", "Oma", "Noor", "Sem", "Yara", "Els", "Bram", "Wilhelmina van Oranje"]
STANDARD = 'extends = "standaard"\n'
# Every card fits and none does anything, so a test decides by itself how a round goes.
ANYTHING_GOES = "[cards.any]\nwild = true\n"
ONE_CARD_EACH = "hand_size = 1\nknock = 'off'\n" + ANYTHING_GOES
SOCKET_DOWN = "WebSocket|ERR_CONNECTION|ERR_EMPTY_RESPONSE|ERR_INTERNET_DISCONNECTED"
NOTE_SOCKETS = """window.sockets = [];
window.WebSocket = class extends WebSocket {
    constructor(url) {
        super(url);
        const times = { opened: Date.now() };
        sockets.push(times);
        this.addEventListener("close", () => (times.closed = Date.now()));
    }
};"""


def secret_of(seat):
    return f"the-secret-of-seat-number-{seat}"


def deal(server, rules=STANDARD, players=2, wanted=lambda update: True, names=NAMES, alone=False, **settings):
    """The code of a table in its first round. Seat 0 is host and on turn, and its update is as `wanted`.

    If it is `alone`, bots stand in for all the others.
    """
    settings = Settings(**{"oldest": players, "start_at": players, "pace": 0} | settings)

    async def seated(store, seed):
        table = await Table.create(store, new_code(), parse_rules(rules), settings, seed)
        heard, guests = [], []
        for seat, name in enumerate(names[:players]):
            hello = commands.Hello(VERSION, secret_of(seat))
            guest = await table.attach(hello, heard.append if seat == 0 else lambda _: None)
            guests.append(guest)
            await table.handle(guest, commands.Join(name))
            await table.handle(guest, commands.Agree(table.summary().table.rules_number))
        for member in range(2, players + 1) if alone else ():
            table.detach(guests[member - 1])
            await table.handle(guests[0], commands.StandIn(member))
        await table.close()
        return table.code, [message for message in heard if isinstance(message, Update)][-1]

    async def search():
        store = SqliteStore(server.db)
        try:
            for seed in count():
                assert seed < 300, "no deal is as wanted"
                code, update = await seated(store, seed)
                if update.round.turn == 0 and wanted(update):
                    return code
        finally:
            await store.close()

    with ThreadPoolExecutor(1) as thread:  # Playwright has this thread's event loop
        return thread.submit(asyncio.run, search()).result()


def sit(page, code, seat=0, url="", **preferences):
    """Opens the table on the device that holds this seat."""
    kept = {f"pesten.secret.{code}": secret_of(seat), "pesten.preferences": {"sound": False} | preferences}
    page.add_init_script(
        f"for (const [key, value] of Object.entries({json.dumps(kept)}))"
        "  if (location.host) localStorage[key] ??= JSON.stringify(value);"
    )
    page.goto(f"{url}/t/{code}")
    expect(page.locator(".held").first).to_be_visible()
    return page


def sit_with_a_stopped_clock(page, code):
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.add_init_script(NOTE_SOCKETS)
    sit(page, code)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def hand(page):
    return page.get_by_role("group", name="Jouw kaarten").get_by_role("button")


def playable(page):
    return hand(page).and_(page.locator('[aria-disabled="false"]'))


def cards_of(page):
    return hand(page).evaluate_all("buttons => buttons.map(button => button.dataset.card)")


def play(page, card=None):
    expect(page.locator(".held.leaving")).to_have_count(0)
    (playable(page).and_(page.locator(f'[data-card="{card}"]')) if card else playable(page)).first.press(
        "Enter"
    )


def summary(page, code):
    return page.request.get(f"/api/tables/{code}").json()


def at_rest(page):
    page.wait_for_function("() => !document.getAnimations().length")


def finger_on(target, pointer="pen"):
    """Taps that spot, at a time in seconds by the finger's own clock, however slow this machine is.

    A "pen" is to the page what a finger is, and no busy machine can turn its tap into a long press.
    """
    page = target.page
    at_rest(page)
    box, touch = target.bounding_box(), page.context.new_cdp_session(page)
    where = {"x": box["x"] + 10, "y": box["y"] + 30, "button": "left", "clickCount": 1}
    where["pointerType"] = pointer
    start = page.evaluate("Date.now() / 1000")

    def tap(after):
        for kind in ("mousePressed", "mouseReleased"):
            touch.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": start + after, **where})

    return tap


def flashed(page, words):
    """Waits until an alert or a speech bubble has had these words, however briefly."""
    page.wait_for_function("(words) => flashes.some((text) => text.includes(words))", arg=words)


def hint(page):
    """Its words. A server searches only with time to spare, so on a busy machine it may ask to try again."""
    while True:
        page.evaluate("document.querySelector('.toast')?.remove(), (flashes.length = 0)")
        button(page, "Geef me een hint").press("Enter")
        said = page.wait_for_function("() => flashes.find((text) => /%|te druk/.test(text))").json_value()
        if "te druk" not in said:
            return said


def story(page):
    return page.locator(".story")
