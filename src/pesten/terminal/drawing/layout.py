"""How the rows of the screen are shared out. At 80 by 24 every one of them is in use."""

from pesten.terminal.drawing import board, colours, faces, hand

WIDE = 110
TALL = 30
SMALLEST_REPLAY = 60, 17  # below this, a part of the table is cut off

CSS = f"""
Screen {{ background: {colours.CLOTH}; color: {colours.PAPER}; overflow: hidden; }}
#title {{ dock: top; height: 1; }}
#foot {{ dock: bottom; height: 1; }}
#invitation {{ height: 3; }}
#seats {{ height: 4; }}
#middle {{ height: 1fr; }}
#piles {{ width: {board.PILES_WIDTH}; }}
#story {{ width: 1fr; }}
#hand {{ height: {hand.ROWS}; }}
#slider {{ height: 1; }}
#hands {{ height: 1fr; min-height: 2; }}
#sheets {{ height: 1fr; }}
Sheet {{
    background: {colours.PAPER}; color: {colours.INK}; padding-left: 1; border: inner {colours.PAPER};
    scrollbar-size-vertical: 1; scrollbar-color: {colours.DELFT}; scrollbar-background: {colours.DULL};
}}
Sheet Static {{ padding-right: 1; }}
Sheet:nocolor {{ border: round {colours.PAPER}; }}
#lobby {{ width: 44%; }}
Input, Input:focus {{ height: 1; border: none; padding: 0 1; background: {colours.RAISED}; display: none; }}
.typing Input, .typing Input:focus {{ display: block; }}
.ended #middle {{ height: 7; margin-top: 1; }}
.replay #middle {{ height: {faces.HEIGHT}; }}
.replay.tall #middle {{ height: 26%; margin-bottom: 1; }}
.wide #middle {{ padding: 0 4; }}
.wide #hands {{ margin: 0 4; }}
.wide #piles {{ width: 50%; }}
.tall #seats {{ height: 6; }}
.tall #hand {{ height: {hand.ROWS + 2}; }}
"""
