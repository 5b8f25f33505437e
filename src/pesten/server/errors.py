"""The server's own errors, and what a client may hear of any error."""

import logging

from pesten.api.errors import Denied
from pesten.errors import PestenError
from pesten.store import Damaged, StoreError

log = logging.getLogger("pesten.server")


class CannotServe(PestenError):
    """The server cannot start."""


def for_client(error: Exception) -> PestenError:
    """What a client may hear of an error. Faults, and anything that names our files, go to the log."""
    if isinstance(error, Damaged):
        log.error("A table is damaged", extra={"cause": error.explain("en")})
        return Denied(500, "server.table-damaged")
    if isinstance(error, StoreError):
        log.error("The database failed", extra={"cause": error.explain("en")})
        return Denied(503, "server.storage")
    if isinstance(error, PestenError):
        return error
    log.error("A request failed", exc_info=error)
    return Denied(500, "server.fault")
