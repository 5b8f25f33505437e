"""Reads TOML, and what people type when they mean TOML.

Beyond TOML it takes spaces and symbols in bare keys, values without quotes, curly quotes, and lists
and inline tables with a line break for a comma. Unlike a TOML library it knows each value's line.
Every scalar stays text, since only its key tells whether `7` is a number, a card or a name.
"""

import re
from collections.abc import Callable

from pesten.errors import RulesError
from pesten.rulefile.limits import DEEPEST_NESTING, FILE, Bounds
from pesten.rulefile.spelling import fold
from pesten.rulefile.tree import Source, Table, Value

_SPACE = r"(?:[^\S\n]|\u200b)*+"
_GAP = r"(?:[\s\u200b]++|#[^\n]*+)*+"
_OPENING_QUOTES = "\"'“”„‘’‚«"
_AFTER_QUOTE = r"(?=[^\S\n]*+(?:[,\]}#=.\n]|\Z))"

_space = re.compile(_SPACE).match
_gap = re.compile(_GAP).match
_line_end = re.compile(rf"{_SPACE}(?:#[^\n]*+)?(?:\n|\Z){_GAP}").match
_separator = re.compile(rf"{_SPACE}(?:(?:#[^\n]*+)?\n{_GAP},?|,|(?=[\]}}])){_GAP}").match
_bare_key = re.compile(r'[^=.\[\]{}"#\n]*+').match
_bare_inner_key = re.compile(r'[^=.\[\]{}"#\n,]*+').match
_bare_value = re.compile(r"[^#\n=]*+").match
_bare_inner_value = re.compile(r'[^#\n=,\[\]{}"]*+').match
_basic = re.compile(r'"((?:[^"\\\n]++|\\.)*+)"').match
_literal = re.compile(r"'([^'\n]*+)'").match
_long_basic = re.compile(r'"""\n?+((?:[^"\\]++|\\.|"(?!""(?!")))*+)"""', re.DOTALL).match
_long_literal = re.compile(r"'''\n?+((?:[^']++|'(?!''(?!')))*+)'''").match
_curly = re.compile(rf"""["“”„«](.*?)["“”»]{_AFTER_QUOTE}|['‘’‚](.*?)['‘’]{_AFTER_QUOTE}""").match
_ESCAPE = re.compile(r"\\(?:[ \t]*+\n[ \t\n]*+|u([0-9a-fA-F]{4})|U([0-9a-fA-F]{8})|(.))", re.DOTALL)
_ESCAPED = {"b": "\b", "t": "\t", "n": "\n", "f": "\f", "r": "\r", '"': '"', "\\": "\\", "'": "'"}


def read(text: str, bounds: Bounds = FILE, identity: Callable[[str], str] = fold) -> Table:
    """The top-level table. Keys with the same `identity` are one key."""
    return _Reader(Source(text, bounds), identity).document()


def _end(match: re.Match[str] | None) -> int:
    assert match is not None  # for patterns that also match nothing
    return match.end()


class _Reader:
    """Each method takes the offset where its part starts, and returns the offset after it."""

    def __init__(self, source: Source, identity: Callable[[str], str]) -> None:
        self.source = source
        self.text = source.text
        self.values_left = source.bounds.values
        self.identity = identity
        self.headed: set[int] = set()  # the ids of the tables that have had a [header]

    def document(self) -> Table:
        text = self.text
        root: Table = {}
        table, depth = root, 0
        at = _end(_gap(text))
        while at < len(text):
            if text[at] == "[":
                table, depth, at = self.header(root, at)
            else:
                at = self.pair(table, at, depth, inner=False)
            ending = _line_end(text, at)
            if ending is None:
                raise self.fault("line-end", at)
            at = ending.end()
        return root

    def header(self, root: Table, start: int) -> tuple[Table, int, int]:
        self.count_value(start)
        closing = "]]" if self.text.startswith("[[", start) else "]"
        path, at = self.path(start + len(closing), 0, inner=False)
        if not path or not self.text.startswith(closing, at):
            raise self.fault("header", start)
        parent = self.descend(root, path[:-1], start)
        table: Table = {}
        new = Value(table, path[-1], start, self.source)
        if closing == "]]":
            known = parent.setdefault(self.identity(new.key), Value([], new.key, start, self.source))
            if not isinstance(known.data, list):
                raise new.fault("twice", first=known.line)
            known.data.append(new)
        else:
            known = parent.setdefault(self.identity(new.key), new)
            if not isinstance(known.data, dict) or id(known.data) in self.headed:
                raise new.fault("twice", first=known.line)
            table = known.data
        self.headed.add(id(table))
        return table, len(path), at + len(closing)

    def descend(self, table: Table, path: list[str], start: int) -> Table:
        for key in path:
            known = table.get(self.identity(key))
            if known is None:
                known = table[self.identity(key)] = Value({}, key, start, self.source)
            data = known.data[-1].data if isinstance(known.data, list) and known.data else known.data
            if not isinstance(data, dict):
                raise Value("", key, start, self.source).fault("twice", first=known.line)
            table = data
        return table

    def path(self, at: int, depth: int, inner: bool) -> tuple[list[str], int]:
        """The parts of a dotted key, or none if one of them is missing."""
        text = self.text
        path: list[str] = []
        while True:
            start = _end(_space(text, at))
            if start < len(text) and text[start] in _OPENING_QUOTES:
                key, at = self.string(start)
                at = _end(_space(text, at))
            else:
                at = _end((_bare_inner_key if inner else _bare_key)(text, start))
                key = text[start:at].replace("\u200b", "").rstrip()
                if not key:
                    return [], at
            path.append(key)
            if depth + len(path) > DEEPEST_NESTING:
                raise self.too_deep(start)
            if not text.startswith(".", at):
                return path, at
            at += 1

    def pair(self, table: Table, start: int, depth: int, inner: bool) -> int:
        path, at = self.path(start, depth, inner)
        if not path or not self.text.startswith("=", at):
            raise self.fault("pair", start)
        table = self.descend(table, path[:-1], start)
        value, at = self.value(path[-1], _end(_space(self.text, at + 1)), depth + len(path), inner)
        known = table.setdefault(self.identity(value.key), value)
        if known is not value:
            raise value.fault("twice", first=known.line)
        return at

    def value(self, key: str, start: int, depth: int, inner: bool) -> tuple[Value, int]:
        self.count_value(start)
        text = self.text
        first = text[start : start + 1]
        data: str | list[Value] | Table
        if first == "[" or first == "{":
            data, at = self.collection(key, start, depth)
        elif first and first in _OPENING_QUOTES:
            data, at = self.string(start)
        else:
            at = _end((_bare_inner_value if inner else _bare_value)(text, start))
            data = text[start:at].rstrip()
            if not data:
                raise Value("", key, start, self.source).fault("syntax.no-value")
        return Value(data, key, start, self.source), at

    def collection(self, key: str, start: int, depth: int) -> tuple[list[Value] | Table, int]:
        if depth >= DEEPEST_NESTING:
            raise self.too_deep(start)
        text = self.text
        closing = "]" if text[start] == "[" else "}"
        items: list[Value] = []
        table: Table = {}
        at = _end(_gap(text, start + 1))
        try:
            while not text.startswith(closing, at):
                if closing == "]":
                    item, at = self.value(key, at, depth + 1, True)
                    items.append(item)
                else:
                    at = self.pair(table, at, depth, True)
                separator = _separator(text, at)
                if separator is None:
                    raise self.fault("separator", at, closing=closing)
                at = separator.end()
        except RulesError as error:
            # What follows a bracket that was never closed is not at fault itself.
            if ".limit." not in error.reason and text.count(text[start], start) > text.count(closing, start):
                unclosed = Value("", key, start, self.source)
                raise unclosed.fault("syntax.unclosed", opening=text[start], closing=closing) from None
            raise
        return items if closing == "]" else table, at + 1

    def string(self, start: int) -> tuple[str, int]:
        text = self.text
        quote = text[start]
        if quote == '"':
            found = _long_basic(text, start) if text.startswith('"""', start) else _basic(text, start)
            if found:
                return self.unescaped(found[1], start) if "\\" in found[1] else found[1], found.end()
        elif quote == "'":
            found = _long_literal(text, start) if text.startswith("'''", start) else _literal(text, start)
            if found and not text[found.end() : found.end() + 1].isalpha():  # as in 'Oma's regels'
                return found[1], found.end()
        found = None if text.startswith(quote * 3, start) else _curly(text, start)
        if found is None:
            raise self.fault("quote", start)
        return found[1] or found[2] or "", found.end()

    def unescaped(self, content: str, start: int) -> str:
        def character(escape: re.Match[str]) -> str:
            if digits := escape[1] or escape[2]:
                code = int(digits, 16)
                if code < 0xD800 or 0xDFFF < code <= 0x10FFFF:
                    return chr(code)
            elif escape[3] is None:  # a line that goes on in the next one
                return ""
            elif escape[3] in _ESCAPED:
                return _ESCAPED[escape[3]]
            raise Value("", "", start, self.source).fault("syntax.escape", text=escape[0])

        return _ESCAPE.sub(character, content)

    def count_value(self, at: int) -> None:
        self.values_left -= 1
        if self.values_left < 0:
            raise Value("", "", at, self.source).fault("limit.values", most=self.source.bounds.values)

    def fault(self, reason: str, at: int, **values: str) -> RulesError:
        """Quotes the line, or its part around `at` if it is long."""
        line = self.text[max(self.text.rfind("\n", 0, at) + 1, at - 40) :].partition("\n")[0]
        return Value("", "", at, self.source).fault(f"syntax.{reason}", text=line.strip(), **values)

    def too_deep(self, at: int) -> RulesError:
        return Value("", "", at, self.source).fault("limit.nesting", most=DEEPEST_NESTING)
