"""Words that a family wrote themselves."""

import unicodedata
from dataclasses import dataclass

_JOINER = "\u200d"  # holds emoji together


@dataclass(frozen=True, slots=True)
class Text:
    """A name or instruction as (language, words) pairs. The language "" serves every reader."""

    versions: tuple[tuple[str, str], ...]

    def in_language(self, lang: str) -> str:
        return dict(self.versions).get(lang, self.versions[0][1])


def is_printable(text: str) -> bool:
    """False for text that could steer a terminal, break a line or turn the reading direction."""
    return text.isprintable() or all(
        char == _JOINER or unicodedata.category(char) not in ("Cc", "Cf", "Cs", "Zl", "Zp") for char in text
    )
