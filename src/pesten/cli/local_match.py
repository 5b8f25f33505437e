"""Wires a local match together: its database, its table, a screen, and its record afterwards."""

import asyncio
import logging
import logging.handlers
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pesten.bots import BUILT_IN
from pesten.cli.screens import show_table
from pesten.client.local import new_table, sit_down, unfinished_table
from pesten.errors import PestenError
from pesten.language.catalogue import Words
from pesten.language.errors import harmless
from pesten.protocol.messages import Stage
from pesten.rulefile import load_rules
from pesten.store.folder import data_folder
from pesten.store.sqlite import SqliteStore
from pesten.table.table import Table
from pesten.terminal.typed import meaning


@dataclass(frozen=True)
class Wishes:
    humans: list[str] | None
    bots: list[str] | None
    rules: str
    rounds: int | None
    oldest: str | None
    seed: int | None
    resume: bool
    offer_resume: bool
    record: Path | None
    pace: float | None
    plain: bool


def run(wishes: Wishes, words: Words) -> None:
    if wishes.record is not None and not _may_become_a_file(wishes.record):
        raise PestenError("cli.no-place-for-record", path=str(wishes.record))
    store = SqliteStore(data_folder() / "games.sqlite3")
    with asyncio.Runner() as runner:
        try:
            table = runner.run(unfinished_table(store)) if wishes.resume or wishes.offer_resume else None
            if wishes.resume and table is None:
                raise PestenError("cli.nothing-to-resume")
            if table is None or not (wishes.resume or _wants_to_resume(table, words)):
                table = runner.run(_new_table(store, wishes, words))
            try:
                with _logs_held_back():
                    runner.run(_play(table, wishes, words))
            except KeyboardInterrupt:
                print()
            runner.run(_say_goodbye(table, wishes, words))
        finally:
            runner.run(store.close())


def _may_become_a_file(path: Path) -> bool:
    try:
        return path.parent.is_dir() and not path.is_dir()
    except OSError:  # a name that is too long, or a folder that is not ours to look in
        return False


def _wants_to_resume(table: Table, words: Words) -> bool:
    info = table.summary().table
    print(words("cli.unfinished", players=words.join(info.seats), round=info.round))
    try:
        while (answer := meaning(input(f"{words('cli.resume')} ").strip() or "yes")) not in ("yes", "no"):
            pass
    except (EOFError, KeyboardInterrupt):
        print()
        sys.exit(0)
    return answer == "yes"


async def _new_table(store: SqliteStore, wishes: Wishes, words: Words) -> Table:
    humans = [words("cli.player")] if wishes.humans is None else wishes.humans
    bots = wishes.bots if wishes.bots is not None else ["normal"] * 3 if len(humans) == 1 else []
    rules = load_rules(wishes.rules)
    return await new_table(
        store, rules, humans, list(map(_lasting, bots)), wishes.rounds, wishes.seed, wishes.oldest
    )


def _lasting(bot: str) -> str:
    """A name that still means this bot when the match is resumed from another folder."""
    file, _, class_name = bot.rpartition(":")
    if bot.lower() in BUILT_IN:
        return bot.lower()
    # Unlike Path's, this expanduser leaves a ~name alone that is no user's, as a shell does.
    return f"{Path(os.path.expanduser(file)).absolute()}:{class_name}" if file else bot  # noqa: PTH111


async def _play(table: Table, wishes: Wishes, words: Words) -> None:
    scripted = not (sys.stdin and sys.stdin.isatty())
    async with sit_down(table, words.lang, wishes.plain, wishes.pace, scripted) as party:
        await show_table(party, words, wishes.plain)


async def _say_goodbye(table: Table, wishes: Wishes, words: Words) -> None:
    summary = table.summary()
    if summary.table.stage not in (Stage.FINISHED, Stage.LOBBY):
        print(words("cli.left"))
        if wishes.record is None:
            return
    record = await table.record()
    usual = data_folder() / "records" / f"{time.strftime('%Y-%m-%d-%H%M')}-{table.code}.txt"
    for path in filter(None, (wishes.record, usual)):
        try:
            path.parent.mkdir(exist_ok=True)
            path.write_text(record, encoding="utf-8")
        except OSError as error:
            print(words("cli.record-failed", path=harmless(str(path)), cause=error.strerror), file=sys.stderr)
        else:
            print(words("cli.recorded", path=harmless(str(path))))
            return


@contextmanager
def _logs_held_back() -> Iterator[None]:
    """A failing bot's traceback is for after the game, not for the middle of the screen."""
    held = logging.handlers.MemoryHandler(1000, logging.CRITICAL, logging.StreamHandler(sys.stderr))
    logging.getLogger("pesten").addHandler(held)
    try:
        yield
    finally:
        logging.getLogger("pesten").removeHandler(held)
        held.close()
