import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pesten import RulesError
from pesten.rulefile.reader import read


def plain(data):
    if isinstance(data, dict):
        return {key: plain(value.data) for key, value in data.items()}
    return [plain(value.data) for value in data] if isinstance(data, list) else data


def as_text(data):
    if isinstance(data, dict):
        return {key: as_text(value) for key, value in data.items()}
    if isinstance(data, list):
        return [as_text(value) for value in data]
    return data if isinstance(data, str) else str(data).lower()


def agrees_with_tomllib(text):
    return plain(read(text, identity=str)) == as_text(tomllib.loads(text))


def inside(quote, pieces):
    return st.lists(st.sampled_from(pieces), max_size=6).map(lambda parts: quote + "".join(parts) + quote)


ANYWHERE = [*"aZ7 #=,.[]{}♥é“”’\t"]
ESCAPES = [r"\n", r"\t", r"\"", r"\\", r"\u2665", r"\U0001F0CF"]
short_strings = inside('"', [*ANYWHERE, "'", *ESCAPES]) | inside("'", [*ANYWHERE, '"', "\\"])
long_strings = inside('"""', [*ANYWHERE, *ESCAPES, "'", '"', "\n", "\\\n  "]) | inside(
    "'''", [*ANYWHERE, '"', "'", "\\", "\n"]
)
spaces = st.sampled_from(["", " ", "\t "])
gaps = spaces | st.sampled_from(["\n", ' # it\'s [a] "remark"\n  '])
key_parts = st.sampled_from(["a", "B", "7", "c-d", "e_f"]) | short_strings
keys = st.builds(str.join, st.sampled_from([".", " . "]), st.lists(key_parts, min_size=1, max_size=2))
scalars = st.sampled_from(["0", "17", "-3", "true", "false"]) | short_strings | long_strings


def pairs(values):
    return st.builds("{}{}={}{}".format, keys, spaces, spaces, values)


def collections(values):
    items = st.lists(st.builds("{}{}{}".format, gaps, values, gaps), max_size=3).map(",".join)
    lists = st.builds("[{}{}]".format, items, st.sampled_from(["", ",", ",\n"]))
    return lists | st.builds("{{{}{}}}".format, st.lists(pairs(values), max_size=3).map(", ".join), spaces)


lines = pairs(scalars | collections(scalars | collections(scalars))) | st.builds(
    str.format, st.sampled_from(["[{}]", "[[{}]]", "[ {} ]"]), keys
)
documents = st.lists(st.builds("{}{}{}".format, spaces, lines, gaps), max_size=4).map("\n".join)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(documents)
def test_valid_toml_reads_as_tomllib_reads_it(text):
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return
    assert agrees_with_tomllib(text)


@pytest.mark.parametrize(
    "text",
    [
        'a = """one""""\nb = """"two"""""\nc = \'\'\'\nthree\'\'\'\'',
        'a = ""\nb = [""]\nc = { d = "" }\n"" = \'\'',
        "[[a.b]]\nc = 1\n[a.b.d]\ne = 2\n[[a.b]]\nc = 3\n[a]\nf = 4",
        "a.b = 1\na.c = { d.e = [[1], [], {}] }",
    ],
)
def test_the_corners_of_toml_read_as_tomllib_reads_them(text):
    assert agrees_with_tomllib(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hand Size = 7 # zeven", {"hand size": "7"}),
        ("name = Bij oma's zus, thuis", {"name": "Bij oma's zus, thuis"}),
        ("name = 'Bij oma's zus'", {"name": "Bij oma's zus"}),
        ('a = „x”\nb = ‘oma’s’\nc = “x"\nd = "x”', {"a": "x", "b": "oma’s", "c": "x", "d": "x"}),
        ("a = [draw 2\n  skip,\n]", {"a": ["draw 2", "skip"]}),
        ("a = {\n  6+ = 5 # veel\n  b = c,\n}", {"a": {"6+": "5", "b": "c"}}),
        ("[Cards.♥5]\n[cards.2, 7]", {"cards": {"♥5": {}, "2, 7": {}}}),
        ("\u00a0a\u00a0=\u00a0b\u00a0", {"a": "b"}),
    ],
)
def test_what_people_type_beyond_toml_is_read(text, expected):
    assert plain(read(text)) == expected


def test_every_value_knows_its_line():
    table = read('# remark\na = """\n\n"""\nb = [\n  1,\n\n  { c = 2 },\n]')
    assert [table["a"].line, table["b"].line] == [2, 5]
    assert [item.line for item in table["b"].data] == [6, 8]


@pytest.mark.parametrize(
    ("text", "reason", "line"),
    [
        ("a = 1\nb: 2", "syntax.pair", 2),
        ("a = 1\nb =\nc = 2", "syntax.no-value", 2),
        ("a = 1 b = 2", "syntax.line-end", 1),
        ('a = "x" y', "syntax.line-end", 1),
        ('a = "x\nb = "y"', "syntax.quote", 1),
        ('a = """x', "syntax.quote", 1),
        ('a = ["x" "y"]', "syntax.separator", 1),
        ('a = ["x"\n\n[b]\nc = 1', "syntax.unclosed", 1),
        ("a = { b = 1\n[c]", "syntax.unclosed", 1),
        ('a = "\\q"', "syntax.escape", 1),
        ('a = "\\ud800"', "syntax.escape", 1),
        ("\n[a.b\nc = 1", "syntax.header", 2),
        ("[a.]", "syntax.header", 1),
        ("a_b = 1\nA-B = 1", "twice", 2),
        ("[a]\n[A]", "twice", 2),
        ("a = 1\n[a.b]", "twice", 2),
        ("a = { b = 1, B = 2 }", "twice", 1),
        ("a = " + "[" * 5000 + "]" * 5000, "limit.nesting", 1),
        ("a = " + "{ a = " * 5000, "limit.nesting", 1),
        ("a" + ".a" * 5000 + " = 1", "limit.nesting", 1),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_of_syntax_is_named_with_its_line(text, reason, line):
    with pytest.raises(RulesError) as caught:
        read(text)
    assert (caught.value.reason, caught.value.line) == (f"rulefile.{reason}", line)
