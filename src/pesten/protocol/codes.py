"""A table's code, and the paths that hold it."""

import secrets

# Of characters that look alike, such as S and 5 or O and 0, it has at most one.
ALPHABET = "23456789ACDEFHJKMNPRTVWXY"
LENGTH = 6

TABLES_PATH = "/api/tables"
SEAT_FRAGMENT = "seat="  # and a token, behind the # of a personal link
LINK_PATH = "/t/{code}"
SOCKET_PATH = "/api/tables/{code}/socket"

# What someone may see in a character of the alphabet.
_MISREAD = str.maketrans("ZSGBU", "2568V")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str | None:
    """The code that was meant, whatever the case, spaces and dashes. None if this cannot be a code."""
    code = "".join(filter(str.isalnum, typed)).upper().translate(_MISREAD)
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else None
