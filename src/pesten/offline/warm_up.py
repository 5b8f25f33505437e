"""The part of a start that a browser does only once, since it keeps a snapshot of Python's memory after it.

A snapshot cannot hold compiled extensions, so nothing here may import msgspec.
"""

from importlib import import_module
from pkgutil import walk_packages

from pesten.language.catalogue import LANGUAGES, Words, topic
from pesten.rulefile import PRESETS, preset

_LAYERS = ("bots", "engine", "language", "record", "rulefile", "rules")
_FOR_LATER_IMPORTS = ("datetime", "decimal", "secrets", "urllib.parse", "uuid")
_TOPICS = ("cards", "effects", "sheet", "story", "table")


def warm_up() -> None:
    for layer in _LAYERS:
        package = import_module(f"pesten.{layer}")
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    for name in _FOR_LATER_IMPORTS:
        import_module(name)
    for name in PRESETS:
        preset(name)
    for lang in LANGUAGES:
        Words(lang).join("ab")
        for name in _TOPICS:
            topic(lang, name)
