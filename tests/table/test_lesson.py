"""The guided round, and the level of a seated bot."""

from itertools import permutations

import pytest

from pesten.language.catalogue import LANGUAGES, topic
from pesten.protocol import commands
from pesten.protocol.messages import Stage
from tests.table.rig import agree, do, member, move, play, refusal


async def begin(rig, rules="standaard"):
    await rig.lay(rules)
    (anna,) = await rig.seat("Anna")
    await do(anna, commands.Learn())
    return anna


async def follow(rig, anna, own_choices=("3D", "9D", "AD"), until=None):
    """Gives each sentence that was shown."""
    said, free = [], iter(("QD", *own_choices))
    while anna.now.table.stage is Stage.PLAYING:
        step = anna.now.hand.lesson
        said += [step.text] * (step.text not in said)
        if until is not None and step.move == until:
            break
        if step.move or anna.now.view.legal_moves:
            await play(anna, step.move or next(free))
        else:
            await rig.wait(1)
    return said


@pytest.mark.parametrize("own_choices", list(permutations(("3D", "9D", "AD"))))
async def test_whatever_the_learner_chooses_every_sentence_comes_and_they_win(rig, own_choices):
    anna = await begin(rig, "populair")
    said = await follow(rig, anna, own_choices)
    refusals = ("not-now", "knock-first", "not-alone")
    assert said == [
        text.format(name="Tulp") for key, text in topic("en", "lesson").items() if key not in refusals
    ]
    assert (anna.now.table.stage, anna.now.table.winners) == (Stage.FINISHED, ["Anna"])
    assert anna.now.table.lesson


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_sentences_are_short(lang):
    assert max(len(text.split()) for text in topic(lang, "lesson").values()) <= 14


async def test_another_move_is_refused_with_the_engines_reason_or_the_lessons(rig):
    anna = await begin(rig)
    assert await refusal(anna, move(anna, "4S")) == "move.does-not-fit"
    await follow(rig, anna, until="2S")
    assert await refusal(anna, move(anna, "3D")) == "lesson.not-now"
    await follow(rig, anna, until="JH:D")
    assert await refusal(anna, move(anna, "JH:S")) == "lesson.not-now"


async def test_the_knock_waits_for_the_learner_also_over_a_restart(rig):
    anna = await begin(rig)
    await follow(rig, anna, until="knock")
    await rig.restart()
    anna = await rig.arrive("Anna")
    await rig.wait(600)
    assert await refusal(anna, move(anna, "AD")) == "lesson.knock-first"
    await play(anna, "knock", "AD")
    assert anna.now.table.winners == ["Anna"]


async def test_a_rematch_is_an_ordinary_game(rig):
    anna = await begin(rig)
    await follow(rig, anna)
    await do(anna, commands.Rematch())
    assert anna.now.table.stage is Stage.PLAYING
    assert (anna.now.hand.lesson, anna.now.table.lesson) == (None, False)


async def test_there_is_no_lesson_at_a_table_with_others(rig):
    await rig.lay()
    anna, _ = await rig.seat("Anna", "Bob")
    assert await refusal(anna, commands.Learn()) == "lesson.not-alone"


async def test_only_the_host_changes_a_bots_level_and_only_a_bots(rig):
    await rig.lay()
    anna, bob = await rig.seat("Anna", "Bob")
    await do(anna, commands.AddBot("easy"))
    await agree(anna, bob)
    tulp = member(anna, "Tulp").id
    assert await refusal(bob, commands.SetBot(tulp, "hard")) == "table.host-only"
    assert await refusal(anna, commands.SetBot(tulp, "genius")) == "table.no-such-bot"
    assert await refusal(anna, commands.SetBot(bob.now.you.member, "hard")) == "table.not-a-bot"
    await do(anna, commands.SetBot(tulp, "hard"))
    assert member(bob, "Tulp").bot == "hard"
