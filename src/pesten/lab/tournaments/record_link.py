"""A record in the fragment of the home page's address. `web/record-link.js` reads it.

It is packed with LZW, which takes a few lines to undo. Safari 15 cannot undo deflate by itself.
"""

import string
import zlib

LONGEST_FRAGMENT = 32_000
_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"
_CODES = len(_DIGITS) ** 2


def record_fragment(record: str) -> str | None:
    """None if it would be too long."""
    data = record.encode()
    known = {bytes([byte]): byte for byte in range(256)}
    codes, run = [], b""
    for byte in data:
        longer = run + bytes([byte])
        if longer not in known:
            codes.append(known[run])
            if len(known) < _CODES:
                known[longer] = len(known)
            longer = longer[-1:]
        run = longer
    packed = "".join(_DIGITS[code // 64] + _DIGITS[code % 64] for code in [*codes, known[run]])
    fragment = f"#record={zlib.adler32(data):08x}{packed}"
    return fragment if len(fragment) <= LONGEST_FRAGMENT else None
