import socket
import sqlite3
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
import segno

from pesten.cli.serve import open_in_browser, serve
from pesten.language.catalogue import Words
from pesten.server.process import running
from pesten.server.process.lan import interfaces, likeliest
from tests.server.rig import run_pesten


def complaint(folder, *arguments):
    result = run_pesten(folder, "serve", *arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    return result.stderr


def test_a_port_in_use_gets_one_line(server, tmp_path):
    assert f"Port {server.port} is already in use" in complaint(tmp_path, "--port", server.port)


def test_a_second_server_on_one_file_is_refused_by_whatever_name(server, tmp_path):
    (tmp_path / "link").symlink_to(server.db)
    assert f"already running on {tmp_path / 'link'} ({server.url})" in complaint(
        tmp_path, "--port", 0, "--db", tmp_path / "link"
    )


def test_a_second_bare_pesten_opens_the_one_that_runs(server, monkeypatch):
    opened, command = [], sys.modules[serve.__module__]
    monkeypatch.setenv("PESTEN_DATA", str(server.folder))
    monkeypatch.setattr(command, "_PORT", 0)
    monkeypatch.setattr(command, "_show", lambda url, **_: opened.append(url))
    monkeypatch.setattr("pesten.server.process.logs.log_to_stderr", lambda *_, **__: None)
    open_in_browser(Words("en"))
    assert opened == [server.url]


def test_a_database_that_cannot_be_written_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert "cannot be opened" in complaint(tmp_path, "--port", 0, "--db", tmp_path / "file" / "tables.db")


def test_a_database_from_a_newer_release_is_refused_untouched(tmp_path):
    path = tmp_path / "tables.sqlite3"
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    assert "newer" in complaint(tmp_path, "--port", 0)
    assert path.read_bytes() == before


def test_a_database_that_is_not_there_gets_one_line_without_its_password(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{closed.getsockname()[1]}/pesten"
        line = complaint(tmp_path, "--port", 0, "--db", f"postgresql://pesten:geheim@{place}")
    assert f"postgresql://{place} cannot be opened" in line
    assert "geheim" not in line


def test_a_metrics_port_in_use_names_its_own_flag(server, tmp_path):
    assert "--metrics-port" in complaint(tmp_path, "--port", 0, "--metrics-port", server.port)


@pytest.mark.slow
async def test_tables_are_kept_for_as_many_days_as_the_setting_says(own_server):
    server, visitor = await own_server("--keep-days", "30")
    ages = {await visitor.new_table(): days for days in (29, 31)}
    server.kill()
    with closing(sqlite3.connect(server.db)) as db, db:
        for code, days in ages.items():
            db.execute("UPDATE entries SET written = written - ? WHERE code = ?", (days * 86400, code))
    await server.restart()
    assert [(await visitor.get(f"/api/tables/{code}"))[0] for code in ages] == [200, 404]


class Announced:
    """Runs the command up to its announcement, without opening anything to the network."""

    def __init__(self, monkeypatch, lan_url, **options):
        def run(setup, ready):
            self.setup = setup
            ready(
                running.Running(SimpleNamespace(lan_url=lan_url, config=setup), "http://127.0.0.1:8000", None)
            )

        monkeypatch.setattr(running, "run", run)
        monkeypatch.setattr("pesten.server.process.logs.log_to_stderr", lambda *_, **__: None)
        monkeypatch.setattr("pesten.cli.options.chosen_language", None)
        serve(lang="en", **options)


def test_by_default_it_listens_on_this_computer_only(monkeypatch, capsys):
    assert Announced(monkeypatch, None).setup.host == "127.0.0.1"
    assert "Only this computer" in capsys.readouterr().out


def test_lan_prints_the_address_and_its_qr_code(monkeypatch, capsys):
    url = "http://192.168.1.20:8000"
    assert Announced(monkeypatch, url, lan=True).setup.host == "0.0.0.0"
    printed = capsys.readouterr().out
    segno.make_qr(url).terminal(compact=True)
    assert capsys.readouterr().out in printed
    assert f"On your home network: {url}" in printed


def test_lan_says_so_if_there_is_no_network(monkeypatch, capsys):
    Announced(monkeypatch, None, lan=True)
    assert "No address on a home network" in capsys.readouterr().out


def test_the_interfaces_of_this_computer_include_loopback():
    assert "127.0.0.1" in [address for _, address in interfaces()]


@pytest.mark.parametrize(
    ("found", "chosen"),
    [
        ({"lo": "127.0.0.1"}, None),
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "10.0.0.8"}, "10.0.0.8"),
        ({"utun3": "10.8.0.2", "en5": "169.254.3.4", "en0": "192.168.1.20"}, "192.168.1.20"),
        ({"": "192.168.56.1", "Wi-Fi": "10.0.0.8"}, "10.0.0.8"),
        ({"Hyper-V Virtual Ethernet Adapter": "192.168.1.9", "Realtek": "169.254.3.4"}, "192.168.1.9"),
    ],
)
def test_the_address_for_phones_is_that_of_the_real_network(found, chosen):
    assert likeliest(found.items()) == chosen


def test_a_tilde_that_names_no_user_is_part_of_the_file_name(monkeypatch):
    assert str(Announced(monkeypatch, None, db="~tables.db").setup.database) == "~tables.db"
