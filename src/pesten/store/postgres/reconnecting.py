"""A connection that mends itself, and never waits long for a database that is away."""

import asyncio
import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, LiteralString

import psycopg

from pesten.store.postgres.address import Address, Connection

PATIENCE = 3.0


class Reconnecting:
    """For one caller at a time. A statement may run twice, so each must be safe to repeat."""

    def __init__(self, address: Address, patience: float = PATIENCE) -> None:
        self._address = address
        self._patience = patience
        self._connection: Connection | None = None

    async def run(self, statement: LiteralString, values: Sequence[Any] = ()) -> list[Any]:
        with self._address.faults():
            if self._connection is not None:
                # After a restart of the database, only using a connection shows that it is dead.
                with suppress(psycopg.OperationalError):
                    return await self._ask(self._connection, statement, values)
            self._connection = await self._address.connect()
            return await self._ask(self._connection, statement, values)

    async def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            await connection.close()

    async def _ask(
        self, connection: Connection, statement: LiteralString, values: Sequence[Any]
    ) -> list[Any]:
        try:
            with cut_off_after(self._patience, connection):
                cursor = await connection.execute(statement, values, prepare=True, binary=True)
            return await cursor.fetchall()
        except BaseException:
            await self.close()
            raise


@contextmanager
def cut_off_after(seconds: float, connection: Connection) -> Iterator[None]:
    """Cancelling the task would not do: psycopg then waits for the database to confirm that."""

    def cut() -> None:
        with suppress(OSError, psycopg.Error):
            line = socket.socket(fileno=connection.fileno())
            try:
                line.shutdown(socket.SHUT_RDWR)
            finally:
                line.detach()  # the socket stays psycopg's to close

    alarm = asyncio.get_running_loop().call_later(seconds, cut)
    try:
        yield
    finally:
        alarm.cancel()
