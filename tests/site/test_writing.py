"""`pesten site` and `pesten serve --site`, as far as they need no runtime. tests/web has the rest."""

import os
import subprocess
from dataclasses import replace
from http.client import HTTPConnection

import pytest

from pesten.site.downloads import PYODIDE
from pesten.site.runtime import Runtime
from pesten.site.writing import site_files, write_files
from tests.server.rig import PESTEN, Server, environment

RUNTIME = Runtime({"python": b"packed"}, b"// unpacker", "licences")


def pesten(tmp_path, *arguments, path=None):
    variables = environment(tmp_path) | ({"PATH": str(path)} if path else {})
    command = [*PESTEN, *map(str, arguments), "--lang", "en"]
    done = subprocess.run(command, env=variables, capture_output=True, encoding="utf-8")
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def paths(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_someone_elses_page_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("Mine")
    assert "‘index.html’ that is not Pesten's" in pesten(tmp_path, "site", tmp_path)
    assert (tmp_path / "index.html").read_text() == "Mine"
    assert "is a file" in pesten(tmp_path, "site", tmp_path / "index.html")


def test_a_missing_tool_is_named(tmp_path):
    assert "‘npm’ was not found" in pesten(tmp_path, "site", tmp_path / "site", path=tmp_path)
    assert not (tmp_path / "site").exists()


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for npm is a shell script")
@pytest.mark.parametrize(
    ("script", "message"),
    [
        (f"echo other > {PYODIDE.file}", "is not the file that this Pesten was made for"),
        ("echo no network >&2; exit 1", "‘npm’ failed, so nothing was written: no network"),
    ],
)
def test_a_download_that_fails_or_has_another_hash_writes_nothing(tmp_path, script, message):
    (tmp_path / "npm").write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / "npm").chmod(0o755)
    assert message in pesten(tmp_path, "site", tmp_path / "site", path=tmp_path)
    assert not (tmp_path / "site").exists()
    assert not list(tmp_path.rglob(PYODIDE.file))


def test_a_new_edition_replaces_the_old_one_and_leaves_other_files(tmp_path):
    (tmp_path / "CNAME").write_text("pesten.example")
    old, new = site_files(RUNTIME), site_files(replace(RUNTIME, packed={"python": b"newer"}))
    write_files(tmp_path, old)
    write_files(tmp_path, new)
    assert paths(tmp_path) == {*new, "CNAME"}
    assert not any("/" in path for path in old.keys() & new.keys())


def test_the_same_source_gives_the_same_site():
    assert site_files(RUNTIME) == site_files(RUNTIME)


def test_a_server_refuses_a_folder_that_holds_no_site(tmp_path):
    assert "holds no game" in pesten(tmp_path, "serve", "--port", 0, "--site", tmp_path)


def get(server, path):
    connection = HTTPConnection("127.0.0.1", server.port)
    try:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.read()
    finally:
        connection.close()


def test_a_server_gives_the_site_and_nothing_else_of_its_folder(tmp_path):
    write_files(tmp_path / "site", site_files(RUNTIME))
    for folder in (tmp_path, tmp_path / "site"):
        (folder / "notes.txt").write_text("Private")
    with Server(tmp_path, "--site", tmp_path / "site") as server:
        assert b"data-site" in get(server, "/")[1]
        assert b"data-offline data-server" in get(server, "/offline/")[1]
        for path in (
            "notes.txt",
            "../notes.txt",
            "static/../notes.txt",
            "static",
            "static/%00",
            "/etc/hosts",
        ):
            assert get(server, f"/offline/{path}")[0] == 404, path


def test_a_server_without_a_site_offers_none(tmp_path):
    with Server(tmp_path) as server:
        assert b"data-site" not in get(server, "/")[1]
        assert get(server, "/offline/")[0] == 404
