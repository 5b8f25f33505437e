"""What a table remembers and tells of a round is bounded, and the rest comes from the log."""

import random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pesten
from pesten.engine.views.shortening import deal_before, latest
from pesten.protocol import VERSION, commands
from tests.engine.test_any_rules import seeded
from tests.strategies import rule_sets
from tests.table.rig import Rig, play, refusal
from tests.table.test_evenings import MemoryStore

ENDLESS = 'extends = "standaard"\n[cards.any]\neffects = [{ draw = 1, who = "self" }]'
SHOW_ALL = ", ".join(['{ reveal = "everyone", to = "everyone" }'] * 8)
HEAVY = "packs = 8\nhand_size = 30\n" + "".join(
    f"[cards.r{n}]\ncards = 'any'\neffects = [{SHOW_ALL}]\n" for n in range(16)
)


async def played(rules, names, moves):
    rig = Rig(MemoryStore())
    people = await rig.start(*names, rules=pesten.parse_rules(rules), grace=None)
    for _ in range(moves):
        person = next(person for person in people if person.now.view.legal_moves)
        await play(person, person.now.view.legal_moves[0].with_knock())
    return rig, people


@pytest.mark.slow
async def test_a_rejoin_gets_the_end_of_the_story_and_the_rest_on_request():
    rig, (anna, _) = await played(ENDLESS, ["Anna", "Bob"], 1500)
    await rig.restart()
    back = await rig.arrive("Anna")
    story, earlier = list(back.now.story), back._last.earlier
    assert story[0] == "What happened earlier in this round is left out here."
    assert len(back.now.view.history) <= 1500 < earlier
    assert back.now.view.hand == anna.now.view.hand
    assert await refusal(back, commands.Story(earlier + 1)) == "table.stale"
    while earlier:
        answer = await back._ask(commands.Story(earlier))
        story, earlier = answer.story + story[1:], answer.earlier
    assert " ".join(story) == " ".join(anna.now.story)
    await rig.close()


@pytest.mark.parametrize("players", [2, 10])
async def test_no_update_is_large_however_much_a_card_does(players):
    names = [f"Speler {letter}" for letter in "ABCDEFGHJK"[:players]]
    rig, people = await played(HEAVY, names, 3)
    sizes = []
    hello = commands.Hello(VERSION, f"{names[0]}-has-a-long-enough-secret")
    await rig.table.attach(hello, lambda message: sizes.append(len(msgspec.json.encode(message))))
    for _ in range(6):
        person = next(person for person in people if person.now.view.legal_moves)
        await play(person, pesten.load_bot("normal", 1).choose(person.now.view))
    assert len(sizes) > 6
    assert max(sizes) < 40_000
    await rig.close()


@seeded(40)
@given(rules=rule_sets(), seed=st.integers(0, 1_000_000))
def test_all_that_follows_from_a_shortened_history_is_true(rules, seed):
    chance = random.Random(seed)
    game = pesten.Round.deal(rules, chance.choice(rules.player_counts()), seed=seed)
    for _ in range(40):
        if game.over:
            break
        game.apply(game.turn, chance.choice(game.legal_moves(game.turn) + game.cheats(game.turn)))
        kept = latest(game.events, chance.randrange(12))
        short = game._with_history(deal_before(kept, list(map(len, game.hands))) + kept)
        view = short.view(chance.randrange(game.players))
        known = view.knowledge()
        assert list(map(len, known.slots)) == list(view.counts)
        for seat, hand in enumerate(game.hands):
            assert set(known.surely_holds(seat)) <= set(hand) <= set(known.may_hold(seat))
        assert pesten.Round.from_view(view, seed).view(view.seat).hand == view.hand
