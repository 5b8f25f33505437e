"""`pesten join` as people run it."""

import asyncio
import re
import subprocess
from contextlib import ExitStack

import pytest

from tests.server.rig import PATIENCE, PESTEN, environment, run_pesten

# It holds up the match, so that the restart is sure to fall in the middle of it.
WAITING_BOT = """
import pathlib, time

class First:
    def choose(self, view):
        while view.moves_made > 5 and not pathlib.Path(__file__).with_name("go on").exists():
            time.sleep(0.01)
        return view.legal_moves[0]
"""


@pytest.fixture
def start(tmp_path):
    """Every process has the same data folder, as on one computer."""
    with ExitStack() as stack:

        def start(*arguments):
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            command = [*PESTEN, "join", *arguments]
            process = subprocess.Popen(command, env=environment(tmp_path / "home"), encoding="utf-8", **pipes)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


async def finish(process):
    printed, complaints = await asyncio.to_thread(process.communicate, timeout=PATIENCE)
    assert (process.returncode, complaints) == (0, "")
    return printed


@pytest.mark.slow
async def test_three_bots_finish_a_match_through_a_restart_and_its_record_replays(
    own_server, start, tmp_path
):
    server, visitor = await own_server()
    (tmp_path / "mine.py").write_text(WAITING_BOT)
    code = await visitor.new_table(rounds=2, start_at=3)
    watcher = await visitor.hello(code)
    link = f"{server.url}/t/{code[:3].lower()}-{code[3:]}"
    bots = [start(link, "--bot", bot) for bot in ("normal", "normal", f"{tmp_path}/mine.py:First")]
    await watcher.until(lambda: watcher["round"] and watcher["round"]["moves_made"] > 5)
    await server.restart()
    (tmp_path / "go on").touch()

    for bot in bots:
        printed = await finish(bot)
        assert "The connection is lost" in printed
        assert re.search("wins the match|share the win", printed)
    summary = await visitor.summary(code)
    assert (summary["state"], sorted(summary["players"])) == ("finished", ["First", "Normal", "Normal 2"])
    (tmp_path / "record.txt").write_text((await visitor.get(f"/api/tables/{code}/record"))[1], "utf-8")
    replay = run_pesten(tmp_path, "replay", tmp_path / "record.txt")
    assert replay.returncode == 0
    assert f"2 rounds, {summary['moves']} moves" in replay.stdout
    assert server.log.read_text() == ""


@pytest.mark.slow
async def test_a_join_that_was_killed_gets_its_seat_back(visitor, start):
    code = await visitor.new_table()
    link, host = f"{visitor.url}/t/{code}", await visitor.join(code, "Anna")
    await host.do("agree", rules_number=1)

    def bram():
        return [(member["name"], member["present"]) for member in host["table"]["members"][1:]]

    first = start(link, "--name", "Bram")
    await host.until(lambda: bram() == [("Bram", True)])
    first.kill()
    await host.until(lambda: bram() == [("Bram", False)])
    second = start(link, "--name", "Bram", "--plain")
    await host.until(lambda: bram() == [("Bram", True)])

    second.stdin.write("1\n")  # agrees
    second.stdin.flush()
    await host.until(lambda: host["table"]["stage"] == "playing")
    await host.do("stop")
    assert await asyncio.to_thread(second.wait, PATIENCE) == 0


async def test_the_address_of_a_server_starts_a_new_table(visitor, start):
    printed = await finish(start(visitor.url, "--name", "Oma"))
    code = re.search(rf"pesten join {visitor.url}/t/(\w+)", printed)[1]
    assert (await visitor.summary(code))["players"] == ["Oma"]


async def test_a_spectator_takes_no_seat_and_keeps_no_secret(visitor, start, tmp_path):
    code, _ = await visitor.playing("Anna", "Bram")
    assert "Bram" in await finish(start(f"{visitor.url}/t/{code}", "--watch"))
    assert (await visitor.summary(code))["players"] == ["Anna", "Bram"]
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ((), "There is no table with this code"),
        (("--bot", "nobody"), "There is no bot"),
        (("--name", " "), "name"),
    ],
)
def test_a_mistake_gets_one_line(server, tmp_path, options, complaint):
    result = run_pesten(tmp_path, "join", f"{server.url}/t/222222", *options)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert complaint in result.stderr
