"""From names, files, folders and objects to the entries of a tournament. It runs none of their code."""

import os
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from pesten.bots import BUILT_IN, BotError
from pesten.bots.files import BotFile, source_text
from pesten.lab.entrants import BotSource, Entrant, from_object, pickled
from pesten.lab.runner import LabError
from pesten.lab.tournaments.messages import PickledBot
from pesten.lab.tournaments.remote_bot import Fault

EntrySource = BotSource | os.PathLike[str]

_MOST_FILES = 5000  # of any kind, in a folder
_DEEPEST = 3
_MOST_MEGABYTES = 10
_NEAR_MISSES = (".ipynb", ".py.txt", ".zip")
_IMPORT = re.compile(r"^[ \t]*(?:from|import)[ \t]([^#\n]*)", re.MULTILINE)
_CHOOSE = re.compile(r"def\s+choose\s*\(\s*self\b")


@dataclass(frozen=True)
class Entry:
    """A file's `class_name` is empty as long as its bot has yet to be found."""

    entrant: Entrant
    fault: Fault | None = None  # why it cannot play at all

    @property
    def name(self) -> str:
        return self.entrant.name

    @property
    def argument(self) -> str | None:
        """What enters it on a command line."""
        file = self.entrant.file
        if file is None:
            return self.entrant.name if self.entrant.built_in else None
        path = os.path.join(os.curdir, file.given) if file.given.startswith("-") else file.given  # noqa: PTH118
        return f"{path}:{file.class_name}" if file.class_name else path

    def for_class(self, class_name: str) -> "Entry":
        assert self.entrant.file
        return Entry(Entrant(f"{self.name}:{class_name}", replace(self.entrant.file, class_name=class_name)))


def find_entries(sources: Sequence[EntrySource]) -> tuple[list[Entry], list[str]]:
    """Also gives the files in the folders that are passed over."""
    entries: list[Entry] = []
    skipped: list[str] = []
    for source in sources:
        if not isinstance(source, (str, os.PathLike)):
            entries.append(_from_object(source))
        elif isinstance(source, str) and source.lower() in BUILT_IN:
            entries.append(Entry(Entrant(source.lower())))
        elif (given := os.fsdecode(source)) and os.path.isdir(os.path.expanduser(given)):  # noqa: PTH111, PTH112
            entries += _from_folder(given, skipped)
        else:
            entries.append(_from_argument(given))
    return entries, skipped


def named_apart(entries: Sequence[Entry]) -> dict[str, Entry]:
    """By a name of their own. Files of one name get their folder, and a bot that is in twice a number."""
    taken, seen = Counter(entry.name for entry in entries), Counter[str]()
    named = {}
    for entry in entries:
        name = (entry.argument or entry.name) if taken[entry.name] > 1 else entry.name
        seen[name] += 1
        named[f"{name} #{seen[name]}" if seen[name] > 1 else name] = entry
    return named


def _from_argument(text: str) -> Entry:
    given, _, class_name = (text, "", "") if text.lower().endswith(".py") else text.rpartition(":")
    if not given.lower().endswith(".py"):
        raise BotError("tournament.error.unknown", text=text, known=", ".join(BUILT_IN))
    if not os.path.isfile(os.path.expanduser(given)):  # noqa: PTH111, PTH113 (these never raise)
        raise BotError("bots.no-file", path=given)
    entry = _read(given, given)
    return entry.for_class(class_name) if class_name and not entry.fault else entry


def _from_folder(given: str, skipped: list[str]) -> list[Entry]:
    root = Path(os.path.expanduser(given))  # noqa: PTH111
    paths = [path.relative_to(root) for path in islice(_files(root, _DEEPEST), _MOST_FILES + 1)]
    if len(paths) > _MOST_FILES:
        raise LabError("tournament.error.large-folder", path=given, most=_MOST_FILES)
    skipped += [path.as_posix() for path in paths if path.name.lower().endswith(_NEAR_MISSES)]
    found = {
        path: _read(path.as_posix(), str(given / path)) for path in paths if path.suffix.lower() == ".py"
    }
    if not found:
        raise LabError("tournament.error.empty-folder", path=given)
    texts = {path: _text(entry) for path, entry in found.items()}
    imports = {path: set(re.findall(r"\w+", " ".join(_IMPORT.findall(text)))) for path, text in texts.items()}

    def is_helper(path: Path) -> bool:
        if _CHOOSE.search(texts[path]) or path.stem in sys.stdlib_module_names:
            return False
        return any(path.stem in imports[by] for by in found if by != path and by.parent in path.parents)

    helpers = [path for path in found if is_helper(path)]
    skipped += [path.as_posix() for path in helpers]
    return [entry for path, entry in found.items() if path not in helpers]


def _files(folder: Path, depth: int) -> Iterator[Path]:
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "_")))
    except OSError as error:
        raise LabError("tournament.error.unreadable-folder", path=str(folder), cause=error.strerror) from None
    for path in paths:
        if os.path.isfile(path):  # noqa: PTH113
            yield path
        elif depth and os.path.isdir(path) and not os.path.exists(path / "pyvenv.cfg"):  # noqa: PTH110, PTH112
            yield from _files(path, depth - 1)


def _read(name: str, given: str) -> Entry:
    try:
        if Path(os.path.expanduser(given)).stat().st_size <= _MOST_MEGABYTES * 10**6:  # noqa: PTH111
            return Entry(Entrant(name, BotFile.read(given, "")))
        cause = f"> {_MOST_MEGABYTES} MB"
    except BotError as error:
        cause = error.values.get("cause", "")
    return Entry(Entrant(name, BotFile(given, given, "", b"")), Fault("unreadable", cause))


def _text(entry: Entry) -> str:
    assert entry.entrant.file
    try:
        return source_text(entry.entrant.file.source)
    except (UnicodeError, LookupError):
        return ""  # its own process will say so


def _from_object(original: object) -> Entry:
    entrant = from_object(original)
    data, script = pickled(entrant)
    return Entry(replace(entrant, original=PickledBot(data, sys.path, script)))
