import pytest
from rich.cells import cell_len
from rich.style import Style

from pesten.cards import CARDS, Rank
from pesten.language.catalogue import Words
from pesten.terminal.drawing import faces
from pesten.terminal.drawing.canvas import Canvas


def text_of(canvas):
    return "\n".join("".join(part.text for part in canvas.segments(y)) for y in range(canvas.height))


@pytest.mark.parametrize("card", [card for card in CARDS[:13] if card.rank <= Rank.TEN], ids=str)
def test_a_number_card_has_a_window_for_each_pip(card):
    canvas = Canvas(faces.WIDTH, faces.HEIGHT, Style())
    faces.draw_card(canvas, Words("nl"), 0, 0, faces.Face(card, ""))
    assert text_of(canvas).count("♣") == card.rank + 1


@pytest.mark.parametrize("x", range(-3, 8))
def test_wide_characters_never_change_the_width_of_a_row(x):
    canvas = Canvas(7, 1, Style())
    canvas.put(0, 0, "山田山田", Style())
    canvas.put(x, 0, "e\u0301川", Style())
    assert cell_len(text_of(canvas)) == 7


def test_control_characters_are_written_out():
    canvas = Canvas(8, 1, Style())
    canvas.put(0, 0, "\x1b[2J", Style())
    assert text_of(canvas) == "\\x1b[2J "
