"""A table in the browser with the cards that a test asks for."""

from unittest import mock

from pesten import parse_rules
from pesten.cards import parse_cards
from pesten.engine.chance import Recorded
from pesten.table.state import shuffling
from tests.web.tables import deal


def position(server, top, hands, stock="", rules="", extends="standaard", **settings):
    """Seat 0 is on turn. Hands have one size, and the rest of the pack lies under `stock`."""
    held = [parse_cards(hand) for hand in hands]
    text = f'extends = "{extends}"\nhand_size = {len(held[0])}\n{rules}'
    pack = [card for one_each in zip(*held, strict=True) for card in one_each] + parse_cards(f"{top} {stock}")
    rest = list(parse_rules(text).cards(len(held)))
    for card in pack:
        rest.remove(card)
    with mock.patch.object(shuffling, "shuffler_at", return_value=Recorded([pack + rest])):
        return deal(server, text, len(held), **settings)
