"""Routes about rules alone, with no table. They take a preset's name or a file's content, never a path."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.json import encode

from pesten.api.errors import Denied, language_among
from pesten.api.reading import read_as
from pesten.editor.describe import Description, describe, presets, problem_of
from pesten.errors import RulesError
from pesten.language.catalogue import Words
from pesten.protocol.commands import Name
from pesten.rulefile import preset, restore_rules
from pesten.rules.ruleset import MAX_PLAYERS, MIN_PLAYERS

FUN_PATH = "/api/rules/fun"
SHEET_PATHS = ("/api/rules/presets", "/api/rules/describe")  # which a game needs, and not only the editor
Players = Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)]


@dataclass(frozen=True)
class Question:
    words: Words
    body: bytes
    editor: str  # the address of the editor's page, for a link to the rules


class FunQuestion(Struct, forbid_unknown_fields=True):
    text: str
    players: Players = 4


class _Describe(Struct, forbid_unknown_fields=True):
    text: str | None = None
    preset: Name | None = None
    lang: Name | None = None
    players: Players = 4


def _presets(question: Question) -> bytes:
    return encode(presets(question.words))


def _form(question: Question) -> bytes:
    from pesten.editor.form import form  # the editor only when it is asked for, so that no game waits for it

    return encode(form(question.words))


def _open(question: Question) -> bytes:
    from pesten.editor.requests import ToOpen, open_rules

    return encode(open_rules(question.words, read_as(ToOpen, question.body)))


def _check(question: Question) -> bytes:
    from pesten.editor.requests import ToCheck, check

    return encode(check(question.words, read_as(ToCheck, question.body), question.editor))


def _describe(question: Question) -> bytes:
    asked = read_as(_Describe, question.body)
    if asked.text is not None and asked.preset is not None:
        raise Denied(400, "editor.refused.text-or-preset")
    lang = language_among(asked.lang) if asked.lang else question.words.lang
    return _description(asked.text, asked.preset, lang, asked.players)


@lru_cache(maxsize=32)  # everyone at a table asks the same
def _description(text: str | None, name: str | None, lang: str, players: int) -> bytes:
    words = Words(lang)
    try:
        # A table sends its rules written out in full, which may be longer than a rule file.
        rules = preset(name or "standaard") if text is None else restore_rules(text)
    except RulesError as error:
        return encode(Description(problem=problem_of(words, error)))
    return encode(describe(words, rules, players))


# By method and path. Each gives JSON.
RULE_ROUTES: dict[tuple[str, str], Callable[[Question], bytes]] = {
    ("GET", "/api/rules/presets"): _presets,
    ("POST", "/api/rules/describe"): _describe,
    ("GET", "/api/rules/form"): _form,
    ("POST", "/api/rules/open"): _open,
    ("POST", "/api/rules/check"): _check,
}
