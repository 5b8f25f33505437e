"""Options that several commands share."""

from typing import Annotated

import typer

from pesten.language.catalogue import LANGUAGES, Words

# What --lang said, for the error that may end the command.
chosen_language: str | None = None


def _check_language(lang: str | None) -> str | None:
    if lang is not None and lang.lower() not in LANGUAGES:
        raise typer.BadParameter(f"choose from {', '.join(LANGUAGES)}")
    return lang and lang.lower()


Lang = Annotated[
    str | None,
    typer.Option(
        metavar="|".join(LANGUAGES),
        callback=_check_language,
        help="Language. By default, that of your locale.",
    ),
]
Plain = Annotated[bool, typer.Option("--plain", help="Line by line, for pipes and screen readers.")]


def words_for(lang: str | None) -> Words:
    global chosen_language
    chosen_language = lang or chosen_language
    return Words(chosen_language)
