"""Refusals of the server, in the one shape that they have over both HTTP and websockets."""

import logging
from typing import Any

from pesten.errors import PestenError
from pesten.language.catalogue import LANGUAGES, Words
from pesten.protocol.messages import Refused
from pesten.store import StoreError

log = logging.getLogger("pesten.server")


class CannotServe(PestenError):
    """The server cannot start."""


class Denied(PestenError):
    """A request that is turned away, with the status that says so over HTTP."""

    def __init__(self, status: int, reason: str, /, **values: Any) -> None:
        super().__init__(reason, **values)
        self.status = status


def for_client(error: Exception) -> PestenError:
    """What a client may hear of an error. Faults, and anything that names our files, go to the log."""
    if isinstance(error, StoreError):
        log.error("The database failed", extra={"cause": error.explain("en")})
        return Denied(503, "server.storage")
    if isinstance(error, PestenError):
        return error
    log.error("A request failed", exc_info=error)
    return Denied(500, "server.fault")


def refusal(error: PestenError, lang: str, command_id: str | None = None) -> Refused:
    return Refused(command_id, error.reason, error.explain(lang))


def language_among(wanted: str) -> str:
    """For a tag such as "en-GB" or an Accept-Language header. English if we speak none of them."""
    tags = [tag.strip()[:2].lower() for tag in wanted.split(",") if tag.strip(" *")]
    return next((tag for tag in tags if tag in LANGUAGES), "en" if tags else Words().lang)
