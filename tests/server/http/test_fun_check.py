import asyncio
import os
import sys

import pytest

from pesten.api.errors import Denied
from pesten.server.http import fun_check
from pesten.server.http.fun_check import FunCheck
from pesten.server.limits import Limits, Rate
from tests.server.rig import PATIENCE, eventually

STANDARD = 'extends = "standaard"'
HANGS = "import time; input(); print('{\"rounds\": 1}', flush=True); time.sleep(120)"


async def post(visitor, **question):
    return await visitor.request("POST", "/api/rules/fun", json=question)


async def answered(visitor, **question):
    """On a busy machine the first answers may say that there was no time."""
    async with asyncio.timeout(2 * PATIENCE):
        while True:
            status, answer = await post(visitor, **question)
            if status != 503 and answer.get("rounds") != 0:
                return status, answer


@pytest.fixture
async def check():
    check = FunCheck()
    yield check
    await check.close()


async def test_rules_get_a_verdict_in_the_language_of_the_asker(visitor):
    status, verdict = await answered(visitor, text=STANDARD, players=2)
    assert status == 200
    assert [finding["topic"] for finding in verdict["findings"]][:3] == ["length", "hand", "endless"]
    assert "2 computer players" in verdict["note"]


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ({"text": "hand_size = "}, "rulefile."),
        ({"text": "packs = 1", "players": 10}, "setup.too-few-cards"),
        ({"text": STANDARD, "players": 11}, "server."),
    ],
)
async def test_a_question_that_cannot_be_played_is_refused(visitor, question, reason):
    status, refusal = await answered(visitor, **question)
    assert status == 400
    assert refusal["reason"].startswith(reason)


async def test_an_address_may_only_ask_so_often(own_server):
    _, visitor = await own_server(limits=Limits(fun_checks=Rate(1, 0.001)))
    await post(visitor, text=STANDARD)
    status, refusal = await post(visitor, text=STANDARD)
    assert (status, refusal["reason"]) == (429, "lab.fun.too-often")


@pytest.mark.skipif(os.name != "posix", reason="priorities work otherwise")
async def test_the_process_has_a_low_priority_and_ends_with_the_server(check):
    await check.ask(STANDARD, 4, "en")
    await eventually(lambda: check.process)
    process = check.process
    assert os.getpriority(os.PRIO_PROCESS, process.pid) == min(os.getpriority(os.PRIO_PROCESS, 0) + 10, 19)
    await check.close()
    assert process.returncode is not None


async def test_a_job_that_hangs_keeps_others_out_but_not_its_own_answer(check, monkeypatch):
    monkeypatch.setattr(fun_check, "COMMAND", [sys.executable, "-c", HANGS])
    monkeypatch.setattr(fun_check, "KILL_AFTER", PATIENCE)
    assert await check.ask(STANDARD, 4, "en") in ({"rounds": 1}, None)
    with pytest.raises(Denied) as refusal:
        await check.ask(STANDARD, 4, "en")
    assert refusal.value.reason == "lab.fun.busy"


async def test_a_job_that_hangs_is_killed_and_the_next_gets_a_new_process(check, monkeypatch):
    monkeypatch.setattr(fun_check, "COMMAND", [sys.executable, "-c", HANGS])
    monkeypatch.setattr(fun_check, "KILL_AFTER", 1)
    await check.ask(STANDARD, 4, "en")
    await eventually(lambda: check.process is None)
    monkeypatch.setattr(fun_check, "COMMAND", [sys.executable, "-c", "input(); print('{}\\n')"])
    monkeypatch.setattr(fun_check, "KILL_AFTER", PATIENCE)
    monkeypatch.setattr(fun_check, "_ANSWER_BY", PATIENCE)
    assert await check.ask(STANDARD, 4, "en") == {}
