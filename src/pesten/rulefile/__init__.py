"""Presets, and reading, checking and writing rule files."""

from pesten.rulefile.export import export_rules
from pesten.rulefile.loading import EXTRAS, PRESETS, load_rules, parse_rules, preset, restore_rules
from pesten.rulefile.warnings import RulesWarning, find_warnings

__all__ = [
    "EXTRAS",
    "PRESETS",
    "RulesWarning",
    "export_rules",
    "find_warnings",
    "load_rules",
    "parse_rules",
    "preset",
    "restore_rules",
]
