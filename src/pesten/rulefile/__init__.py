"""Presets, and reading, checking and writing rule files."""

from pesten.rulefile.doubts import RulesWarning, warnings
from pesten.rulefile.export import export_rules
from pesten.rulefile.loading import EXTRAS, PRESETS, load_rules, parse_rules, preset, restore_rules

__all__ = [
    "EXTRAS",
    "PRESETS",
    "RulesWarning",
    "export_rules",
    "load_rules",
    "parse_rules",
    "preset",
    "restore_rules",
    "warnings",
]
