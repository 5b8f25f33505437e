"""The server's routes, as far as they mean something on one device."""

import asyncio
import re
import time
from collections.abc import Callable
from typing import cast
from urllib.parse import parse_qs, urlsplit

from msgspec.json import encode

from pesten.api.errors import Denied, language_among, refusal, status_of
from pesten.api.reading import read_as
from pesten.api.records import RECORD_ROUTES
from pesten.api.rules import FUN_PATH, RULE_ROUTES, FunQuestion, Question
from pesten.api.tables import match_number, wanted_table
from pesten.language.catalogue import Words
from pesten.offline.errors import for_page
from pesten.offline.store import BrowserStore, Database, Excerpt
from pesten.offline.tables import Session, Tables
from pesten.protocol.codes import TABLES_PATH
from pesten.store import Store
from pesten.table.table import Table

_TABLE = re.compile(TABLES_PATH + r"/(?P<code>\w+)(?P<record>/record)?")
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
        if work := (RULE_ROUTES | RECORD_ROUTES).get((method, path)):
            return 200, work(question)
        if path == FUN_PATH:
            return await _fun_check(question)
        if path == _BACKUP_PATH:
            return 200, await _summary_of_backup(question.body)
        if path == TABLES_PATH:
            return 200, encode({"code": await self._tables.create(*await wanted_table(question.body))})
        if found := _TABLE.fullmatch(path):
            table = await self._tables.find(found["code"])
            if not found["record"]:
                return 200, encode(table.summary())
            return 200, (await table.record(match_number(parse_qs(query).get("match", [None])[0]))).encode()
        raise Denied(404, "server.no-route")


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
        return encode(table.summary())
    except Exception as error:  # the entries come from a file, so they can be wrong in any way
        raise Denied(400, "offline.backup.damaged") from error
