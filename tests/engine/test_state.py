import pickle

import pytest

import pesten
from pesten.engine.build import COMPILED
from pesten.engine.chance import Shuffler
from pesten.engine.plan import plan_for
from pesten.engine.state import State
from tests.engine.house import counts, table
from tests.tabletop import play


@pytest.mark.skipif(COMPILED, reason="compiled fields cannot be listed, or given values of any type")
def test_a_copy_forgets_no_field():
    state = State(plan_for(pesten.load_rules("standaard"), 2), 0, Shuffler(), None)
    fields = [name for name in State.__slots__ if name not in ("plan", "shuffler", "journal")]
    for name in fields:
        setattr(state, name, [[name]])
    twin = state.copy(None)
    assert twin.plan is state.plan
    assert [getattr(twin, name) for name in fields] == [[[name]] for name in fields]


def test_effects_that_wait_for_the_end_of_a_run_survive_a_pickle():
    text = '[cards.7]\neffects = [{ again = "any", cards = "same suit", acts = "last" }]'
    game = table(text, "7H 2H 9S 9C", "4H 4D")
    play(game, "7H", "2H")
    twin = pickle.loads(pickle.dumps(game))
    play(twin, "pass")
    assert counts(twin) == (2, 4)
