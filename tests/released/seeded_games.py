"""Seeded games, through public names only, so that any release can play them. As a program it prints them."""

import json
from itertools import product
from pathlib import Path

import pesten

PRESETS = ("standaard", "extra", "populair", "dubbel", "mau-mau", "crazy-eights")
RULES = {name: name for name in PRESETS} | {"every effect": Path(__file__).parent / "1" / "rules.toml"}


def game(rules, names, seed):
    played = pesten.Round.deal(rules, len(names), seed % len(names), seed)
    bots = [pesten.load_bot(name, seed + seat) for seat, name in enumerate(names)]
    winner = pesten.play_round(played, bots)
    shuffles = [" ".join(map(str, cards)) for cards in played.shuffles]
    return {
        "moves": [f"{seat} {move}" for seat, move in played.moves],
        "shuffles": shuffles,
        "winner": winner,
    }


def games(title):
    rules = pesten.load_rules(RULES[title])
    # Under every effect at once, rounds are long, and random players go on until the limit of 10,000 moves.
    simple = ("random", "easy", "normal") if title in PRESETS else ("easy", "normal")
    sizes = (2, 3, 4, 6) if title in PRESETS else (2, 3)
    tables = [[name] * players for name, players in product(simple, sizes)]
    # Without `hard`, which may grow stronger from one release to the next.
    tables += [["easy", "normal"], ["easy", "normal", simple[0], "normal"][: sizes[-1]]]
    return {" ".join(names): game(rules, names, seed) for seed, names in enumerate(tables)}


def study():
    report = pesten.lab.simulate(
        "populair", ["normal", "easy", "random"], 30, seed=1, skill_rounds=0, jobs=1, lang="en"
    )
    return json.loads(pesten.lab.as_json(report)) | {"cpu_seconds": None}


if __name__ == "__main__":
    print(json.dumps({"games": {title: games(title) for title in RULES}, "study": study()}))
