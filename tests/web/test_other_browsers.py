"""A round in real Firefox and WebKit, over plain http as at home.

They need `firefox-esr` or `firefox`, `geckodriver`, `WebKitWebDriver` and `Xvfb`.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.web.conftest import PATIENCE, PLAIN_HOST
from tests.web.test_screen import FAULTS

pytestmark = pytest.mark.slow

# WebKit cannot be told a name for loopback. Written like this it is loopback, but no secure context.
PLAIN_ADDRESS = "[::ffff:127.0.0.1]"
NOTE_ERRORS = """window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));"""
NEXT = ".result, .picker .advised, .held.advised, .stock.must, .asks-knock .knock, .held[aria-disabled=false]"


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.fail(f"{names[0]} is not on the PATH", pytrace=False)


def installed(pattern):
    found = next(Path("/usr/lib").glob(pattern), None)
    return str(found or pytest.fail(f"/usr/lib/{pattern} is not installed", pytrace=False))


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    options.set_preference("network.dns.localDomains", PLAIN_HOST)
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        driver.browsing_context.set_viewport(
            context=driver.current_window_handle, viewport={"width": 390, "height": 844}
        )
        yield driver


@contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = installed("*/webkit2gtk-4.*/MiniBrowser")
    options.add_argument("--automation")
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "800x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            variables = os.environ | {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "GIO_USE_PROXY_RESOLVER": "dummy",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card
            }
            service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=variables)
            with webdriver.WebKitGTK(options, service) as driver:
                driver.set_window_size(450, 900)
                yield driver
        finally:
            screen.terminate()


class Player:
    def __init__(self, driver, patience=PATIENCE):
        self.driver = driver
        passing = [StaleElementReferenceException, ElementClickInterceptedException]
        self.until = WebDriverWait(driver, patience / 1000, 0.05, passing).until

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def first(self, selector):
        return self.until(lambda _: self.all(selector))[0]

    def press(self, name):
        path = f'//button[normalize-space()="{name}" or @aria-label="{name}"]'
        self.click(By.XPATH, path)

    def click(self, by, path):
        """The page may be drawn anew between finding it and the click."""
        found = self.driver.find_elements
        self.until(lambda _: any(one.click() or True for one in found(by, path) if one.is_displayed()))

    def at_rest(self):
        self.until(lambda driver: driver.execute_script("return !document.querySelector('.flier, .moment')"))

    def step(self):
        """Does what the screen points at, and waits until it points at something else."""
        self.first(NEXT)
        target = next(found[0] for selector in NEXT.split(", ") if (found := self.all(selector)))
        before = self.driver.execute_script("return document.querySelector('main').textContent")
        target.send_keys(webdriver.Keys.ENTER)
        self.until(lambda d: d.execute_script("return document.querySelector('main').textContent") != before)


@pytest.mark.parametrize(
    ("browser_of", "host"), [(firefox, PLAIN_HOST), (webkit, PLAIN_ADDRESS)], ids=["firefox", "webkit"]
)
def test_the_guided_round_is_played_to_its_end(browser_of, host, server, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    with browser_of() as driver:
        player = Player(driver)
        driver.get(f"http://{host}:{server.port}")
        driver.execute_script("""localStorage["pesten.preferences"] = '{"lang": "nl"}'""")
        driver.refresh()
        driver.execute_script(NOTE_ERRORS)
        assert not driver.execute_script("return isSecureContext")
        player.press("Leer het spel")
        player.first(".held.advised")
        player.at_rest()
        assert not player.first(".too-old").is_displayed()
        assert driver.execute_script(f"return ({FAULTS})()") == []

        player.press("Menu")
        player.press("Spelers en tafel")
        player.click(By.CSS_SELECTOR, '[data-key="Bedenktijd van bots"] option')
        driver.execute_script("history.back()")
        player.until(lambda _: not player.all("dialog"))

        ActionChains(driver).drag_and_drop(player.first(".held.advised"), player.first(".discard")).perform()
        player.until(lambda _: len(player.all(".held")) == 7)
        while not player.all(".result"):
            player.until(lambda _: player.all(NEXT) and not player.all(".leaving"))
            if not player.all(".result"):
                player.step()
        assert player.first(".result h2").text.startswith("Jij wint")
        assert driver.execute_script("return errors") == []
