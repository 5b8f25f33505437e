"""The routes that need no table: about rules and about records. The address that asks pays for their time."""

from collections.abc import Callable
from functools import partial

from aiohttp import web

from pesten.api.errors import language_among
from pesten.api.records import RECORD_ROUTES
from pesten.api.rules import RULE_ROUTES, SHEET_PATHS, Question
from pesten.api.timed_answer import timed_answer
from pesten.language.catalogue import Words
from pesten.protocol.http import MAX_MESSAGE_BYTES, MAX_RECORD_BYTES
from pesten.server.app_state import APP_STATE, language
from pesten.server.http.body import read_body
from pesten.server.http.pages import EDITOR_PATH


def routes() -> list[web.RouteDef]:
    return [
        web.route(method, path, partial(_answer, work))
        for (method, path), work in (RULE_ROUTES | RECORD_ROUTES).items()
    ]


async def _answer(work: Callable[[Question], bytes], request: web.Request) -> web.Response:
    state, lang = request.app[APP_STATE], request.query.get("lang")
    words, address = Words(language_among(lang) if lang else language(request)), state.address(request)
    if work in RECORD_ROUTES.values():
        workers, most, allowance_of = state.for_records, MAX_RECORD_BYTES, state.limiter.record_work
    else:
        workers = state.for_sheets if request.path in SHEET_PATHS else state.for_editor
        most, allowance_of = MAX_MESSAGE_BYTES, state.limiter.rule_work
    question = Question(words, await read_body(request, most), state.url(request) + EDITOR_PATH)
    packed = "gzip" in request.headers.get("Accept-Encoding", "")
    async with state.limiter.in_line(address, workers):
        allowance = allowance_of(address)  # only now, since the jobs that were ahead have just been paid for
        status, body, seconds = await workers.run(timed_answer, work, question, packed)
        allowance.borrow(seconds * 1000)
    headers = {"Content-Encoding": "gzip"} if packed else {}
    return web.Response(body=body, status=status, content_type="application/json", headers=headers)
