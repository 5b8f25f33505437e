"""From a bot's name to a bot."""

import importlib.util
import sys
from collections.abc import Callable
from pathlib import Path

from pesten.bots.easy import Easy
from pesten.bots.hard import Hard
from pesten.bots.normal import Normal
from pesten.bots.running import Bot, BotError
from pesten.bots.yardsticks import LongestSuit, Random

BUILT_IN: dict[str, Callable[[int | None], Bot]] = {
    "random": Random,
    "longest-suit": lambda seed: LongestSuit(),
    "easy": Easy,
    "normal": lambda seed: Normal(),
    "hard": Hard,
}


def load_bot(name: str, seed: int | None = None) -> Bot:
    """A built-in bot, or `FILE.py:Class`, which runs the code in that file."""
    if name.lower() in BUILT_IN:
        return BUILT_IN[name.lower()](seed)
    file, _, class_name = name.rpartition(":")
    if not file.endswith(".py"):
        raise BotError("bots.unknown", text=name, known=", ".join(BUILT_IN))
    path = Path(file).expanduser()
    spec = importlib.util.spec_from_file_location(f"pesten_bot_{path.stem}", path)
    if spec is None or spec.loader is None or not path.is_file():
        raise BotError("bots.no-file", path=file)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
        kind = getattr(module, class_name, None)
        bot: Bot | None = kind() if hasattr(kind, "choose") and callable(kind) else None
    except Exception as error:
        raise BotError("bots.broken", path=file, cause=f"{type(error).__name__}: {error}") from error
    if bot is None:
        raise BotError("bots.no-class", path=file, text=class_name)
    return bot
