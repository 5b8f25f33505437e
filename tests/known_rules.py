"""The rules that the project itself offers."""

import re
from itertools import combinations
from pathlib import Path

from pesten.rulefile import EXTRAS, PRESETS, preset
from tests.tabletop import house

PAGES = ("players/recipes.md", "players/house-rules.md", "programmers/rule-files.md")
MANUAL = "".join((Path(__file__).parents[1] / "docs" / page).read_text("utf-8") for page in PAGES)


def presets_with_extras():
    """Each preset with up to two extras and with all of them, by name."""
    found = {}
    for base in PRESETS:
        for extras in (some for count in (0, 1, 2, len(EXTRAS)) for some in combinations(EXTRAS, count)):
            name = "+".join([base, *extras])
            found[name] = preset(name)
    return found


def recipes():
    section = MANUAL.partition("\n## Recipes")[2].partition("\n## ")[0]
    return [house(text) for text in re.findall(r"```toml\n(.*?)```", section, re.DOTALL)]


def recipe(title, before=""):
    """The manual's recipe whose title begins so, with more options `before` it."""
    text = re.search(r"```toml\n(.*?)```", MANUAL[MANUAL.index(f"**{title}") :], re.DOTALL)[1]
    return house(f"{before}\n{text}")


ENDLESS = 'extends = "standaard"\n[cards.any]\neffects = [{ draw = 1, who = "self" }]\n'
