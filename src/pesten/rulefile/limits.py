"""How large a rule file may be. The bounds keep loading quick, whoever wrote the file."""

FORMAT = 1

MOST_BYTES = 64 * 1024
# An export spells out what the file abbreviated or inherited, so it can be several times as long.
MOST_EXPORTED_BYTES = 16 * MOST_BYTES
DEEPEST_NESTING = 8

MOST_CARD_RULES = 200
MOST_EFFECTS = 8
MOST_CLAUSES = 8

MOST_PACKS = 8
MOST_JOKERS = 8
HIGHEST_COUNT = 100
MOST_POINTS = 1000
HIGHEST_SCORE_LIMIT = 100_000

LONGEST_NAME = 80
LONGEST_SAYING = 300
