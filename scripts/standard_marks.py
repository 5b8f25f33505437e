"""Measures the standard game for the editor's "is it still fun?".

Run it when that game or the bot `normal` changes.
"""

import json
from dataclasses import astuple
from pathlib import Path

import pesten
from pesten.lab.glance import Glance
from pesten.lab.verdict import marks_of

TARGET = Path(__file__).parent.parent / "src" / "pesten" / "lab" / "standard.json"


def line(rules: pesten.Rules, players: int) -> str:
    glance = Glance(rules, players)
    while not glance.complete:
        glance.advance()
    marks = {name: [round(n, 4) for n in astuple(mark)] for name, mark in vars(marks_of(glance)).items()}
    return f'  "{players}": {json.dumps(marks)}'


if __name__ == "__main__":
    rules = pesten.load_rules("standaard")
    lines = ",\n".join(line(rules, players) for players in rules.player_counts())
    TARGET.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
