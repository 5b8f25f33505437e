"""The browser client's files, as a browser asks for them."""

import re

import pytest

from pesten.server.http import site


async def fetch(visitor, path, **headers):
    async with visitor.session.get(visitor.url + path, headers=headers) as response:
        return response, await response.text()


@pytest.mark.parametrize("path", ["/", "/rules", "/t/222222"])
async def test_a_page_allows_nothing_inline_and_nothing_from_elsewhere(visitor, path):
    response, _ = await fetch(visitor, path)
    policy = response.headers["Content-Security-Policy"]
    sources = {source for directive in policy.split(";") for source in directive.split()[1:]}
    host = visitor.url.removeprefix("http://")
    assert policy.startswith("default-src 'none';")
    assert sources == {"'none'", "'self'", f"ws://{host}", f"wss://{host}"}


async def test_files_are_kept_for_good_only_under_the_address_of_this_release(visitor):
    page, html = await fetch(visitor, "/")
    script = re.search(r'<script type="module" src="([^"]+)"', html)[1]
    current, _ = await fetch(visitor, script)
    outdated, _ = await fetch(visitor, "/static/0000000000/app.js")
    assert "immutable" in current.headers["Cache-Control"]
    assert page.headers["Cache-Control"] == outdated.headers["Cache-Control"] == "no-cache"
    again, _ = await fetch(visitor, "/", **{"If-None-Match": page.headers["ETag"]})
    assert again.status == 304


@pytest.mark.parametrize(
    "path",
    ["/static/x/protocol.d.ts", "/static/x/..%2F__init__.py", "/words/de/web.json", "/words/nl/x.json"],
)
async def test_nothing_else_is_served(visitor, path):
    response, _ = await fetch(visitor, path)
    assert response.status == 404


async def test_styles_come_as_one_and_a_script_loses_only_its_comments(visitor):
    _, styles = await fetch(visitor, "/static/x/styles/game.css")
    assert "@import" not in styles
    assert styles.index("\n.telling {") < styles.index("\n.board {")
    _, script = await fetch(visitor, "/static/x/dom.js")
    written = site.files()["dom.js"].read_text("utf-8").splitlines()
    assert script.splitlines() == ["" if line.lstrip().startswith(("/*", "*")) else line for line in written]
