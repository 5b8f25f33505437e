from itertools import count

import pytest

import pesten
from pesten.lab.fun_check.sample import Samples
from pesten.lab.fun_check.verdict import marks_of, standard_marks, verdict
from pesten.lab.fun_check.worker import answers
from pesten.language.catalogue import Words
from pesten.rulefile import PRESETS
from pesten.rules.ruleset import PLAYER_COUNTS
from tests.known_rules import ENDLESS
from tests.tabletop import house


def glanced(rules, rounds, players=4):
    samples = Samples(rules, players)
    while samples.even.rounds < rounds:
        samples.advance()
    return samples


def findings(text, rounds, lang="en"):
    found = verdict(Words(lang), glanced(house(text), rounds))
    return found, {finding.topic: finding for finding in found.findings}


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 4])
def test_the_stored_figures_still_describe_the_standard_game(players):
    samples = glanced(pesten.load_rules("standaard"), 200, players)
    for name, stored in vars(standard_marks(players)).items():
        now = getattr(marks_of(samples), name)
        assert not now.exceeds(stored), f"{name}: run scripts/standard_marks.py"
        assert not stored.exceeds(now), f"{name}: run scripts/standard_marks.py"
    assert verdict(Words("en"), samples).tone == "fine"


def test_there_are_stored_figures_for_every_table_size():
    assert all(standard_marks(players).moves.value > 0 for players in PLAYER_COUNTS)


def test_a_few_rounds_are_called_too_few():
    found, about = findings("", 3)
    assert found.headline == "Too few rounds to tell yet."
    assert about["seats"].tone == about["length"].tone == "unsure"
    assert found.note.startswith("From 3 rounds between 4 computer players, reckoning 5 seconds a move.")


def test_long_rounds_and_full_hands_are_named_in_the_headline():
    found, about = findings("packs = 3\nhand_size = 30", 14, "nl")
    assert found.headline.startswith("Let op: een ronde duurt erg lang en je komt vaak met heel veel kaarten")
    assert found.tone == about["length"].tone == about["hand"].tone == "warning"
    assert about["length"].text.endswith("in plaats van 4 minuten.")


def test_rules_that_never_end_get_their_cause_at_once():
    found = verdict(Words("en"), Samples(pesten.parse_rules(ENDLESS), 4))
    assert (found.headline, found.complete) == ("Careful: with these rules nobody wins a round.", True)
    assert found.findings[0].text.endswith("The likely cause is the rule for ‘Any card’.")


@pytest.mark.slow
@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_is_never_warned_of_and_its_headline_holds(name):
    samples, headlines = Samples(pesten.load_rules(name), 4), []
    for rounds in range(1, 61):
        while samples.even.rounds < rounds:
            samples.advance()
        headlines.append(verdict(Words("en"), samples).headline[:3])
    assert list(dict.fromkeys(headlines)) == ["Too", "Yes"]
    assert headlines == sorted(headlines)


def test_rounds_that_get_stuck_are_counted():
    _, about = findings("reshuffle = false\nhand_size = 12", 40)
    assert about["endless"].tone == "warning"
    assert about["endless"].text.endswith("of 40. In the standard game that hardly ever happens.")


def test_an_unfair_seat_is_named():
    _, about = findings('hand_size = 1\n[cards.x]\ncards = "red"\nwild = true', 100)
    assert about["seats"].text.startswith("The first player after the dealer is ahead")
    assert about["seats"].tone == "warning"
    assert about["length"].text.startswith("A round takes less than a minute instead of")


def test_asking_again_goes_on_where_the_clock_stopped_the_last_answer():
    def ask(ticks):
        clock = (tick / 1000 for tick in count())
        return list(answers('extends = "extra"', 3, "en", ticks / 1000, clock.__next__))[-1]

    assert ask(2)["headline"] == "There was no time to finish a single round."
    assert 0 < ask(600)["rounds"] < ask(600)["rounds"]
