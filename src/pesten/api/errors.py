"""Refusals, in the one shape that they have for routes and for commands."""

from typing import Any

from pesten.errors import PestenError
from pesten.language.catalogue import LANGUAGES, Words
from pesten.protocol.messages import Refused


class Denied(PestenError):
    """A request that is turned away, with the status that says so over HTTP."""

    def __init__(self, status: int, reason: str, /, **values: Any) -> None:
        super().__init__(reason, **values)
        self.status = status


def status_of(error: PestenError) -> int:
    return error.status if isinstance(error, Denied) else 404 if error.reason == "table.no-record" else 400


def refusal(error: PestenError, lang: str, command_id: str | None = None) -> Refused:
    return Refused(command_id, error.reason, error.explain(lang))


def language_among(wanted: str) -> str:
    """For a tag such as "en-GB" or an Accept-Language header. English if we speak none of them."""
    tags = [tag.strip()[:2].lower() for tag in wanted.split(",") if tag.strip(" *")]
    return next((tag for tag in tags if tag in LANGUAGES), "en" if tags else Words().lang)
