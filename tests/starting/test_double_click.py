"""What run.cmd and Pesten.command count on."""

from pathlib import Path

import pytest

from pesten.cli.serve import open_in_browser
from pesten.language.catalogue import Words
from pesten.server.process import running


@pytest.mark.parametrize(("value", "host"), [("1", "0.0.0.0"), ("0", "127.0.0.1"), ("", "127.0.0.1")])
def test_a_variable_opens_a_bare_pesten_to_the_home_network(monkeypatch, tmp_path, value, host):
    hosts = []
    monkeypatch.setenv("PESTEN_DATA", str(tmp_path))
    monkeypatch.setenv("PESTEN_LAN", value)
    monkeypatch.setattr(running, "run", lambda config, _: hosts.append(config.host))
    monkeypatch.setattr("pesten.server.process.logs.log_to_stderr", lambda *_, **__: None)
    open_in_browser(Words("en"))
    assert hosts == [host]


def test_run_cmd_reads_the_same_in_every_code_page_and_has_the_line_ends_of_windows():
    script = (Path(__file__).resolve().parents[2] / "run.cmd").read_bytes()
    assert script.isascii()
    assert script.count(b"\n") == script.count(b"\r\n")
