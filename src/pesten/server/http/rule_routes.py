"""The routes about rules, each paid for by the address that asks."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from aiohttp import web

from pesten.api.errors import Denied, language_among
from pesten.api.rules import RULE_ROUTES, Question
from pesten.language.catalogue import Words
from pesten.server.app_state import APP_STATE, language
from pesten.server.http import site
from pesten.server.http.body import read_body

EDITOR_PATH = "/rules"
# One thread of their own, so that heavy rule files wait for each other, and no bot waits for them.
_WORKER = ThreadPoolExecutor(1, "rules")


def rule_routes() -> list[web.RouteDef]:
    return [
        web.get(EDITOR_PATH, _editor),
        *(web.route(method, path, partial(_answer, work)) for (method, path), work in RULE_ROUTES.items()),
    ]


async def _editor(request: web.Request) -> web.Response:
    return site.page(request, "editor/page.js")


async def _answer(work: Callable[[Question], bytes], request: web.Request) -> web.Response:
    """One file costs a hundred times what another does, so an address pays for the time that it takes."""
    state, lang = request.app[APP_STATE], request.query.get("lang")
    words = Words(language_among(lang) if lang else language(request))
    question = Question(words, await read_body(request), state.url(request) + EDITOR_PATH)
    allowance = state.limiter.rule_work(state.address(request))

    def paid_for() -> bytes:
        # Looked at again here, since the requests that were ahead in the queue have only now been paid.
        if allowance.borrow(0):
            raise Denied(429, "server.too-many-rules")
        began = time.thread_time()
        try:
            return work(question)
        finally:
            allowance.borrow((time.thread_time() - began) * 1000)

    body = await asyncio.get_running_loop().run_in_executor(_WORKER, paid_for)
    response = web.Response(body=body, content_type="application/json")
    response.enable_compression()
    return response
