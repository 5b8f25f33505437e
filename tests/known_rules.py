"""The rules that the project itself offers."""

import re
from itertools import combinations
from pathlib import Path

from pesten.rulefile import EXTRAS, PRESETS, preset
from tests.tabletop import house


def presets_with_extras():
    """Each preset with each choice of extras, by name."""
    found = {}
    for base in PRESETS:
        for extras in (some for count in range(len(EXTRAS) + 1) for some in combinations(EXTRAS, count)):
            name = "+".join([base, *extras])
            found[name] = preset(name)
    return found


def recipes():
    manual = (Path(__file__).parents[1] / "docs" / "house-rules.md").read_text("utf-8")
    section = manual.partition("\n## Recipes")[2].partition("\n## ")[0]
    return [house(text) for text in re.findall(r"```toml\n(.*?)```", section, re.DOTALL)]


ENDLESS = 'extends = "standaard"\n[cards.any]\neffects = [{ draw = 1, who = "self" }]\n'
