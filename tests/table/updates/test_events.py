import asyncio
import random

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import pesten
from pesten.engine.moves import KNOCK
from pesten.protocol.messages import Stage
from pesten.store.sqlite import SqliteStore
from tests.strategies import accepted_texts
from tests.table.rig import Rig, play


async def compare_after_each_move(path, rules, chance):
    rig = Rig(SqliteStore(path))
    names = [f"Speler{seat}" for seat in range(chance.choice(rules.player_counts()[:4]))]
    people = await rig.start(*names, rules=rules, race=0)
    for _ in range(30):
        if people[0].now.table.stage is not Stage.PLAYING:
            break
        view = people[0].now.view
        if view.owing and chance.random() < 0.5:
            await play(people[view.owing[0]], KNOCK)
        else:
            await play(people[view.turn], chance.choice(people[view.turn].now.view.legal_moves))
        for name, stayed in zip(names, people, strict=True):
            fresh = await rig.arrive(name)
            assert stayed.now.view == fresh.now.view
            # A card that waits for a challenge acts a move later, which begins a new line.
            assert " ".join(stayed.now.story) == " ".join(fresh.now.story)
            await fresh.close()
    await rig.close()
    await rig.store.close()


@settings(
    max_examples=15, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
@given(text=accepted_texts(), seed=st.integers(0, 1000))
def test_the_news_of_each_move_adds_up_to_what_a_new_connection_is_told(tmp_path_factory, text, seed):
    path = tmp_path_factory.mktemp("news") / "tables.sqlite3"
    asyncio.run(compare_after_each_move(path, pesten.parse_rules(text), random.Random(seed)))
