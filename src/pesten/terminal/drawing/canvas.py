"""A grid of cells to draw on, where later strokes cover earlier ones and each cell knows what it clicks."""

from itertools import groupby

from rich.cells import cell_len, set_cell_size, split_graphemes
from rich.segment import Segment
from rich.style import Style

from pesten.language.errors import harmless

Target = int | str  # an option of the cursor, or the name of an action


class Canvas:
    def __init__(self, width: int, height: int, ground: Style) -> None:
        self.width = width
        self.height = height
        self.targets: dict[tuple[int, int], Target | None] = {}
        self._cells = [[(" ", ground)] * width for _ in range(height)]

    def put(self, x: int, y: int, text: str, style: Style, target: Target | None = None) -> int:
        """Keeps the background unless the style has one. Returns the column after the text."""
        text = harmless(text)
        for start, end, size in split_graphemes(text)[0]:
            if size and 0 <= y < self.height and 0 <= x <= self.width - size:
                row = self._cells[y]
                ink = style if style.bgcolor else row[x][1].background_style + style
                # Half of a wide character cannot stay.
                if not row[x][0]:
                    row[x - 1] = (" ", row[x - 1][1])
                if x + size < self.width and not row[x + size][0]:
                    row[x + size] = (" ", row[x + size][1])
                for at in range(x, x + size):
                    row[at] = (text[start:end] if at == x else "", ink)
                    self.targets[at, y] = target
            x += size
        return x

    def centre(self, y: int, text: str, style: Style) -> None:
        text = shortened(text, self.width)
        self.put((self.width - cell_len(text)) // 2, y, text, style)

    def fill(self, x: int, y: int, width: int, height: int, style: Style) -> None:
        for row in range(y, y + height):
            self.put(x, row, " " * width, style)

    def segments(self, y: int) -> list[Segment]:
        runs = groupby(self._cells[y], key=lambda cell: cell[1])
        return [Segment("".join(text for text, _ in run), style) for style, run in runs]


def shortened(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1).rstrip() + "…" if width > 0 else ""
