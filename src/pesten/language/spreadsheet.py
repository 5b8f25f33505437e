"""People's own text in a spreadsheet."""

import re

from pesten.language.errors import harmless

# Also after a semicolon, since that is where a Dutch spreadsheet starts a new cell, quotes or not.
_FORMULA = re.compile(r"""(^|[;,])(?=[\s"]*[-=+@＝＋－＠])""")
_MONTH = "jan|feb|mar|maa|mrt|apr|may|mei|jun|jul|aug|sep|oct|okt|nov|dec"
# Such as 007, 1/2, € 5, Jan 2 and Waar.
_VALUE = re.compile(rf"[^\w']*\d.*|({_MONTH})[a-z]*\W*\d[\W\d]*|true|false|waar|onwaar", re.IGNORECASE)


def without_formulas(text: str) -> str:
    return _FORMULA.sub(r"\1'", harmless(text))


def text_cell(text: str) -> str:
    """Also for what would be taken for a number, a date or a truth value."""
    cell = without_formulas(text)
    return f"'{cell}" if _VALUE.fullmatch(cell) else cell
