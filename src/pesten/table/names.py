"""A name at a table shows something, looks like no other, and may be in any script."""

import re
import unicodedata
from collections.abc import Iterable

from pesten.engine.match import LONGEST_NAME, check_names
from pesten.errors import SetupError

# What Unicode tells a font to leave out, and the blank Braille cell. The tags of a flag do show.
_INVISIBLE = re.compile(
    "(\U0001f3f4[\U000e0020-\U000e007f]+)|[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f"
    "\u2060-\u206f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0000-\U000e0fff]"
)
_ALIKE = str.maketrans("i1|0", "lllo")


def accepted_name(typed: str, others: Iterable[str]) -> str:
    name = tidied(typed)
    check_names([name])
    if not shows_something(name):
        raise SetupError("setup.bad-name", text=name, most=LONGEST_NAME)
    for other in others:
        if look_alike(name, other):
            raise SetupError("setup.name-taken", text=other)
    return name


def tidied(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFC", typed).split())


def shows_something(name: str) -> bool:
    return any(unicodedata.category(char)[0] in "LNPS" for char in _shown(name))


def look_alike(one: str, other: str) -> bool:
    one, other = _shown(one), _shown(other)
    if one.casefold() == other.casefold():
        return True
    return not (one + other).isascii() and _in_latin(one) == _in_latin(other)


def _shown(name: str) -> str:
    return " ".join(_INVISIBLE.sub(r"\1", unicodedata.normalize("NFKC", name)).split())


def _in_latin(name: str) -> str:
    """Such as a Cyrillic letter in place of the Latin one with the same shape."""
    from confusable_homoglyphs.confusables import confusables_data  # slow to load, and seldom needed

    def latin(char: str) -> str:
        twins = [] if char.isascii() else confusables_data.get(char, [])
        return next((twin["c"] for twin in twins if twin["c"].isascii()), char)

    return "".join(map(latin, name)).casefold().translate(_ALIKE).replace("rn", "m")
