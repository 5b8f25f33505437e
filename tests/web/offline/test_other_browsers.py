"""The site in real Firefox and WebKit, with the host stopped."""

import pytest
from selenium.webdriver import Keys

from tests.web.offline.static_site import INSTALL_PATIENCE, KEPT, Host
from tests.web.test_other_browsers import NOTE_ERRORS, Player, firefox, webkit

pytestmark = pytest.mark.slow

CARDS = "return [...document.querySelectorAll('.held')].map((held) => held.dataset.card)"


def reads(player, text):
    player.until(lambda driver: text in driver.execute_script("return document.body.textContent"))


@pytest.mark.parametrize("browser_of", [firefox, webkit])
def test_after_one_visit_it_plays_keeps_its_games_and_edits_rules(browser_of, site, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    with browser_of() as driver:
        player = Player(driver, INSTALL_PATIENCE)
        with Host(site) as host:
            driver.get(host.url + "licences.txt")
            settings = '{"lang": "nl", "name": "Opa", "bot": "hard", "opponents": 1}'
            driver.execute_script("localStorage['pesten.preferences'] = arguments[0]", settings)
            driver.get(host.url)
            reads(player, KEPT)

        driver.get(host.url)
        driver.execute_script(NOTE_ERRORS)
        player.press("Speel tegen de computer")
        player.first(".held")
        player.at_rest()
        player.press("Geef me een hint")
        player.first(".advised, .stock.must")
        assert driver.execute_script("return errors") == []

        driver.get(host.url)
        player.press("Speel samen op dit apparaat")
        player.press("Nog een speler op dit apparaat")
        player.first("#other-name").send_keys("Zoë", Keys.ENTER)
        reads(player, "Opa en Zoë")
        player.press("Akkoord, ik doe mee")
        player.press("Ik ben Zoë")
        player.first(".held")
        cards = driver.execute_script(CARDS)
        driver.get(driver.current_url)  # a driver's own refresh goes round the service worker
        reads(player, "Geef door aan Zoë")
        assert driver.execute_script(CARDS) == []
        player.press("Ik ben Zoë")
        player.until(lambda _: driver.execute_script(CARDS) == cards)

        driver.get(host.url + "rules.html")
        player.first("rule-editor[aria-busy=false]")
        player.press("Spelregels")
        player.press("Probeer ze uit")
        reads(player, "Een ronde duurt")
