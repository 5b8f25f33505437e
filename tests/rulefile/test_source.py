"""Bytes give the text that was typed, in every form that the manual promises."""

import random
import subprocess
import sys

import pytest

from pesten import RulesError, parse_rules
from pesten.rulefile.limits import FILE
from pesten.rulefile.source import plain_text

WORDS = "Oma regels Zoë café één tweeën €5 “zing” ‘t Oma’s – … ½ Müller É œ ♥ ♠ ♣♦ 🃏 Ayşe".split()  # noqa: SIM905
MARKED = [("\ufeff", name) for name in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")]
UNMARKED = [("", name) for name in ("utf-8", "utf-16-le", "utf-16-be", "cp1252")]


def typed_files(count):
    """Mostly short ones, since those give a detector the least to go by."""
    chance = random.Random(1)

    def line():
        words = " ".join(chance.choices(WORDS, k=chance.randint(1, 3)))
        declared = f"# coding: {chance.choice(['utf-8', 'utf-16', 'cp1252'])}"
        ruler = "# " + chance.choice("-=*") * chance.randint(3, 70)
        return chance.choice([f"name = {words}", f'say = "{words}"', "hand_size = 5", declared, ruler])

    for _ in range(count):
        lines = [line() for _ in range(chance.choice([1, 1, 2, 3, 20]))]
        yield "\n".join(lines) + chance.choice(["", "\n"]), chance.choice(["\n", "\r\n", "\r"])


@pytest.mark.parametrize(("mark", "encoding"), MARKED + UNMARKED, ids=ascii)
def test_saved_text_comes_back_as_it_was_typed(mark, encoding):
    for typed, newline in typed_files(150):
        text = typed.encode(encoding, "replace").decode(encoding)
        for ending in ("", "\x1a"):
            saved = (mark + text.replace("\n", newline) + ending).encode(encoding)
            assert plain_text(saved, FILE.size) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_very_end_of_the_largest_file_counts(encoding):
    text = "#\n" * (FILE.size // 2 - 8) + "name = café"
    assert plain_text(text.encode(encoding), FILE.size) == text


@pytest.mark.parametrize(
    "content", [b"\xef\xbb\xbfname = caf\xe9\n", "name = café".encode("utf-16")[:-1], b"name = M\x81ller"]
)
def test_bytes_that_fit_no_encoding_are_refused(content):
    with pytest.raises(RulesError) as caught:
        parse_rules(content)
    assert caught.value.reason == "rulefile.file.not-text"


def test_a_preset_does_not_wait_for_the_detector():
    program = "import pesten, sys; pesten.load_rules('standaard+10'); sys.exit('chardet' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)
