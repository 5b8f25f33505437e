"""Delft blue, paper, and an orange that only ever means "you", "your turn" or "do this"."""

from rich.style import Style

from pesten.cards import Suit

CLOTH = "#14336f"
DEEP = "#0c2250"
RAISED = "#1f468f"
DELFT = "#2456b8"
MIST = "#b9cdf2"
PAPER = "#fffaf0"
DULL = "#d5d9e2"
EDGE = "#7d869c"
INK = "#151d33"
SOFT = "#515a72"
ORANGE = "#ff8f2e"
GOLD = "#f8cf3f"
SUITS = {
    Suit.CLUBS: "#0d6633",
    Suit.DIAMONDS: "#1650c0",
    Suit.HEARTS: "#bc1529",
    Suit.SPADES: INK,
    None: "#7a2a96",
}

TEXT = Style(color=PAPER)
STRONG = Style(color=PAPER, bold=True)
QUIET = Style(color=MIST)
YOURS = Style(color=ORANGE, bold=True)
WON = Style(color=GOLD, bold=True)
BAR = Style(color=PAPER, bgcolor=DEEP)
BUTTON = Style(color=PAPER, bgcolor=RAISED)
# Reversed, so that these still stand out once NO_COLOR has taken the colours away.
CHOSEN = Style(color=ORANGE, bgcolor=INK, bold=True, reverse=True)
LIT = Style(color=PAPER, bgcolor=INK, bold=True, reverse=True)
HEADING = Style(color=DELFT, bold=True)
ASIDE = Style(color=SOFT)


def on_paper(suit: Suit | None) -> Style:
    return Style(color=SUITS[suit], bgcolor=PAPER, bold=True)
