"""Typed table commands, such as `/bot normal`. Each is known by its name in any of our languages."""

import os
import re
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import get_args

import msgspec

from pesten.client.connection import Moment
from pesten.engine.moves import MoveKind
from pesten.errors import PestenError
from pesten.language.catalogue import LANGUAGES, Words, topic
from pesten.protocol import commands
from pesten.protocol.commands import AnyCommand, Configure
from pesten.rulefile import export_rules, load_rules

_TEASES: tuple[commands.Tease, ...] = get_args(commands.Tease)


class TypingError(PestenError):
    """A typed command that cannot be understood."""


def meaning(word: str, group: str = "word") -> str | None:
    """The key in this group of the catalogue that lists the word."""
    for lang in LANGUAGES:
        for key, spellings in topic(lang, "terminal")[group].items():
            if word.casefold() in spellings.split():
                return str(key)
    return None


def asks_for_help(line: str) -> bool:
    name = line.strip().removeprefix("/")
    return not name or meaning(name) == "help"


def interruption(line: str) -> tuple[MoveKind, str] | None:
    """For "throw" and "challenge", with the name that may follow."""
    word, _, name = line.strip().removeprefix("/").partition(" ")
    key = meaning(word)
    return (MoveKind(key), name.strip()) if key in ("throw", "challenge") else None


def command_help(words: Words) -> list[tuple[str, str]]:
    """How each command is typed, and what it does."""
    return [(_usage(words, key), words(f"terminal.does.{key}")) for key in _BUILDERS]


def numbered_teases(words: Words) -> str:
    return "  ".join(f"{number} {words(f'web.tease.{tease}')}" for number, tease in enumerate(_TEASES, 1))


def parse_command(words: Words, line: str, now: Moment) -> AnyCommand:
    """Raises a `PestenError` that says what is wrong. Whether it is allowed is for the table to say."""
    name, _, rest = line.strip().removeprefix("/").partition(" ")
    key = meaning(name, "command")
    if key is None:
        raise TypingError("terminal.error.unknown-command", text=name)
    if key == "react" and _tease(rest) is None:
        raise TypingError("terminal.error.which-tease", choices=numbered_teases(words))
    try:
        command = _BUILDERS[key](rest.strip(), now)
        # A table in this process gets commands undecoded, so the protocol's bounds are checked here.
        return msgspec.json.decode(msgspec.json.encode(command), type=type(command))
    except PestenError:
        raise
    except (ValueError, msgspec.ValidationError):
        raise TypingError("terminal.error.usage", usage=_usage(words, key)) from None


def _usage(words: Words, key: str) -> str:
    takes = topic(words.lang, "terminal")["takes"].get(key, "")
    return f"/{words(f'terminal.command.{key}').split()[0]} {takes}".strip()


def _given(text: str) -> str:
    if not text:
        raise ValueError
    return text


def _member(name: str, now: Moment) -> int:
    """By whole name, or by a beginning that only one name has."""
    wanted = _given(name.strip()).casefold()
    names = {one.member: one.name for one in now.waiting.requests} | {
        one.id: one.name for one in now.table.members
    }
    starting = [member for member, known in names.items() if known.casefold().startswith(wanted)]
    found = [member for member in starting if names[member].casefold() == wanted] or starting
    if len(found) != 1:
        raise TypingError("terminal.error.which-member" if found else "terminal.error.no-member", text=name)
    return found[0]


def _whole(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise ValueError
    return int(text)


def _seconds(text: str) -> float:
    if not re.fullmatch("[0-9]{1,9}([.,][0-9]{1,9})?", text):
        raise ValueError
    return float(text.replace(",", "."))


def _off(text: str) -> bool:
    return meaning(text) == "off"


def _rules(text: str, now: Moment) -> AnyCommand:
    # A file is read here and sent as text: a server never reads a path that a client names.
    path = os.path.expanduser(_given(text))  # noqa: PTH111 - Path's raises for an unknown user
    if os.path.isfile(path):  # noqa: PTH113 - Path's raises for a name that is too long
        return commands.SetRules(text=export_rules(load_rules(Path(path))))
    return commands.SetRules(preset=text)


def _order(text: str, now: Moment) -> AnyCommand:
    """Whoever is not named follows in the order they had."""
    first = [_member(name, now) for name in _given(text).split("," if "," in text else None)]
    return commands.Order(list(dict.fromkeys(first + [member.id for member in now.table.members])))


def _join(text: str, now: Moment) -> AnyCommand:
    """Your own name leads to your own seat."""
    for member in now.table.members if now.me is None and not now.you.barred else ():
        if member.bot is None and member.name.casefold() == text.casefold():
            return commands.Claim(member.id)
    return commands.Join(_given(text))


def _stand_in(text: str, now: Moment) -> AnyCommand:
    return commands.StandIn(now.me.id if now.me and not text else _member(text, now))


def _grant(text: str, now: Moment) -> AnyCommand:
    name, _, claim = text.rpartition(" ")
    return commands.Grant(_member(name, now), _whole(claim))


def _head_start(text: str, now: Moment) -> AnyCommand:
    name, _, cards = text.rpartition(" ")
    return commands.HeadStart(_member(name, now), _whole(cards))


def _hints(text: str, now: Moment) -> AnyCommand:
    if meaning(text) not in ("on", "off"):
        raise ValueError
    return Configure(hints=not _off(text))


def _tease(text: str) -> commands.Tease | None:
    """By its number, or by its first word in any language."""
    typed = re.findall(r"\w+", text.casefold())[:1]
    for number, tease in enumerate(_TEASES, 1):
        said = [re.findall(r"\w+", Words(lang)(f"web.tease.{tease}").casefold())[:1] for lang in LANGUAGES]
        if typed in ([str(number)], *said):
            return tease
    return None


def _react(text: str, now: Moment) -> AnyCommand:
    tease = _tease(text)
    assert tease is not None
    return commands.React(tease)


def _bare(command: AnyCommand) -> Callable[[str, Moment], AnyCommand]:
    def build(text: str, now: Moment) -> AnyCommand:
        if text:  # "/stop Anna" must not end the match
            raise ValueError
        return command

    return build


_BUILDERS: dict[str, Callable[[str, Moment], AnyCommand]] = {
    "join": _join,
    "leave": _bare(commands.Leave()),
    "react": _react,
    "stand-in": _stand_in,
    "return": _bare(commands.Return()),
    "claim": lambda text, now: commands.Claim(_member(text, now)),
    "grant": _grant,
    "deny": lambda text, now: commands.Deny(_member(text, now)),
    "withdraw": _bare(commands.Withdraw()),
    "link": lambda text, now: _bare(commands.SetLink(secrets.token_urlsafe(18)))(text, now),
    "host": lambda text, now: commands.HandOver(_member(text, now)),
    "bot": lambda text, now: commands.AddBot(text) if text else commands.AddBot(),
    "remove": lambda text, now: commands.Remove(_member(text, now)),
    "order": _order,
    "oldest": lambda text, now: Configure(oldest=None if _off(text) else _member(text, now)),
    "rules": _rules,
    "head-start": _head_start,
    "rounds": lambda text, now: Configure(rounds=None if _off(text) else _whole(text)),
    "grace": lambda text, now: Configure(grace=None if _off(text) else _seconds(text)),
    "timer": lambda text, now: Configure(turn_seconds=None if _off(text) else _seconds(text)),
    "pace": lambda text, now: Configure(pace=_seconds(text)),
    "race": lambda text, now: Configure(race=_seconds(text)),
    "hints": _hints,
    "lock": _bare(Configure(locked=True)),
    "unlock": _bare(Configure(locked=False)),
    "stop": _bare(commands.Stop()),
}
