"""The lab with bots that are objects, classes or functions."""

import threading

import pytest

import pesten
from pesten import lab
from pesten.lab import stalls
from tests.lab.tournaments.classroom import Last, bot


class Counting:
    name = "random"  # which must not make it the built-in one

    def __init__(self):
        self.calls = 0

    def choose(self, view):
        self.calls += 1
        return view.legal_moves[self.calls % len(view.legal_moves)]


def figures(bots, **how):
    report = lab.simulate("standaard", bots, 12, 1, skill_rounds=0, **how)
    return report.wins, report.decisions


def test_an_object_starts_each_round_as_it_was_given():
    mine = Counting()
    given = figures([mine, "random"])
    assert given == figures([Counting, "random"]) == figures([lambda: Counting(), "random"])
    assert given != figures(["random", "random"])
    assert mine.calls == 0


def test_an_object_travels_to_a_worker_and_one_that_cannot_is_named():
    with lab.worker_pool(1) as pool:
        assert figures([Last(), "random"], executor=pool) == figures([Last(), "random"])
        with pytest.raises(pesten.BotError, match="<lambda>"):
            figures([lambda: Last(), "random"], executor=pool)


def test_what_gives_no_bot_is_refused():
    locked = Last()
    locked.lock = threading.Lock()
    for given, reason in [(locked, "bots.no-copy"), (dict, "bots.no-choose")]:
        with pytest.raises(pesten.BotError) as refusal:
            figures([given, "random"])
        assert refusal.value.reason == reason
    with pytest.raises(TypeError, match="choose"):
        figures([7, "random"])


def test_an_object_that_fails_is_named():
    class Careless:
        def choose(self, view):
            return view.legal_moves[99]

    with pytest.raises(lab.BotFailure, match=r"^Careless .*IndexError"):
        figures(["random", Careless()])


def test_a_bot_that_hangs_is_named_while_it_does(monkeypatch):
    told, lines = threading.Event(), []

    class Stuck(Last):
        def choose(self, view):
            told.wait(30)
            return super().choose(view)

    monkeypatch.setattr(stalls, "_SECONDS", 0.01)
    monkeypatch.setattr(stalls, "print", lambda line, **_: (lines.append(line), told.set()), raising=False)
    figures(["random", Stuck], lang="en")
    assert lines[0].startswith("Stuck has been thinking")
    assert "round 0 (seed 1)" in lines[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_file_loads_however_an_editor_saved_it(tmp_path, encoding):
    (tmp_path / "zoe.PY").write_text(bot(name="Zoë"), encoding=encoding, newline="\r\n")
    assert type(pesten.load_bot(f"{tmp_path / 'zoe.PY'}:Zoë")).__name__ == "Zoë"
