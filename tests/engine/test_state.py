import pickle

import pytest

import pesten
from pesten.engine.build import COMPILED
from pesten.engine.chance import Shuffler
from pesten.engine.plan import plan_for
from pesten.engine.state import State
from pesten.engine.turn.progress import Progress
from tests.engine.house import counts, table
from tests.tabletop import play


@pytest.mark.skipif(COMPILED, reason="compiled fields cannot be listed, or given values of any type")
def test_a_copy_forgets_no_field():
    state = State(plan_for(pesten.load_rules("standaard"), 2), 0, Shuffler(), None, Progress())
    fields = [name for name in vars(state) if name not in ("plan", "shuffler", "journal", "progress")]
    for name in fields:
        setattr(state, name, [[name]])
    for name in vars(state.progress):
        setattr(state.progress, name, name)
    twin = state.copy(None)
    assert twin.plan is state.plan
    assert [getattr(twin, name) for name in fields] == [[[name]] for name in fields]
    assert vars(twin.progress) == {name: name for name in vars(state.progress)}


def test_the_progress_holds_the_decisions_of_seats_that_are_not_on_turn():
    game = table('[cards.3]\neffects = ["pass 1"]', "3H 9S 9C", "4H 4D", "KC KD")
    play(game, "3H", "give:9S")
    progress = game.view(None)._progress
    assert progress.player == 0
    assert [(decision.seat, decision.to) for decision in progress.pending] == [(1, 2), (2, 0)]
    assert pesten.Round.from_view(game.view(2)).view(2)._progress == progress


def test_effects_that_wait_for_the_end_of_a_run_survive_a_pickle():
    text = '[cards.7]\neffects = [{ again = "any", cards = "same suit", acts = "last" }]'
    game = table(text, "7H 2H 9S 9C", "4H 4D")
    play(game, "7H", "2H")
    twin = pickle.loads(pickle.dumps(game))
    play(twin, "pass")
    assert counts(twin) == (2, 4)
