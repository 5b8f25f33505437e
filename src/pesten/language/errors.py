"""Errors in words."""

from typing import Any

from pesten.cards import Card
from pesten.errors import FileError, PestenError
from pesten.language.cards import card_label, one_of
from pesten.language.catalogue import Words
from pesten.language.conditions import condition_text

_LONGEST_QUOTE = 60


def explain(error: PestenError, lang: str | None) -> str:
    words = Words(lang)
    values = {name: _worded(words, name, value) for name, value in error.values.items()}
    if "wanted" in values:
        values["wanted"] = one_of(words, error.values["wanted"], error.values["pack"])
    text = words(error.reason, **values)
    if "instead" in values:
        barred = error.reason.startswith(("move.never", "move.only-", "move.set-too-small"))
        why = text if barred else words("prompts.stuck", **values)
        return words(f"prompts.instead.{values['instead']}", why=why, **values)
    if isinstance(error, FileError):
        place = [harmless(error.file)] if error.file else []
        place += [words("notation.line", line=error.line)] if error.line else []
        return f"{', '.join(place)}: {text}" if place else text
    return text


def harmless(text: str) -> str:
    """Someone's text with anything that could steer a terminal written out as an escape."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _worded(words: Words, name: str, value: Any) -> Any:
    if isinstance(value, Card):
        return card_label(words, value)
    if isinstance(value, PestenError):
        return explain(value, words.lang)
    if name == "condition":
        return condition_text(words, value)
    if name == "text" and len(value) > _LONGEST_QUOTE:
        return harmless(value[:_LONGEST_QUOTE]) + "…"
    return harmless(value) if isinstance(value, str) else value
