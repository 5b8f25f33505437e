"""How the rows of the screen are shared out. At 80 by 24 every one of them is in use."""

from pesten.terminal.drawing import board, hand, inks

WIDE = 110
TALL = 30

CSS = f"""
Screen {{ background: {inks.CLOTH}; color: {inks.PAPER}; overflow: hidden; }}
#title {{ dock: top; height: 1; }}
#foot {{ dock: bottom; height: 1; }}
#invitation {{ height: 3; }}
#seats {{ height: 4; }}
#middle {{ height: 1fr; }}
#piles {{ width: {board.PILES_WIDTH}; }}
#story {{ width: 1fr; }}
#hand {{ height: {hand.ROWS}; }}
#sheets {{ height: 1fr; }}
Sheet {{
    background: {inks.PAPER}; color: {inks.INK}; padding-left: 1; border: inner {inks.PAPER};
    scrollbar-size-vertical: 1; scrollbar-color: {inks.DELFT}; scrollbar-background: {inks.DULL};
}}
Sheet Static {{ padding-right: 1; }}
Sheet:nocolor {{ border: round {inks.PAPER}; }}
#lobby {{ width: 44%; }}
Input, Input:focus {{ height: 1; border: none; padding: 0 1; background: {inks.RAISED}; display: none; }}
.typing Input, .typing Input:focus {{ display: block; }}
.ended #middle {{ height: 7; margin-top: 1; }}
.wide #middle {{ padding: 0 4; }}
.wide #piles {{ width: 50%; }}
.tall #seats {{ height: 6; }}
.tall #hand {{ height: {hand.ROWS + 2}; }}
"""
