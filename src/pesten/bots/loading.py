"""From a bot's name to a bot."""

from collections.abc import Callable

from pesten.bots.baselines import LongestSuit, Random
from pesten.bots.easy import Easy
from pesten.bots.files import BotFile
from pesten.bots.hard import Hard
from pesten.bots.normal import Normal
from pesten.bots.running import Bot, BotError

BUILT_IN: dict[str, Callable[[int | None], Bot]] = {
    "random": Random,
    "longest-suit": lambda seed: LongestSuit(),
    "easy": Easy,
    "normal": lambda seed: Normal(),
    "hard": Hard,
}


def load_bot(name: str, seed: int | None = None) -> Bot:
    """A built-in bot, or `FILE.py:Class`, which runs the code in that file."""
    file = bot_file(name)
    return BUILT_IN[name.lower()](seed) if file is None else file.fresh()


def bot_file(name: str) -> BotFile | None:
    """None for a built-in bot. Raises `BotError` if the name is neither that nor a file's."""
    if not isinstance(name, str):
        raise TypeError(f'a bot must be given by its name or as "FILE.py:Class", not as {name!r}')
    if name.lower() in BUILT_IN:
        return None
    if name.lower().endswith(".py"):
        raise BotError("bots.which-class", path=name)
    file, _, class_name = name.rpartition(":")
    if not file.lower().endswith(".py"):
        raise BotError("bots.unknown", text=name, known=", ".join(BUILT_IN))
    return BotFile.read(file, class_name)
