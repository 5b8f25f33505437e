import pickle
import random
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

import pesten
from pesten import lab
from pesten.bots import BotError
from pesten.engine.playouts.playout import tally_rounds
from pesten.lab import runner, tasks
from tests.tabletop import house

RANDOM = ["random"] * 4
FORGETFUL = """
    import random
    import numpy

    calls = []

    class Mine:
        def choose(self, view):
            calls.append(view)
            print("thinking")
            pick = random.randrange(99) + numpy.random.randint(99) + len(calls)
            return view.legal_moves[pick % len(view.legal_moves)]
"""
FUSSY = """
    class Mine:
        def choose(self, view):
            if len(view.hand) == 10:
                {}
            return view.legal_moves[0]
"""


def figures(report):
    return replace(report, cpu_seconds=0, interrupted=False)


class Lazy(Executor):
    """Sends everything through pickle, and plays a task only when its result is asked for."""

    def __init__(self):
        self.open = self.most_open = 0

    def submit(self, task, /, *arguments):
        sent, future = pickle.dumps((task, arguments)), Future()
        self.open += 1
        self.most_open = max(self.most_open, self.open)

        def result():
            self.open -= 1
            task, arguments = pickle.loads(sent)
            return pickle.loads(pickle.dumps(task(*arguments)))

        future.result = result
        return future


@pytest.fixture(scope="module")
def pool():
    with lab.worker_pool(2) as pool:
        yield pool


def test_random_bots_are_played_by_the_playout_loop_and_skill_is_not_counted_in(monkeypatch):
    tally = tally_rounds(pesten.load_rules("standaard"), RANDOM, 1, 0, 300)
    report = lab.simulate("standaard", RANDOM, 300, 1, skill_rounds=10)
    assert (report.rounds, report.decisions, report.skill.rounds) == (300, tally.decisions, 10)
    assert report.wins == [tally.wins_by_seat[seat] for seat in range(4)]
    assert [firing.times for firing in report.fires] == [tally.fires[rule] for rule in range(4)]

    monkeypatch.setattr(tasks, "deal_numbered", None)
    assert lab.simulate("standaard", RANDOM, 300, 1, skill_rounds=0).wins == report.wins


@pytest.mark.parametrize("bots", [RANDOM, ["normal", "random"], ["FILE", "FILE", "random"]], ids=str)
def test_the_result_is_the_same_however_the_rounds_are_spread(bots, bot_file, pool, monkeypatch):
    bots = [bot_file(FORGETFUL) if bot == "FILE" else bot for bot in bots]
    rules = house('[cards.aas]\neffects = ["reverse"]')

    def run(**how):
        return figures(lab.simulate(rules, bots, 300 if bots == RANDOM else 25, 5, skill_rounds=6, **how))

    alone = run()
    assert run(executor=pool, jobs=2) == alone
    with ThreadPoolExecutor(3) as threads:
        assert run(executor=threads, jobs=3) == alone
    monkeypatch.setattr(runner, "_MOST_ROUNDS_A_TASK", 1)
    assert run(executor=Lazy()) == alone


def test_only_a_few_tasks_are_under_way_at_a_time(monkeypatch):
    monkeypatch.setattr(runner, "_MOST_ROUNDS_A_TASK", 1)
    executor = Lazy()
    lab.simulate("standaard", RANDOM, 100, 1, skill_rounds=0, executor=executor, jobs=2)
    assert executor.most_open == 6


def test_a_task_carries_its_bot_with_it(bot_file, pool):
    bot = bot_file(FUSSY.format("pass"))

    def delete(done, total):
        Path(bot.removesuffix(":Mine")).unlink(missing_ok=True)

    assert (
        lab.simulate("standaard", [bot, bot], 30, 1, skill_rounds=0, executor=pool, progress=delete).rounds
        == 30
    )


def test_a_bot_leaves_the_callers_generator_and_output_alone(bot_file, capsys):
    before = random.getstate()
    lab.simulate("standaard", [bot_file(FORGETFUL), "random"], 2, 1)
    assert random.getstate() == before
    assert capsys.readouterr().out == ""


def test_an_interrupted_comparison_has_the_first_rounds_of_each_rule_set():
    def press(done, total):
        if done > 200:
            raise KeyboardInterrupt

    with pytest.raises(lab.Interrupted) as stop:
        lab.compare(["standaard", "extra"], RANDOM, 10**9, 1, skill_rounds=0, executor=Lazy(), progress=press)
    assert [(report.rules, report.interrupted) for report in stop.value.reports] == [
        ("standaard", True),
        ("extra", True),
    ]
    for report in stop.value.reports:
        assert figures(report) == figures(
            lab.simulate(report.rules, RANDOM, report.rounds, 1, skill_rounds=0)
        )


@pytest.mark.parametrize(
    ("fault", "reason", "cause"),
    [
        ("1 / 0", "raised", "ZeroDivisionError: division by zero"),
        ("raise SystemExit", "raised", "SystemExit"),
        ("return 'JOKER'", "illegal", "JOKER"),
        ("return None", "illegal", "None"),
    ],
)
def test_a_failing_bot_is_reported_so_that_one_round_shows_it_again(bot_file, pool, fault, reason, cause):
    bots = ["random", bot_file(FUSSY.format(fault))]

    def failure(**how):
        with pytest.raises(lab.BotFailure) as failed:
            lab.simulate("standaard", bots, seed=2, skill_rounds=0, **how)
        return failed.value

    first = failure(executor=pool)
    assert (first.reason, first.values["cause"]) == (f"lab.failure.{reason}", cause)
    assert (first.values["seed"], first.values["seat"], len(first.view.hand)) == (2, 1, 10)
    assert (fault in first.trace) == (reason == "raised")
    for again in failure(), failure(first=first.values["round"], rounds=1):
        assert (again.values, again.view) == (first.values, first.view)


def test_a_bot_that_ends_its_process_gives_one_clear_error(bot_file):
    bot = bot_file(FUSSY.format("import os; os._exit(1)"))
    with lab.worker_pool(1) as pool, pytest.raises(lab.LabError, match=r"worker|rekenproces"):
        lab.simulate("standaard", [bot, bot], seed=1, executor=pool)


@pytest.mark.parametrize(
    ("source", "reason"),
    [("class Mine(", "broken"), ("raise SystemExit", "broken"), ("class Mine: pass", "no-class")],
)
def test_a_file_without_a_bot_is_refused_before_any_round(bot_file, source, reason):
    with pytest.raises(BotError) as refusal:
        lab.simulate("standaard", [bot_file(source), "random"], executor=Executor())
    assert refusal.value.reason == f"bots.{reason}"


@pytest.mark.parametrize("wrong", [{"rounds": 0}, {"jobs": 0}, {"first": -1}, {"skill_rounds": -1}], ids=str)
def test_a_count_that_makes_no_sense_is_refused(wrong):
    with pytest.raises(lab.LabError, match=next(iter(wrong))):
        lab.simulate("standaard", RANDOM, **wrong)


def test_with_one_card_each_the_seat_that_begins_has_the_advantage_in_either_direction():
    for direction in ("clockwise", "anticlockwise"):
        rules = house(f'hand_size = 1\ndirection = "{direction}"')
        seats = lab.simulate(rules, RANDOM, 600, 1, skill_rounds=0).seats
        assert [seat.after_dealer for seat in seats] == [1, 2, 3, 0]
        assert seats[0].advantage.low > 0 > seats[-1].advantage.high


def test_rounds_that_nobody_wins_are_counted_apart():
    report = lab.simulate(house("reshuffle = false\nhand_size = 12"), RANDOM, 100, 1, skill_rounds=0)
    assert report.blocked == 100 - sum(report.wins) > 0
    assert report.never_ends.value == report.blocked / 100
    assert sum(seat.share.value for seat in report.seats) == pytest.approx(1)


def test_being_allowed_to_draw_by_choice_does_not_pass_for_skill():
    assert lab.simulate(house('draw_when = "choice"'), RANDOM, 1, 1, skill_rounds=60).skill.share.high < 0.6
