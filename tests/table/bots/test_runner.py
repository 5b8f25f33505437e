import asyncio

import pytest

import pesten
from pesten.bots import hard
from pesten.engine.events import KnockOwed
from pesten.protocol.messages import Settings
from pesten.table.bots import forgetting
from pesten.table.bots.runner import BotRunner
from pesten.table.state.match import MatchState, Member
from tests.table.rig import play
from tests.tabletop import position


async def easy_on_its_last_card(rig, monkeypatch, rules, forgets=True):
    monkeypatch.setattr(forgetting, "forgets_to_knock", lambda *occasion: forgets)
    hands = ["9H 5D", "4H 4D"]
    [anna] = await rig.position("6H", hands, rules=rules, bots=1, bot="easy")
    await play(anna, "9H!")
    await rig.wait(60)
    return anna


async def test_easy_knocks_when_it_remembers(rig, monkeypatch):
    anna = await easy_on_its_last_card(rig, monkeypatch, "", forgets=False)
    assert (anna.now.view.counts, anna.now.view.knocked) == ((1, 1), (0, 1))


async def test_easy_is_punished_for_a_knock_that_it_forgets(rig, monkeypatch):
    anna = await easy_on_its_last_card(rig, monkeypatch, "")
    assert anna.now.view.counts == (1, 5)


async def test_a_person_can_catch_easy(rig, monkeypatch):
    anna = await easy_on_its_last_card(rig, monkeypatch, 'knock = "catch"')
    assert anna.now.view.owing == (1,)
    await play(anna, "catch:1")
    assert anna.now.view.counts == (1, 5)


async def test_easy_can_owe_its_knock_until_it_plays_its_last_card(rig, monkeypatch):
    anna = await easy_on_its_last_card(rig, monkeypatch, 'knock = "last card"')
    assert (anna.now.view.counts, anna.now.view.owing) == ((1, 1), (1,))


@pytest.mark.parametrize(("bot", "least", "most"), [("easy", 35, 65), ("normal", 0, 0)])
def test_only_easy_forgets_and_the_seed_decides_when(bot, least, most):
    game = position("6H", ["9H 4H", "KC QC"])
    assert KnockOwed(0) in game.apply(0, "9H")
    matches = [
        MatchState(Settings(), seed, members=[Member(1, "Bot", bot)], seats=[1]) for seed in range(200)
    ]
    forgotten = [forgetting.forgets(match, game, 0) for match in matches]
    assert least <= sum(forgotten) <= most
    assert forgotten == [forgetting.forgets(match, game, 0) for match in matches]


async def test_hard_chooses_at_a_table_what_it_chooses_elsewhere():
    view = position("6H", ["3H 7H", "KC QC"]).view(0)
    assert await BotRunner(deadline=600).advise(view, 3) == hard.Hard(3).advise(view)
    assert str(await BotRunner().choose("hard", view, 3)) == "7H"


async def test_however_many_bots_search_the_loop_waits_for_one_step_at_most(monkeypatch):
    steps, step = [], hard.Search.step
    monkeypatch.setattr(hard.Search, "step", lambda search: steps.append(search) or step(search))
    view = pesten.Round.deal(pesten.load_rules("standaard"), 2, seed=1).view(1)
    thoughts = asyncio.gather(*(BotRunner(deadline=0).advise(view, seed) for seed in range(12)))
    while not thoughts.done():
        before = len(steps)
        await asyncio.sleep(0)
        assert len(steps) - before <= 1
    assert len(steps) == 12  # past its deadline, a search takes no second step
