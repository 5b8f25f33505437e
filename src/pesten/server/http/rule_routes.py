"""Routes about rules alone, with no table. They take a preset's name or a file's content, never a path."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Annotated

import msgspec
from aiohttp import web

from pesten.editor.describe import Description, describe, presets, problem_of
from pesten.editor.form import form
from pesten.editor.requests import ToCheck, ToOpen, check, open_rules
from pesten.errors import RulesError
from pesten.language.catalogue import Words
from pesten.protocol.commands import Name
from pesten.rulefile import preset, restore_rules
from pesten.rules.ruleset import MAX_PLAYERS, MIN_PLAYERS
from pesten.server.app_state import APP_STATE, language
from pesten.server.errors import Denied, language_among
from pesten.server.http import site
from pesten.server.reading import read_as, read_body

EDITOR_PATH = "/rules"
# One thread of their own, so that heavy rule files wait for each other, and no bot waits for them.
_WORKER = ThreadPoolExecutor(1, "rules")


class _Describe(msgspec.Struct, forbid_unknown_fields=True):
    text: str | None = None
    preset: Name | None = None
    lang: Name | None = None
    players: Annotated[int, msgspec.Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)] = 4


def rule_routes() -> list[web.RouteDef]:
    return [
        web.get(EDITOR_PATH, _editor),
        web.get("/api/rules/presets", _presets),
        web.post("/api/rules/describe", _describe),
        web.get("/api/rules/form", _form),
        web.post("/api/rules/open", _open),
        web.post("/api/rules/check", _check),
    ]


async def _editor(request: web.Request) -> web.Response:
    return site.page(request, "editor/page.js")


async def _form(request: web.Request) -> web.Response:
    words = _words(request)
    return await _answer(request, lambda: msgspec.json.encode(form(words)))


async def _open(request: web.Request) -> web.Response:
    words, asked = _words(request), read_as(ToOpen, await read_body(request))
    return await _answer(request, lambda: msgspec.json.encode(open_rules(words, asked)))


async def _check(request: web.Request) -> web.Response:
    words, asked = _words(request), read_as(ToCheck, await read_body(request))
    page = request.app[APP_STATE].url(request) + EDITOR_PATH
    return await _answer(request, lambda: msgspec.json.encode(check(words, asked, page)))


async def _presets(request: web.Request) -> web.Response:
    words = _words(request)
    return await _answer(request, lambda: msgspec.json.encode(presets(words)))


async def _describe(request: web.Request) -> web.Response:
    asked = read_as(_Describe, await read_body(request))
    if asked.text is not None and asked.preset is not None:
        raise Denied(400, "editor.refused.text-or-preset")
    lang = _words(request, asked.lang).lang
    return await _answer(request, lambda: _description(asked.text, asked.preset, lang, asked.players))


@lru_cache(maxsize=32)  # everyone at a table asks the same
def _description(text: str | None, name: str | None, lang: str, players: int) -> bytes:
    words = Words(lang)
    try:
        # A table sends its rules written out in full, which may be longer than a rule file.
        rules = preset(name or "standaard") if text is None else restore_rules(text)
    except RulesError as error:
        return msgspec.json.encode(Description(problem=problem_of(words, error)))
    return msgspec.json.encode(describe(words, rules, players))


def _words(request: web.Request, lang: str | None = None) -> Words:
    lang = lang or request.query.get("lang")
    return Words(language_among(lang) if lang else language(request))


async def _answer(request: web.Request, work: Callable[[], bytes]) -> web.Response:
    """One file costs a hundred times what another does, so an address pays for the time that it takes."""
    state = request.app[APP_STATE]
    allowance = state.limiter.rule_work(state.address(request))

    def paid_for() -> bytes:
        # Looked at again here, since the requests that were ahead in the queue have only now been paid.
        if allowance.borrow(0):
            raise Denied(429, "server.too-many-rules")
        began = time.thread_time()
        try:
            return work()
        finally:
            allowance.borrow((time.thread_time() - began) * 1000)

    body = await asyncio.get_running_loop().run_in_executor(_WORKER, paid_for)
    response = web.Response(body=body, content_type="application/json")
    response.enable_compression()
    return response
