"""What Windows and macOS do differently, with stand-ins for the calls that Linux answers otherwise."""

import asyncio
import errno
import socket
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from pesten.cli.serve import open_in_browser
from pesten.language.catalogue import Words
from pesten.server.process import lan, running
from pesten.server.process.listening import listen
from pesten.store.opening import PostgresUrl
from pesten.store.sqlite_file import open_file


@pytest.mark.parametrize(
    "other", ["VirtualBox Host-Only Ethernet Adapter", "VMware Virtual Ethernet Adapter", "WireGuard Tunnel"]
)
def test_on_windows_the_address_is_that_of_a_real_adapter_that_is_up(monkeypatch, other):
    adapters = {other: "192.168.99.1", "Realtek PCIe GbE": "192.168.1.7", "Intel(R) Wi-Fi 6": "10.0.0.8"}
    listed = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters.items()]
    monkeypatch.setattr(lan, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setitem(sys.modules, "ifaddr", SimpleNamespace(get_adapters=lambda: listed))
    monkeypatch.setattr(socket, "gethostbyname_ex", lambda _: ("pc", [], ["192.168.99.1", "10.0.0.8"]))
    assert lan.lan_address() == "10.0.0.8"


def test_a_bare_pesten_steps_over_ports_that_are_reserved(monkeypatch, tmp_path):
    tried = []

    def reserved_up_to_8002(address, **_):
        tried.append(address[1])
        if address[1] <= 8002:
            raise OSError(errno.EACCES, "forbidden by its access permissions")
        return socket.socket()

    monkeypatch.setattr(socket, "create_server", reserved_up_to_8002)
    monkeypatch.setattr(running, "run", lambda config, _: listen(config.host, config.port).close())
    monkeypatch.setattr("pesten.server.process.logs.log_to_stderr", lambda *_, **__: None)
    open_in_browser(Words("en"))
    assert tried == [8000, 8001, 8002, 8003]


def test_without_uvloop_postgresql_gets_a_loop_that_psycopg_can_use(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "uvloop", None)
    monkeypatch.setattr(asyncio, "new_event_loop", lambda: "the proactor")
    assert running.new_event_loop(tmp_path / "tables.sqlite3") == "the proactor"
    with closing(running.new_event_loop(PostgresUrl("postgresql:///pesten"))) as loop:
        assert isinstance(loop, asyncio.SelectorEventLoop)


def test_sqlite_is_told_to_flush_the_drive(tmp_path):
    with closing(open_file(tmp_path / "tables.sqlite3")) as db:
        assert db.execute("SELECT * FROM pragma_fullfsync, pragma_synchronous").fetchone() == (1, 2)
