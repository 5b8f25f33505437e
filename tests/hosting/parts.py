"""A real PostgreSQL and a real nginx, each in a folder of its own and on loopback."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg

from tests.server.rig import PATIENCE

PASSWORD = "een-geheim-wachtwoord"
NGINX_CONF = Path(__file__).parents[2] / "hosting" / "nginx.conf"
# Debian keeps both off a user's PATH.
_PLACES = [os.environ.get("PATH", ""), "/usr/sbin", *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]


def program(name):
    return shutil.which(name, path=os.pathsep.join(_PLACES))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(attempt, process, log):
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return attempt()
        except (OSError, psycopg.OperationalError):
            assert process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.02)


class Postgres:
    def __init__(self, *settings):
        self.port = free_port()
        self._settings = [
            f"port={self.port}",
            "listen_addresses=127.0.0.1",
            "unix_socket_directories=",
            *settings,
        ]
        self._numbers = itertools.count()

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="pesten-postgres-"))
        self._as = {"cwd": self._folder}
        if os.geteuid() == 0:  # it refuses to run as root
            shutil.chown(self._folder, "nobody")
            self._as["user"] = "nobody"
        (self._folder / "password").write_text(PASSWORD)
        options = [
            "--username=pesten",
            "--pwfile=password",
            "--auth=scram-sha-256",
            "--no-sync",
            "--no-locale",
        ]
        subprocess.run(
            [program("initdb"), *options, "-EUTF8", "data"], check=True, capture_output=True, **self._as
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        log = self._folder / "log"
        command = [program("postgres"), "-D", "data", *(f"--{setting}" for setting in self._settings)]
        with log.open("a") as output:
            self.process = subprocess.Popen(command, stdout=output, stderr=output, **self._as)
        wait_for(lambda: self.run("SELECT 1"), self.process, log)

    def crash(self):
        """Its own immediate stop: nothing is finished, and the next start recovers from the log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def url(self, database="postgres"):
        return f"postgresql://pesten:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"pesten{next(self._numbers)}"
        self.run(f"CREATE DATABASE {name}")
        return self.url(name)

    def run(self, statement, url=None):
        with psycopg.connect(url or self.url(), autocommit=True) as db:
            cursor = db.execute(statement)
            return cursor.fetchall() if cursor.description else None


class Nginx:
    """With the project's own configuration, but for names, ports and paths. `url` is the same without TLS."""

    def __init__(self, folder, ports):
        folder.mkdir(exist_ok=True)
        self._folder, self._upstream = folder, ports
        self.certificate = folder / "fullchain.pem"
        self.port, self.tls_port, self.redirect_port = free_port(), free_port(), free_port()
        self.url, self.tls_url = f"http://127.0.0.1:{self.port}", f"https://127.0.0.1:{self.tls_port}"

    def __enter__(self):
        folder = self._folder
        key = [
            "-newkey",
            "ec",
            "-pkeyopt",
            "ec_paramgen_curve:prime256v1",
            "-nodes",
            "-keyout",
            "privkey.pem",
        ]
        name = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
        command = ["openssl", "req", "-x509", *key, *name, "-out", self.certificate]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)

        temporary = [
            f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        ]
        main = "daemon off; master_process off; pid pid; events { worker_connections 20000; }"
        (folder / "nginx.conf").write_text(f"{main} http {{ {' '.join(temporary)}\n{self._site()}}}")
        log = folder / "error.log"
        self.process = subprocess.Popen([program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", log])
        wait_for(lambda: socket.create_connection(("127.0.0.1", self.port)).close(), self.process, log)
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def _site(self):
        site = NGINX_CONF.read_text()
        [server] = [line for line in site.splitlines() if "127.0.0.1:8000" in line]
        for theirs, ours in {
            server: "\n".join(server.replace("8000", str(port)) for port in self._upstream),
            "listen 80;": f"listen 127.0.0.1:{self.redirect_port};",
            "listen 443 ssl": f"listen 127.0.0.1:{self.tls_port} ssl; listen 127.0.0.1:{self.port}",
            "/etc/letsencrypt/live/pesten.example.org": str(self._folder),
            "/var/log/nginx": str(self._folder),
        }.items():
            assert theirs in site
            site = site.replace(theirs, ours)
        return site
