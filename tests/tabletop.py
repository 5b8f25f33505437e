"""Lets a test read like the table."""

import pesten


def house(text, extends="standaard"):
    return pesten.parse_rules(f'extends = "{extends}"\n{text}')


def position(top, hands, stock="", rules="standaard", turn=0, under=""):
    """`under` is the discard beneath the top card."""
    rules = pesten.load_rules(rules) if isinstance(rules, str) else rules
    return pesten.Round.from_position(rules, hands, f"{under} {top}", stock, turn, seed=1)


def play(game, *moves):
    """Makes each move for the seat on turn, and returns all events."""
    return [event for move in moves for event in game.apply(game.turn, move)]


def cards(text):
    return sorted(text.split())


def hand(game, seat):
    return sorted(map(str, game.hands[seat]))


def legal(game, seat):
    return sorted(map(str, game.legal_moves(seat)))
