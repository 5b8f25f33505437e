"""Rules as a table holds them. Reading and comparing long ones takes a while, so that is done aside."""

from collections import deque
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from pesten.language.catalogue import LANGUAGES, Words
from pesten.language.changes import changes
from pesten.protocol.messages import Proposed
from pesten.rulefile import export_rules, restore_rules
from pesten.rules.first_release import in_first_words
from pesten.rules.ruleset import Rules
from pesten.table.asides import Aside

Result = TypeVar("Result")

_QUICK = 2500  # characters, which is more than any preset has


class TableRules:
    """One for each text, shared by all tables that play by it."""

    def __init__(self, text: str, rules: Rules) -> None:
        self.text = text
        self.rules = rules
        self.player_counts = rules.player_counts()
        # For a client of the first release, if it can follow these rules but not read them.
        said = in_first_words(rules) if text else None
        self.in_first_words = None if said is None or said == rules else export_rules(said)


class Comparison:
    """What proposed rules would change, in each language."""

    def __init__(self, proposed: str, in_force: str) -> None:
        self.texts = proposed, in_force
        new, old = restore_rules(proposed), restore_rules(in_force)
        self.told = {
            lang: Proposed(
                new.name.in_language(lang) if new.name else "", changes(Words(lang), new, old), in_force
            )
            for lang in LANGUAGES
        }


NO_RULES = TableRules("", Rules())
_in_use: WeakValueDictionary[str, TableRules] = WeakValueDictionary()
_lately: deque[TableRules] = deque(maxlen=32)


def table_rules(text: str) -> TableRules:
    return _in_use.get(text) or _keep(_read(text))


async def read_aside(aside: Aside, text: str) -> TableRules:
    """After this, `table_rules` has them at once."""
    return _in_use.get(text) or _keep(await aside_if_long(aside, _read, text))


async def aside_if_long(aside: Aside, work: Callable[..., Result], *texts: str) -> Result:
    result: Result = work(*texts) if max(map(len, texts)) <= _QUICK else await aside(work, *texts)
    return result


def _read(text: str) -> TableRules:
    return TableRules(text, restore_rules(text))


def _keep(read: TableRules) -> TableRules:
    _lately.append(kept := _in_use.setdefault(read.text, read))
    return kept
