"""A line to the server that can die without a word, as a phone's does in a lift."""

import socket
import threading
from contextlib import suppress


class Proxy:
    def __init__(self, port):
        self._port, self._listener = port, socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._sockets, self._dead, self._silent = [], set(), False

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        for one in [self._listener, *self._sockets]:
            _close(one)

    def go_silent(self):
        """Nothing arrives any more over the connections of now, not even that the other end has closed."""
        self._silent = True
        self._dead.update(self._sockets)

    def come_back(self):
        """For new connections. The old ones are reset, as on another network."""
        self._silent = False
        for one in self._dead:
            _close(one)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if self._silent:
                    _close(near)
                    continue
                far = socket.create_connection(("127.0.0.1", self._port))
                self._sockets += [near, far]
                for ends in (near, far), (far, near):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                if source not in self._dead:
                    target.sendall(data)
        if source not in self._dead:
            _close(target)


def _close(one):
    with suppress(OSError):
        one.shutdown(socket.SHUT_RDWR)
    one.close()
