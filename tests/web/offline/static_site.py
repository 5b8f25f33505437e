"""A host that knows nothing of the site, and games in a known position on a device."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from pesten import parse_rules
from pesten.protocol import VERSION, commands
from pesten.protocol.messages import Done, Settings
from pesten.store.sqlite import SqliteStore
from pesten.table.bots.runner import BotRunner
from pesten.table.table import Table
from tests.web.conftest import PATIENCE
from tests.web.tables import button

FOLDER = "/games/our%20pesten/"
FIRST_SEAT = "the-first-seat-on-this-device"
KEPT = "Staat op dit apparaat"
INSTALL_PATIENCE = 4 * PATIENCE  # it unpacks and starts Python
NO_SIGNAL = "ERR_CONNECTION_REFUSED|fetching the script"
EMPTY_STORAGE = """async () => {
    localStorage.clear();
    for (const { name } of await indexedDB.databases()) {
        await new Promise((done) => (indexedDB.deleteDatabase(name).onsuccess = done));
    }
}"""


class Host:
    """Python's own file server, which compresses nothing, with the site deep in its folders."""

    def __init__(self, folder):
        self.folder = folder
        self.sent = 0  # bytes of files
        self.runtime_may_go = threading.Event()
        self.runtime_may_go.set()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, self))
        self.url = f"http://127.0.0.1:{self._server.server_port}{FOLDER}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.runtime_may_go.set()
        self._server.shutdown()
        self._server.server_close()


class _Files(SimpleHTTPRequestHandler):
    def __init__(self, host, *arguments):
        self.host = host
        super().__init__(*arguments, directory=host.folder)

    def translate_path(self, path):
        if "/runtime/" in path:
            self.host.runtime_may_go.wait()
        return super().translate_path(f"/{path.removeprefix(FOLDER)}" if path.startswith(FOLDER) else "/none")

    def copyfile(self, source, outputfile):
        content = source.read()
        self.host.sent += len(content)
        outputfile.write(content)

    def log_message(self, *_):
        pass


def install(page, url):
    page.goto(url)
    expect(page.get_by_text(KEPT)).to_be_visible(timeout=INSTALL_PATIENCE)


def empty_storage(page):
    page.goto("manifest.webmanifest")
    page.evaluate(EMPTY_STORAGE)


def in_thread(work):
    with ThreadPoolExecutor(1) as thread:  # Playwright has this thread's event loop
        return thread.submit(asyncio.run, work).result()


async def dealt_table(store, rules, bots, seed, **settings):
    """Fleur is on turn, against these bots."""
    settings = Settings(**{"oldest": 1 + len(bots), "pace": 0} | settings)
    table = await Table.create(
        store, "SEEDED", parse_rules(rules), settings, seed, runner=BotRunner(deadline=600)
    )
    guest = await table.attach(commands.Hello(VERSION, FIRST_SEAT), lambda _: None)
    for command in (commands.Join("Fleur"), *map(commands.AddBot, bots), commands.Agree(1)):
        assert isinstance(await table.handle(guest, command), Done)
    return table, guest


def backup_of(tmp_path, rules, bots=("normal",), seed=1, **settings):
    async def write():
        store = SqliteStore(tmp_path / "dealt.sqlite3")
        table, _ = await dealt_table(store, rules, bots, seed, **settings)
        await table.close()
        entries = [entry.decode() for _, entry in await store.read(table.code, after=0)]
        await store.close()
        return {
            "code": table.code,
            "checkpoint": len(entries),
            "updated": 0,
            "secrets": [],
            "entries": entries,
        }

    return {"pesten": 1, "seats": [], "rules": [], "games": [in_thread(write())]}


def restore(page, backup):
    """On the home page. Gives the sentence that says how it went."""
    if not page.get_by_role("dialog").count():
        button(page, "Je spellen, en een kopie").click()
    page.evaluate("document.querySelector('.toast')?.remove()")
    content = backup if isinstance(backup, bytes) else json.dumps(backup).encode()
    page.locator("input[type=file]").set_input_files({"name": "x.json", "mimeType": "", "buffer": content})
    return page.locator(".toast").text_content()


def open_game(page, backup):
    page.goto("./")
    assert restore(page, backup).startswith("Teruggezet")
    page.get_by_role("dialog").get_by_role("link").click()
    expect(page.locator(".held").first).to_be_visible()
    return page


def saved(page, name):
    with page.expect_download() as download:
        page.get_by_text(name, exact=True).click()
    return download.value.path().read_text("utf-8")
