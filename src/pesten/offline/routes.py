"""The server's routes, as far as they mean something on one device."""

import asyncio
import re
import time
from collections.abc import Callable
from typing import cast
from urllib.parse import parse_qsl, urlsplit

from msgspec.json import encode

from pesten.api.errors import Denied, language_among, refusal, status_of
from pesten.api.reading import read_as
from pesten.api.records import RECORD_ROUTES
from pesten.api.rules import FUN_PATH, RULE_ROUTES, FunQuestion, Question
from pesten.api.tables import number_in, wanted_table
from pesten.language.catalogue import Words
from pesten.offline.errors import for_page
from pesten.offline.store import BrowserStore, Database, Excerpt
from pesten.offline.tables import Session, Tables
from pesten.protocol.codes import TABLES_PATH
from pesten.store import Store
from pesten.table.book.history import Keeping, history
from pesten.table.book.spreadsheet import spreadsheet
from pesten.table.table import Table

_ROUTES = RULE_ROUTES | RECORD_ROUTES
_TABLE = re.compile(TABLES_PATH + r"/(?P<code>\w+)(?P<part>/record|/history|/history\.csv)?")
_BACKUP_PATH = "/api/backup/check"
_FUN_SECONDS = 4.0  # longer than at a server, since nobody else waits and nothing is compiled


class Backend:
    """What the worker holds. `editor` is the address of the editor's page."""

    def __init__(self, database: Database, editor: str) -> None:
        self._tables = Tables(BrowserStore(database))
        self._editor = editor

    def connect(self, code: str, send: Callable[[str], object]) -> Session:
        return Session(self._tables, code, send)

    async def ask(self, method: str, address: str, body: str, lang: str) -> str:
        """The status, a space, and the body of the answer."""
        question = Question(Words(language_among(lang)), body.encode(errors="replace"), self._editor)
        try:
            status, answer = await self._answer(method, address, question)
        except Exception as error:
            told = for_page(error)
            status, answer = status_of(told), encode(refusal(told, question.words.lang))
        return f"{status} {answer.decode()}"

    async def _answer(self, method: str, address: str, question: Question) -> tuple[int, bytes]:
        _, _, path, query, _ = urlsplit(address)
        if work := _ROUTES.get((method, path)):
            return 200, work(question)
        if path == FUN_PATH:
            return await _fun_check(question)
        if path == _BACKUP_PATH:
            return 200, await _summary_of_backup(question.body)
        if path == TABLES_PATH:
            return 200, encode({"code": await self._tables.create(*await wanted_table(question.body))})
        if found := _TABLE.fullmatch(path):
            table = await self._tables.find(found["code"])
            return 200, await _about(table, found["part"], dict(parse_qsl(query)), question.words)
        raise Denied(404, "server.no-route")


async def _about(table: Table, part: str | None, query: dict[str, str], words: Words) -> bytes:
    match part:
        case "/record":
            return (await table.record(number_in(query, "match"), number_in(query, "round"))).encode()
        case "/history":
            return encode(await history(table.book, table.name, Keeping(), words, number_in(query, "before")))
        case "/history.csv":
            return "".join([piece async for piece in spreadsheet(table.book, words)]).encode()
    return encode(table.summary())


async def _fun_check(question: Question) -> tuple[int, bytes]:
    from pesten.lab.fun_check.worker import answers  # only now, so that no game waits for it

    asked = read_as(FunQuestion, question.body)
    for answer in answers(asked.text, asked.players, question.words.lang, time.time() + _FUN_SECONDS):  # noqa: B007
        await asyncio.sleep(0.005)  # the editor's other questions go in between
    return 400 if "reason" in answer else 200, encode(answer)


async def _summary_of_backup(body: bytes) -> bytes:
    try:
        table = await Table.load(cast("Store", Excerpt(body)), "")
        assert table is not None
        await table.close()  # or the bots of a slow table would play on
        summary = encode(table.summary())
    except Exception as error:  # the entries come from a file, so they can be wrong in any way
        raise Denied(400, "offline.backup.damaged") from error
    if table.is_damaged:  # it would open, but without its round
        raise Denied(400, "offline.backup.damaged")
    return summary
