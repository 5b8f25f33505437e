"""What can go wrong, as a reason code with values that `pesten.language` puts into words."""

from collections.abc import Callable
from typing import Any, ClassVar


class PestenError(Exception):
    """Base of every error raised on purpose. `str()` gives a sentence in the locale's language.

    Programs should look at `reason`, a stable code such as "move.does-not-fit", and at `values`.
    """

    # The package root fills this in, so that the lower layers need not import the catalogue.
    wording: ClassVar[Callable[["PestenError", str | None], str]]

    def __init__(self, reason: str, /, **values: Any) -> None:
        super().__init__(reason)
        self.reason = reason
        self.values = values

    def explain(self, lang: str | None = None) -> str:
        """The reason as a sentence in "nl" or "en"."""
        return PestenError.wording(self, lang)

    def __str__(self) -> str:
        return self.explain()


class NotationError(PestenError, ValueError):
    """Text that names no card or move."""


class IllegalMove(PestenError, ValueError):
    """A move that this seat may not make now. Nothing has changed."""


class MalformedMove(IllegalMove, NotationError):
    """Text that is no move in any position."""


class SetupError(PestenError, ValueError):
    """A round or match that cannot exist, such as one with too many players or a card held twice."""


class BadRequest(PestenError, ValueError):
    """A request to the editor that its own page would never make."""


class MissingExtra(PestenError, ImportError):
    """A feature whose optional packages are not installed."""


class FileError(PestenError, ValueError):
    """A fault in a text, with the place where it is."""

    file: str | None = None
    line: int | None = None

    def at(self, line: int | None) -> "FileError":
        """Names the line, unless a more exact one is known already."""
        self.line = self.line or line
        return self


class RulesError(FileError):
    """Rules that cannot be read or cannot be played."""


class RecordError(FileError):
    """A record that is damaged, or holds an illegal move."""
