"""How large a rule file may be. The bounds keep loading quick, whoever wrote the file."""

from typing import NamedTuple

FORMAT = 1


class Bounds(NamedTuple):
    size: int  # in bytes
    values: int  # every number, text, list and table
    terms: int  # what stands between the commas, in all different card selections and conditions


FILE = Bounds(size=64 * 1024, values=6000, terms=500)
# An export spells out what the file abbreviated or inherited, so it can be several times as large.
EXPORT = Bounds(*(16 * bound for bound in FILE))

DEEPEST_NESTING = 8

MOST_CARD_RULES = 200
MOST_EFFECTS = 8
MOST_CLAUSES = 8
MOST_WORDS = 16  # for one group of cards

LONGEST_NAME = 80
