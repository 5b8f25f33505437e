import re

import pytest

from pesten.rulefile import EXTRAS, PRESETS, find_warnings, limits, parse_rules, preset
from pesten.rulefile.card_rules import FIELDS
from pesten.rulefile.options import OPTIONS
from pesten.rules import ruleset
from pesten.rules.cheating import Caller, WhenCaught
from pesten.rules.conditions import Fact
from pesten.rules.effects import EFFECTS, LONGEST_SAYING, Acts, AddsUp, Amount, Otherwise, Pending, Reply, Who
from pesten.rules.selection import Trait
from tests.known_rules import MANUAL, recipe
from tests.tabletop import house, legal, play, position

EXAMPLES = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)


@pytest.mark.parametrize("text", EXAMPLES, ids=range(len(EXAMPLES)))
def test_every_example_loads_without_warnings(text):
    assert find_warnings(parse_rules(text) if "extends" in text.lower() else house(text)) == []


def test_the_manual_names_the_whole_vocabulary():
    kinds = [Fact, Trait, Who, Reply, Pending, Acts, Otherwise, Amount, AddsUp, Caller, WhenCaught]
    kinds += [type(value) for value in vars(ruleset.Rules()).values() if hasattr(value, "_value_")]
    words = [member.value for kind in kinds for member in kind]
    words += [*PRESETS, *EXTRAS, *OPTIONS.values()]
    words += [word.replace(" ", "_") for word in (*EFFECTS, *FIELDS)]
    assert [word for word in words if not re.search(f'[`"]{word}[`"]', MANUAL)] == []


def test_the_manual_gives_the_keys_of_each_preset():
    for name in set(PRESETS) - {"extra"}:
        keys = " ".join(f"`{rule.key}`" for rule in preset(name).card_rules)
        assert re.search(rf"^\| `{name}` .*\| {keys} \|$", MANUAL, re.MULTILINE)


def test_the_manual_gives_the_limits():
    rows = MANUAL.rpartition("## Limits")[2]
    bounds = [*limits.FILE, limits.MOST_CARD_RULES, limits.LONGEST_NAME, LONGEST_SAYING]
    assert [bound for bound in bounds if f"{bound:,}" not in rows] == []


HANDS = ["2H 9S 9D", "JOKER 2S 3C QH KH", "5C 6C 6D"]
STOCK = "4C 4D 4H 4S 5D 5H 5S 6S"


@pytest.mark.parametrize(
    ("title", "moves", "sizes", "turn"),
    [
        ("Twos stack", "2H 2S draw", [2, 4, 7], 2),
        ("Twos and jokers", "2H JOKER draw", [2, 4, 10], 0),
        ("Defences", "2H 3C", [2, 4, 3], 2),
        ("Defences", "2H KH draw", [2, 4, 5], 2),
        ("Defences", "2H QH draw", [4, 4, 3], 2),
    ],
)
def test_the_recipes_for_penalties_do_what_they_say(title, moves, sizes, turn):
    rules = recipe(title)
    hands = HANDS if rules.jokers.at(3) else [hand.replace("JOKER", "10D") for hand in HANDS]
    game = position("6H", hands, STOCK, rules)
    play(game, *moves.split())
    assert ([len(hand) for hand in game.hands], game.turn) == (sizes, turn)


def test_the_recipe_for_like_on_like_lets_the_victim_of_a_joker_name_the_suit():
    game = position("6H", ["JOKER 9S 9D", "2S 3C"], STOCK, recipe("Only the same kind"))
    play(game, "JOKER")
    assert legal(game, 1) == ["draw"]
    play(game, "draw")
    assert legal(game, 1) == ["suit:C", "suit:D", "suit:H", "suit:S"]


def test_the_recipe_for_pairs_stops_after_the_second_card():
    game = position("6H", ["9H 9S 9D QS", "3C 3D"], STOCK, recipe("Pairs only"))
    play(game, "9H", "9S")
    assert game.turn == 1


def test_the_recipe_for_shedding_a_suit_lets_only_the_last_card_act():
    game = position("6H", ["7H 8H 2H 9S 9D", "3C 3D", "5C 6C"], STOCK, recipe("Zeven alles geven"))
    play(game, "7H", "8H", "2H", "pass")
    assert (len(game.hands[1]), game.turn) == (4, 1)
