"""The manual's examples run, its links lead somewhere, and what it names exists."""

import doctest
import re
import shlex
import tomllib
from pathlib import Path

import pytest
import typer

import pesten
from pesten.cli import app
from pesten.rulefile.warnings import find_warnings
from tests.server.rig import run_pesten

ROOT = Path(__file__).parent.parent
DOCS, SOURCE = ROOT / "docs", ROOT / "src" / "pesten"
README, DUTCH = ROOT / "README.md", DOCS / "nederlands"
PAGES = [README, *sorted(DOCS.rglob("*.md"))]
# These serve, fetch, or need a server or its files. Their own tests run them.
ONLY_PARSED = (["serve"], ["join"], ["site"], ["db"], ["replay"])


def text(page):
    return page.read_text(encoding="utf-8")


def name(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page, kind):
    return re.findall(rf"```(?:{kind})\n(.*?)```", text(page), re.DOTALL)


def prose(page):
    return re.sub(r"```.*?```", "", text(page), flags=re.DOTALL)


def links(page):
    found = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def commands(page):
    """The arguments of each `pesten` and `./run` in the page's shell examples."""
    lines = "".join(blocks(page, "sh|console"))
    found = re.findall(r"(?:^ *|[$|&] |/bin/)(?:pesten|\./run) +(\w[^#&\n]*)", lines, re.MULTILINE)
    return [shlex.split(arguments) for arguments in found]


def each_page(wanted=lambda page: True):
    return pytest.mark.parametrize("page", list(filter(wanted, PAGES)), ids=name)


@each_page(lambda page: ">>>" in text(page))
def test_the_python_examples_give_what_they_show(page):
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


def test_the_example_record_replays():
    [record] = blocks(DOCS / "programmers" / "records.md", "record")
    assert pesten.read_record(record).winners == ["Zuid"]


def test_the_rule_file_of_the_readme_loads_without_warnings():
    [rules] = blocks(README, "toml")
    assert find_warnings(pesten.parse_rules(rules)) == []


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """Has the files that the manual tells its reader to save."""
    [eager] = [code for code in blocks(DOCS / "programmers" / "lab.md", "python") if "class Eager" in code]
    examples = doctest.DocTestParser().get_examples(text(DOCS / "programmers" / "bots.md"))
    [highest] = [example.source for example in examples if example.source.startswith("class Highest")]
    files = {"oma.toml": blocks(DOCS / "players" / "recipes.md", "toml")[0], "highest.py": highest}
    (tmp_path / "class").mkdir()
    for path, content in (files | {"class/eager.py": eager}).items():
        (tmp_path / path).write_text(content, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def parse(arguments):
    command = typer.main.get_command(app)
    while hasattr(command, "commands"):
        command, arguments = command.commands[arguments[0]], arguments[1:]
    command.make_context("pesten", arguments)


@pytest.mark.slow
@each_page(commands)
def test_the_commands_run(page, readers_folder):
    briefly = {
        "simulate": ["--rounds", "1", "--skill-rounds", "0", "--jobs", "1"],
        "compare": ["--rounds", "2", "--jobs", "1"],
        "tournament": ["--rounds", "2", "--jobs", "1"],
    }
    for arguments in commands(page):
        if arguments[:1] in ONLY_PARSED or "trained.py" in " ".join(arguments):
            parse(arguments)
        else:
            result = run_pesten(readers_folder, *arguments, *briefly.get(arguments[0], []), typed="quit\n")
            assert result.returncode == 0, (arguments, result.stderr)


@pytest.mark.parametrize(
    ("command", "page"),
    [
        ("play", "players/terminal"),
        ("join", "players/terminal"),
        ("replay", "players/looking-back"),
        ("serve", "hosts/settings"),
        ("simulate", "programmers/lab"),
        ("compare", "programmers/lab"),
        ("tournament", "programmers/tournaments"),
    ],
)
def test_every_option_is_on_the_page_of_its_command(command, page):
    options = [parameter.opts[0] for parameter in typer.main.get_command(app).commands[command].params]
    named = {"--lang", *re.findall(r"--[a-z-]+", text(DOCS / f"{page}.md"))}
    assert [option for option in options if option.startswith("--") and option not in named] == []


def sentences(topic):
    for value in topic.values() if isinstance(topic, dict) else topic:
        yield from [value] if isinstance(value, str) else sentences(value)


@each_page(lambda page: page.parent in (DUTCH, DOCS / "players") and page.stem not in ("rules", "recipes"))
def test_what_is_in_bold_is_on_the_screen(page):
    catalogue = SOURCE / "language" / "catalogue" / ("nl" if page.parent == DUTCH else "en")
    screen = tuple(sentences([tomllib.loads(text(topic)) for topic in catalogue.glob("*.toml")]))
    bold = [" ".join(words.split()).rstrip("…") for words in re.findall(r"\*\*([A-Z][^*]*)\*\*", prose(page))]
    assert [words for words in bold if not any(said.startswith(words) for said in screen)] == []


@each_page(lambda page: page.parent == DOCS / "contributors")
def test_the_source_files_that_are_named_exist(page):
    folders = [ROOT / folder for folder in ("src", "tests", "scripts", "docs")]
    paths = [*ROOT.iterdir(), *(path for folder in folders for path in folder.rglob("*"))]
    there = [path.as_posix() + ("/" if path.is_dir() else "") for path in paths]
    named = re.findall(r"[` ]([a-z][a-z_/.-]*(?:/|\.(?:py|js|ts|json|toml|txt|md)))`", prose(page))
    assert [path for path in named if not any(full.endswith(f"/{path}") for full in there)] == []


@each_page()
def test_every_link_leads_to_a_file_and_a_heading(page):
    for target, anchor in links(page):
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(target), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]


def test_every_page_is_listed_in_the_readme_or_in_the_dutch_one():
    listed = [target for index in (README, DUTCH / "README.md") for target, _ in links(index)]
    assert [name(page) for page in PAGES if page.resolve() not in listed] == []


def test_every_picture_is_shown():
    shown = [target for page in PAGES for target, _ in links(page)]
    assert [picture.name for picture in (DOCS / "images").iterdir() if picture.resolve() not in shown] == []


def test_every_public_name_can_be_imported():
    assert [name for name in pesten.__all__ if not hasattr(pesten, name)] == []
