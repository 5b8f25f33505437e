from hypothesis import given
from hypothesis import strategies as st

from pesten import parse_rules, write_record
from pesten.look_back.analysis import Analysis, Progress
from pesten.look_back.turns import turns_of
from tests.engine.test_any_rules import seeded, seeds
from tests.look_back.records import ask, opened, played
from tests.strategies import accepted_texts


@seeded(10)
@given(text=accepted_texts(), seed=seeds, data=st.data())
def test_a_round_under_any_rules_opens_and_each_turn_can_be_tried(text, seed, data):
    players = data.draw(st.sampled_from(parse_rules(text).player_counts()))
    match = played(text, players, seed=seed)
    found = opened(write_record(match))["opened"]
    last = ask("positions", record=found["record"], first=found["summary"]["moves"])
    assert [position["round"]["phase"] for position in last] == ["over"]
    for turn in turns_of(match.played[0][1], 0)[0][-4:]:
        work = Analysis([turn], Progress())
        work.work(seconds=0)
        assert work.progress.surveys[0].deals > 0
