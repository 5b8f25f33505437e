"""A real `pesten serve` and a real Chromium. Set PESTEN_CHROMIUM to the path of a browser to choose one."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect, sync_playwright

from tests.server.rig import PLAIN_HOST, Server

# Milliseconds, for a machine that is busy with other tests.
PATIENCE = int(os.environ.get("PESTEN_TEST_PATIENCE", "45000"))
# The headless shell comes first: it has no windows to set up, and takes half the processor time.
COMMANDS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
ON_MACOS = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
)
REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation",
    (event) => console.error(`CSP violation: ${event.violatedDirective} ${event.blockedURI}`))"""
# Words that go away by themselves, which a test on a busy machine could look for too late.
NOTE_FLASHES = """window.flashes = [];
new MutationObserver(() => {
    for (const { textContent } of document.querySelectorAll("[role=alert], .bubble")) {
        if (!flashes.includes(textContent)) flashes.push(textContent);
    }
}).observe(document, { childList: true, subtree: true });"""
RUN_AXE = "async () => (await axe.run({ resultTypes: ['violations'] })).violations"
ARGUMENTS = [f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1", "--no-proxy-server"]
# A full Chromium draws an address bar for each page, which is a quarter of its work. Naming features replaces
# Playwright's own list, so the last three are repeated from it.
ARGUMENTS.append(
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,"
    "InitialWebUI,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding"
)

expect.set_options(timeout=PATIENCE)


def serving(folder):
    with Server(folder) as running:
        yield running
    assert "Traceback" not in running.log.read_text(), running.log.read_text()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by all tests. A test that stops it must start it again."""
    yield from serving(tmp_path_factory.mktemp("server"))


@pytest.fixture
def own_server(tmp_path):
    """For a test that changes the server for good."""
    yield from serving(tmp_path)


def launch(chromium):
    if chosen := os.environ.get("PESTEN_CHROMIUM"):
        path = shutil.which(chosen) or pytest.fail(f"PESTEN_CHROMIUM is no program: {chosen}", pytrace=False)
        return chromium.launch(executable_path=path, args=ARGUMENTS)
    with suppress(Error):
        return chromium.launch(args=ARGUMENTS)  # Playwright's own, if it is there
    if path := next(filter(None, map(shutil.which, [*COMMANDS, *ON_MACOS])), None):
        return chromium.launch(executable_path=path, args=ARGUMENTS)
    command = [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]
    try:
        subprocess.run(command, capture_output=True, text=True, timeout=240, check=True)
        return chromium.launch(args=ARGUMENTS)
    except (subprocess.SubprocessError, Error) as error:
        cause = str(getattr(error, "stderr", None) or error)
    pytest.fail(
        "The browser tests need Chromium or Chrome. None was found, and Playwright could not install its "
        "own. Install one (on Debian: apt-get install chromium-headless-shell), or set PESTEN_CHROMIUM to "
        f"its path.\n{cause[-500:]}",
        pytrace=False,
    )


# Not for the whole session: Playwright keeps an event loop running, beside which no async test can start.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright.chromium)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser, server):
    """Opens a page on a device of its own, where `page.goto("/")` leads to the shared server.

    The test fails on a console error, an uncaught exception or a CSP violation, which any request to
    another site would be. `allow` is a pattern for the console errors that the test causes on purpose.
    Motion is reduced unless a test asks for it, since drawing it without a graphics card is costly.
    """
    contexts, faults = [], []

    def open_page(width=390, height=844, locale="nl", allow=None, motion=False, **options):
        def on_console(message):
            if message.type == "error" and not (allow and re.search(allow, message.text)):
                faults.append(f"console: {message.text} ({message.location['url']})")

        options = {"base_url": server.url, "viewport": {"width": width, "height": height}} | options
        options["reduced_motion"] = "no-preference" if motion else "reduce"
        context = browser.new_context(locale=locale, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.add_init_script(REPORT_VIOLATIONS)
        context.add_init_script(NOTE_FLASHES)
        context.on("console", on_console)
        context.on("weberror", lambda error: faults.append(f"uncaught: {error.error.stack or error.error}"))
        return context.new_page()

    yield open_page
    seen = list(faults)
    for context in contexts:
        context.close()
    assert not seen, "\n".join(seen)


@pytest.fixture(scope="session")
def assert_accessible():
    """Fails on anything that axe-core finds on the page as it is now."""
    axe = Axe()

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe.axe_script)
        found = [
            f"{violation['id']}: {node['html'][:160]}\n{node['failureSummary']}"
            for violation in page.evaluate(RUN_AXE)
            for node in violation["nodes"]
        ]
        assert not found, "\n\n".join(found)

    return check
