"""The site that `pesten site` writes, and a phone that has it."""

import fcntl
import os
import subprocess
from pathlib import Path

import pytest

from tests.server.rig import PESTEN
from tests.web.conftest import NOTE_FLASHES, PATIENCE, REPORT_VIOLATIONS
from tests.web.offline.static_site import Host, empty_storage, install


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Written once, for all processes of a run. PESTEN_TEST_SITE names one that is written already."""
    if written := os.environ.get("PESTEN_TEST_SITE"):
        return Path(written)
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared
    with (shared / "site.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (shared / "site").exists():
            variables = os.environ | {"PESTEN_DATA": str(shared / "site-data")}
            subprocess.run([*PESTEN, "site", shared / "site"], env=variables, check=True)
    return shared / "site"


@pytest.fixture(scope="package")
def installed(browser, site):
    with Host(site) as host:
        options = {"viewport": {"width": 390, "height": 844}, "reduced_motion": "reduce", "locale": "nl"}
        context = browser.new_context(base_url=host.url, **options)
        context.set_default_timeout(PATIENCE)
        context.add_init_script(REPORT_VIOLATIONS)
        context.add_init_script(NOTE_FLASHES)
        install(context.new_page(), host.url)
    context.pages[0].close()
    yield context
    context.close()


@pytest.fixture
def phone(installed):
    """A page of a phone that has no games, long after the host has stopped. Its home page is "./"."""
    faults = []

    def on_console(message):
        if message.type == "error" and "fetching the script" not in message.text:  # looking for an update
            faults.append(message.text)

    def on_error(error):
        faults.append(error.error.stack)

    installed.on("console", on_console)
    installed.on("weberror", on_error)
    page = installed.new_page()
    empty_storage(page)
    yield page
    installed.remove_listener("console", on_console)
    installed.remove_listener("weberror", on_error)
    for page in installed.pages:
        page.close()
    assert not faults, "\n".join(faults)
