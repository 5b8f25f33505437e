"""The catalogue of messages: a folder for each language, with a TOML file for each topic.

A message is a `str.format` template, or a table of templates that grammar chooses from: `you` and
`they` by the value `you`, and CLDR's plural categories (`one`, `other`) by the value `count`.
"""

import locale
import os
import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from babel import Locale

# Each language, with the locale whose grammar it follows.
LANGUAGES = {"nl": "nl_NL", "en": "en_GB"}


def system_language() -> str:
    """The first language of the locale that we speak. English for a foreign locale, Dutch for none."""
    wanted = os.environ.get("LANGUAGE", "").split(":")
    wanted.append(next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), ""))
    if not any(wanted) and os.name == "nt":
        wanted = [(locale.getlocale()[0] or "").replace("Dutch", "nl")]
    named = [name.lower() for name in wanted if name.partition(".")[0] not in ("", "C", "POSIX")]
    return next((name[:2] for name in named if name[:2] in LANGUAGES), "en" if named else "nl")


@cache
def topic(lang: str, name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "catalogue" / lang / f"{name}.toml").read_text("utf-8"))


@cache
def _message(lang: str, key: str) -> Any:
    name, *path = key.split(".")
    message: Any = topic(lang, name)
    for part in path:
        message = message[part]
    return message


@cache
def _locale(lang: str) -> "Locale":
    from babel import Locale  # not at the top, to keep `pesten --help` quick

    return Locale.parse(LANGUAGES[lang])


@lru_cache(maxsize=1024)
def _plural(lang: str, count: float) -> str:
    return _locale(lang).plural_form(count)


@lru_cache(maxsize=256)
def _list_template(lang: str, style: Literal["standard", "or"], length: int) -> str:
    from babel.lists import format_list

    return format_list(["\0"] * length, style, _locale(lang)).replace("\0", "{}")


class Words:
    """The catalogue in one language: `words("story.drew", name="Oma", you=False, count=2)`."""

    def __init__(self, lang: str | None = None) -> None:
        self.lang = lang or system_language()
        if self.lang not in LANGUAGES:
            raise ValueError(f"unknown language {lang!r}: choose from {', '.join(LANGUAGES)}")

    def __call__(self, _key: str, /, **values: Any) -> str:
        """Compiled, it would mistake a value called `key` for an argument of that name."""
        return self.filled(_key, values)

    def __reduce__(self) -> tuple[Any, ...]:
        return Words, (self.lang,)

    def filled(self, key: str, values: dict[str, Any]) -> str:
        message = _message(self.lang, key)
        while isinstance(message, dict):
            if "you" in message:
                message = message["you" if values.get("you") else "they"]
            else:
                message = message.get(_plural(self.lang, values["count"])) or message["other"]
        return str(message).format_map(values)

    def join(self, items: Iterable[str], style: Literal["standard", "or"] = "standard") -> str:
        """Such as "a, b and c", or "a, b or c"."""
        listed = list(items)
        return (
            listed[0] if len(listed) == 1 else _list_template(self.lang, style, len(listed)).format(*listed)
        )


def sentence(text: str) -> str:
    """With a capital first letter. Unlike `str.capitalize`, the rest stays as it is."""
    return text[:1].upper() + text[1:]
