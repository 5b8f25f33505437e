"""Words that a family wrote themselves."""

import unicodedata
from dataclasses import dataclass

# Scripts and emoji need these: the two joiners, the marks of direction and the tags of a flag.
_NEEDED = {*"\u200c\u200d\u200e\u200f\u061c", *map(chr, range(0xE0020, 0xE0080))}


@dataclass(frozen=True, slots=True)
class Text:
    """A name or instruction as (language, words) pairs. The language "" serves every reader."""

    versions: tuple[tuple[str, str], ...]

    def in_language(self, lang: str) -> str:
        for language, words in self.versions:
            if language == lang:
                return words
        return self.versions[0][1]


def is_printable(text: str) -> bool:
    """False for text that could steer a terminal, break a line or turn the reading direction."""
    return text.isprintable() or all(
        char in _NEEDED or unicodedata.category(char) not in ("Cc", "Cf", "Cs", "Zl", "Zp") for char in text
    )
