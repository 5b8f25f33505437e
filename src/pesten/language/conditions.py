"""Conditions in words."""

from pesten.language.catalogue import Words
from pesten.rules.conditions import Condition


def condition_text(words: Words, condition: Condition) -> str:
    raise NotImplementedError
