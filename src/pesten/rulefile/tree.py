"""What the reader makes of a file: values that know where they stand."""

from __future__ import annotations

import re
from typing import Any

from pesten.errors import RulesError
from pesten.rulefile.limits import Bounds
from pesten.rulefile.spelling import shortened

_BETWEEN_TERMS = re.compile(
    r"[,;&]|(?<![^\W_])(?:or|of|and|en|except|not|behalve|niet)(?![^\W_])", re.IGNORECASE
)


class Source:
    """The text of one file, and how much of its bounds it has used."""

    def __init__(self, text: str, bounds: Bounds) -> None:
        self.text = text
        self.bounds = bounds
        self.terms = 0
        self.counted: set[tuple[str, ...]] = set()


class Value:
    """Text, a list or a table, with the key as it was typed and the place where it stands."""

    __slots__ = ("data", "key", "offset", "source")

    def __init__(self, data: str | list[Value] | Table, key: str, offset: int, source: Source) -> None:
        self.data = data
        self.key = key
        self.offset = offset
        self.source = source

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.offset) + 1

    def fault(self, reason: str, /, **values: Any) -> RulesError:
        return self.blame(RulesError(f"rulefile.{reason}", **values))

    def blame(self, error: RulesError) -> RulesError:
        """Gives an error this value's key and line."""
        error.values.setdefault("key", shortened(self.key))
        error.at(self.line)
        return error

    def count_terms(self, *texts: str) -> None:
        """Working out cards and conditions is the slow part of loading, but repeats come from a cache."""
        source = self.source
        if texts not in source.counted:
            source.counted.add(texts)
            source.terms += 1 + len(_BETWEEN_TERMS.findall(",".join(texts)))
            if source.terms > source.bounds.terms:
                raise self.fault("limit.terms", most=source.bounds.terms)


Table = dict[str, Value]  # by folded key
