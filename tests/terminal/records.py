"""Matches to replay, played with random moves."""

import random

import pesten

TEN = [
    "Anna",
    "Bram",
    "Oma Wilhelmina van Dijk",
    "[bold]Opa",
    "山田",
    "Fleur",
    "Gijs",
    "Hanna",
    "Ivo",
    "Joris",
]


def played(rules="standaard", names=("Anna", "Bram", "Oma"), rounds=2, seed=1, moves=None, choose=None):
    """With `moves`, the first round is left unfinished after so many."""
    rules = pesten.load_rules(rules) if isinstance(rules, str) else rules
    match, chance = pesten.Match(rules, names, rounds, seed=seed), random.Random(seed)
    while not match.over:
        game = match.deal()
        made = 0
        while not game.over:
            if made == moves:
                return match
            game.apply(game.turn, (choose or chance.choice)(game.legal_moves(game.turn)).with_knock())
            made += 1
    return match
