"""One entry in its process, and the limits that it is held to."""

import io
import os
from contextlib import closing

import pytest

import pesten
from pesten.bots.running import next_move
from pesten.lab.tournaments.entries import find_entries
from pesten.lab.tournaments.messages import Limits, Receiver, Sender, Setup
from pesten.lab.tournaments.remote_bot import RemoteBot
from tests.lab.tournaments.classroom import bot, folder_with

RULES = pesten.load_rules("standaard")
VIEW = pesten.Round.deal(RULES, 2, seed=1).view(1)
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs signals")


def remote(folder, source, seconds=5):
    [entry], _ = find_entries([f"{folder_with(folder, {'mine.py': source}) / 'mine.py'}:Bot"])
    return closing(RemoteBot(Setup(entry.entrant, RULES, Limits(seconds, 100))))


@pytest.mark.parametrize("rules", ["kroeg", "populair+teams"])
def test_a_view_arrives_as_it_was_and_stays_so(rules):
    game, pipe, sent = pesten.Round.deal(pesten.load_rules(rules), 4, seed=3), io.BytesIO(), []
    sender = Sender(pipe)
    while not game.over:
        sent.append(game.view(1))
        sender.send("choose", sent[-1])
        game.apply(*next_move(game, [pesten.load_bot("normal")] * 4))
    receiver = Receiver(io.BytesIO(pipe.getvalue()), game.rules)
    assert [receiver.receive()[1] for _ in sent] == sent


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "seconds", "reason", "shown"),
    [
        ("print('hier'); input()", 5, "raised", "EOFError"),
        ("raise KeyboardInterrupt", 5, "raised", "line 3"),
        ("for _ in range(10**9): pass", 0.05, "time", "line 3"),
        ("import time; time.sleep(20)", 0.05, "time", "line 3"),
        pytest.param("sum(range(10**10))", 0.01, "time", "", marks=on_posix),  # no thread gets a turn
        ("import os; print('dag', flush=True); os._exit(3)", 5, "exit", "dag"),
        ("import os; os.write(1, b'x' * 10**6)", 5, "output", "xxx"),
        ("self.kept = b'x' * 150 * 10**6", 5, "memory", ""),
    ],
)
def test_a_fault_is_told_with_its_reason(tmp_path, fault, seconds, reason, shown):
    with remote(tmp_path, bot(fault), seconds) as mine:
        mine.begin(1)
        [told] = mine.ask([("choose", VIEW)] * 2)
    assert told.reason == reason
    assert shown in str(told)


@on_posix
def test_time_in_which_a_bot_gets_no_core_does_not_count(tmp_path):
    wake = "subprocess.Popen(['sh', '-c', f'sleep 0.8; kill -CONT {os.getpid()}'])"
    source = "import os, signal, subprocess\n" + bot(f"{wake}; os.kill(os.getpid(), signal.SIGSTOP)")
    with remote(tmp_path, source, 0.2) as mine:
        mine.begin(1)
        assert mine.ask([("choose", VIEW)]) == [str(VIEW.legal_moves[0])]


def test_printing_at_every_move_does_not_add_up(tmp_path):
    with remote(tmp_path, bot("print('♥' * 20_000)")) as mine:
        mine.begin(1)
        assert mine.ask([("choose", VIEW)] * 5) == [str(VIEW.legal_moves[0])] * 5


def test_a_file_that_is_slow_to_run_is_not_run_for_every_round(tmp_path):
    trying = "import time\nopen('runs', 'a').write('.')\nend = time.process_time() + 0.05\n"
    with remote(tmp_path, bot() + trying + "while time.process_time() < end: pass") as mine:
        for seed in range(5):
            mine.begin(seed)
    assert (tmp_path / "runs").read_text() == ".."


def test_the_bots_in_a_file_are_its_own_classes_that_are_no_part_of_another(tmp_path):
    source = "from pesten.bots import Hard\n" + "".join(bot(name=name) for name in ("Base", "Other", "_Own"))
    source += "class Smart(Base): pass\nclass Node(Other):\n  def __init__(self, parent): pass\nAlias = Hard"
    with remote(tmp_path, source) as mine:
        assert mine.load() == ["Other", "Smart"]
