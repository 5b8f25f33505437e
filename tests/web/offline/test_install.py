"""The site's first visit, its updates, and a server that offers it."""

import shutil

import pytest
from playwright.sync_api import expect

from pesten.site.runtime import Runtime
from pesten.site.writing import site_files, write_files
from tests.server.rig import Server
from tests.web.offline.static_site import KEPT, NO_SIGNAL, Host, install
from tests.web.tables import button, cards_of, deal, flashed, hand, sit

pytestmark = pytest.mark.slow

UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state)) {
        await new Promise((changed) => (worker.onstatechange = changed));
    }
}"""


def edition(page):
    return page.locator("script").get_attribute("src").split("/")[1]


def next_edition(site, number):
    packed = {path.stem.partition("-")[2]: path.read_bytes() for path in (site / "runtime").iterdir()}
    [unpacker] = site.glob("static/*/xz-decompress.js")
    return site_files(Runtime(packed, unpacker.read_bytes() + b"// %d" % number, ""))


def test_the_home_page_comes_first_and_all_of_it_is_under_six_megabytes(new_page, site):
    page, asked = new_page(), []
    page.context.on("request", lambda request: asked.append(request.url))
    with Host(site) as host:
        host.runtime_may_go.clear()
        page.goto(host.url)
        button(page, "Speel tegen de computer").click()
        expect(page.get_by_role("progressbar", name="Het spel laadt")).to_be_in_viewport()
        host.runtime_may_go.set()
        expect(hand(page)).to_have_count(8)
        install(page, host.url)
        manifest = page.request.get(host.url + page.locator("[rel=manifest]").get_attribute("href")).json()
        icons = [host.url + icon["src"] for icon in manifest["icons"]]
        assert host.sent < 6e6
        assert (manifest["display"], manifest["icons"][0]["sizes"]) == ("standalone", "512x512")
        assert [page.request.get(icon).body()[1:4] for icon in icons] == [b"PNG", b"PNG"]
    assert [url for url in asked if not url.startswith((host.url, "blob:"))] == []


@pytest.mark.parametrize("address", ["rules.html", "?t=SEEDED"])
def test_a_page_that_is_empty_while_it_loads_says_so_at_once(new_page, site, address):
    page = new_page(allow=NO_SIGNAL)
    page.clock.install(time=0)
    page.clock.pause_at(1)
    with Host(site) as host:
        host.runtime_may_go.clear()
        page.goto(host.url + address)
        expect(page.get_by_role("progressbar")).to_be_visible()
        page.clock.run_for(10)
        expect(page.get_by_text("Het spel laadt")).to_be_in_viewport()
        page.close()


def test_a_download_that_breaks_off_can_be_tried_again(new_page, site, tmp_path):
    shutil.copytree(site, tmp_path / "site")
    [file] = (tmp_path / "site").glob("runtime/*-pesten.zip.xz")
    whole = file.read_bytes()
    file.write_bytes(whole[:1000])
    page = new_page(allow="pesten.zip")
    with Host(tmp_path / "site") as host:
        page.goto(host.url)
        expect(page.get_by_role("alert")).to_contain_text("kon niet worden opgehaald")
        file.write_bytes(whole)
        button(page, "Opnieuw").click()
        expect(page.get_by_text(KEPT)).to_be_visible()
        flashed(page, "Pesten werkt nu ook zonder internet.")


def test_a_browser_that_cannot_run_python_is_told_so(new_page, site):
    def without_webassembly(route):
        route.fulfill(content_type="text/javascript", body=f"delete self.WebAssembly;{route.fetch().text()}")

    page = new_page(allow="WebAssembly|NotFetched")
    page.context.route("**/python.js", without_webassembly)
    with Host(site) as host:
        page.goto(host.url)
        expect(page.get_by_role("alert")).to_contain_text("te oud om zonder server te spelen")


def test_an_update_comes_whole_or_not_at_all_and_never_in_mid_round(new_page, site, tmp_path):
    folder = shutil.copytree(site, tmp_path / "site")
    page = new_page(allow=NO_SIGNAL)
    with Host(folder) as host:
        install(page, host.url)
        first = edition(page)
        button(page, "Speel tegen de computer").click()
        expect(hand(page)).to_have_count(8)
        game, cards = page.url, cards_of(page)
        home = page.context.new_page()

        files = next_edition(site, 2)
        [last] = [path for path in files if path.endswith("editor/page.js")]
        write_files(folder, files | {last: files[last][:-1]})
        page.evaluate(UPDATE)
        home.goto(host.url)
        assert edition(home) == first
        home.close()

        sent = host.sent
        for number in (2, 3, 4):
            write_files(folder, next_edition(site, number))
            page.evaluate(UPDATE)
        assert host.sent - sent < 4e6  # Python itself is not fetched again
        [newest] = [path.name for path in (folder / "static").iterdir()]
    assert cards_of(page) == cards
    assert len(page.evaluate("caches.keys()")) == 4  # this round's, the last two, and what was unpacked

    page.goto(host.url)
    assert edition(page) == newest
    page.get_by_role("link", name="Speler").click()
    expect(hand(page)).to_have_count(8)
    assert (page.url, edition(page), cards_of(page)) == (game, first, cards)
    button(page, "Menu").click()
    for _ in ("the entry", "the question"):
        button(page, "Stop het spel").click()
    expect(button(page, "Revanche")).to_be_visible()
    page.reload()
    expect(button(page, "Revanche")).to_be_visible()
    assert edition(page) == newest


def test_a_server_with_the_site_plays_on_when_it_is_gone_and_a_guest_fetches_none_of_it(
    new_page, site, tmp_path
):
    with Server(tmp_path, "--site", site) as server:
        guest, asked = new_page(base_url=server.url), []
        guest.context.on("request", lambda request: asked.append(request.url))
        sit(guest, deal(server))
        assert [url for url in asked if "offline/" in url] == []
        guest.goto(server.plain_url)
        expect(button(guest, "Maak een tafel")).to_be_visible()
        expect(guest.get_by_role("link", name="Speel zonder internet")).to_have_count(0)

        page = new_page(base_url=server.url, allow=NO_SIGNAL)
        page.goto("/")
        expect(page.get_by_role("link", name="Speel zonder internet")).to_be_visible()
        page.wait_for_function("() => navigator.serviceWorker.controller")
        page.reload()
        button(page, "Maak een tafel").click()
        expect(page.get_by_label("Hoe heet je?")).to_be_visible()
        page.goto("about:blank")
    page.goto("/")
    expect(page.get_by_role("link", name="Speel ieder op je eigen telefoon")).to_be_visible()
    button(page, "Speel tegen de computer").click()
    expect(hand(page)).to_have_count(8)
