"""The sockets on which a server listens."""

import asyncio
import errno
import socket

from aiohttp import web

from pesten.server.errors import CannotServe

# Left to itself, the system keeps megabytes for each client that has stopped reading.
_SEND_BUFFER = 64 * 1024

# The connections on which a request has come, of those that may still be open.
SPOKEN = web.AppKey("spoken", set[object])


def listen(host: str, port: int, flag: str = "--port") -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        address = socket.getaddrinfo(host.strip("[]"), port, family, socket.SOCK_STREAM)[0][4]
        listener = socket.create_server(address, family=family, dualstack_ipv6=both)
    except (OSError, UnicodeError) as error:
        reasons = {errno.EADDRINUSE: "server.port-in-use", errno.EACCES: "server.port-forbidden"}
        reason = reasons.get(getattr(error, "errno", 0), "server.bad-host")
        raise CannotServe(reason, text=host, port=port, flag=flag) from None
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)  # connections inherit it
    return listener


async def drop_the_mute(runner: web.AppRunner, patience: float) -> None:
    """aiohttp waits for ever for a connection's first request, and each takes a file descriptor."""
    assert runner.server is not None
    spoken = runner.app[SPOKEN]
    while True:
        before = runner.server.connections
        await asyncio.sleep(patience)
        for connection in before:
            if connection not in spoken:
                connection.force_close()
        spoken.intersection_update(runner.server.connections)
