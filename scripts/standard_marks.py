"""Measures the standard game for the editor's "is it still fun?".

Run it when that game or the bot `normal` changes.
"""

import json
from dataclasses import astuple
from pathlib import Path

import pesten
from pesten.lab.fun_check.sample import Samples
from pesten.lab.fun_check.verdict import marks_of

TARGET = Path(__file__).parent.parent / "src" / "pesten" / "lab" / "fun_check" / "standard.json"


def line(rules: pesten.Rules, players: int) -> str:
    samples = Samples(rules, players)
    while not samples.complete:
        samples.advance()
    marks = {name: [round(n, 4) for n in astuple(mark)] for name, mark in vars(marks_of(samples)).items()}
    return f'  "{players}": {json.dumps(marks)}'


if __name__ == "__main__":
    rules = pesten.load_rules("standaard")
    lines = ",\n".join(line(rules, players) for players in rules.player_counts())
    TARGET.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
