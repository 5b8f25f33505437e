import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pesten
from pesten.rulefile import PRESETS
from tests.tabletop import position

NAMES = ["Oma Riet", "# Daan", "Zoë | end"]


def played(preset="extra", rounds=2):
    match = pesten.Match(pesten.load_rules(preset), NAMES, rounds, seed=3)
    while not match.over:
        pesten.play_round(match.deal(), [pesten.load_bot("random", seed=1)] * 3)
    return match


@pytest.fixture(scope="module")
def lines():
    return pesten.write_record(played()).splitlines()


def refusal(lines):
    with pytest.raises(pesten.RecordError) as refused:
        pesten.read_record("\n".join(lines))
    assert f"line {refused.value.line}: " in refused.value.explain("en")
    assert f"regel {refused.value.line}: " in refused.value.explain("nl")
    return refused.value


def index_of(lines, start, nth=0):
    return [index for index, line in enumerate(lines) if line.startswith(start)][nth]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_record_replays_to_the_same_match(preset):
    match = played(preset)
    again = pesten.read_record(pesten.write_record(match))
    assert (again.score, again.players, again.rules) == (match.score, NAMES, match.rules)
    assert [game.events for _, game in again.played] == [game.events for _, game in match.played]


def test_an_unfinished_round_can_be_played_on():
    match = pesten.Match(pesten.load_rules("standaard"), NAMES, seed=1)
    game = match.deal()
    game.apply(game.turn, game.legal_moves(game.turn)[0])
    _, again = pesten.read_record(pesten.write_record(match)).played[0]
    assert again.view(0) == game.view(0)
    assert pesten.play_round(again, [pesten.load_bot("normal")] * 3) is not None


def test_rules_and_players_may_change_between_rounds():
    match = played(rounds=1)
    match.rules, match.players, match.rounds = pesten.load_rules("mau-mau"), ["Els", *NAMES], 2
    pesten.play_round(match.deal(), [pesten.load_bot("normal")] * 4)
    again = pesten.read_record(pesten.write_record(match))
    assert [(names, game.rules) for names, game in again.played] == [(n, g.rules) for n, g in match.played]


def test_a_round_that_was_not_dealt_has_no_record():
    match = pesten.Match(pesten.load_rules("standaard"), ["A", "B"])
    match.add(position("6H", ["9H", "4S"]))
    with pytest.raises(pesten.SetupError):
        pesten.write_record(match)


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", " \n")]
)
def test_a_record_survives_being_saved_by_another_editor(lines, encoding, newline):
    saved = newline.join([*lines[:1], "# with a comment", *lines[1:]]).encode(encoding)
    assert pesten.read_record(saved).score == played().score


@pytest.mark.parametrize(
    ("start", "nth", "replacement", "says"),
    [
        ("pesten", 0, "pesten record 2", "version 2"),
        ("pesten", 0, "Dear diary", "not a Pesten record"),
        ("| hand_size", 0, "| hand_sise = 8", "hand_size"),
        ("player 1", 0, "player 1 oma riet", "already"),
        ("player 1", 0, "player 1 \x1b[31m", "\\x1b"),
        ("dealer", 0, "dealer 7", "no seat 7"),
        ("dealer", 1, "dealer 9", "expected ‘dealer"),
        ("shuffle", 0, "shuffle 2H 3H", "not the cards"),
        ("shuffle", 0, "shuffle 1H", "not a card"),
        ("shuffle", 0, "shufle 2H", "expected ‘shuffle’"),
        ("shuffle", 1, "shufle 2H", "expected ‘shuffle’"),
        ("1 ", 0, "l 7H", "‘l 7H’ is not a move"),
        ("1 ", 0, "1 banana", "not a card or a move"),
        ("1 ", 0, "2 draw", "not your turn"),
        ("winner", 0, "winner none", "expected ‘winner"),
        ("round", 1, "round 3", "expected ‘round 2’"),
    ],
)
def test_a_damaged_line_is_refused_with_its_number(lines, start, nth, replacement, says):
    index = index_of(lines, start, nth)
    error = refusal([*lines[:index], replacement, *lines[index + 1 :]])
    assert error.line == index + 1
    assert says in error.explain("en")


def test_a_missing_reshuffle_is_blamed_on_the_move_that_needs_it(lines):
    index = next(
        at for at, line in enumerate(lines) if line.startswith("shuffle") and lines[at - 1][0].isdigit()
    )
    assert refusal(lines[:index] + lines[index + 1 :]).line == index


def test_a_shuffle_too_many_is_refused(lines):
    index = index_of(lines, "winner")
    assert refusal([*lines[:index], "shuffle 2H", *lines[index:]]).line == index + 1


def test_a_record_that_is_cut_off_anywhere_is_refused(lines):
    for length in [*range(0, len(lines), 7), len(lines) - 1]:
        assert refusal(lines[:length]).line <= max(length, 1)


def test_nothing_may_follow_the_end(lines):
    assert refusal([*lines, "0 draw"]).line == len(lines) + 1


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.data())
def test_any_damage_gives_a_match_or_a_line_number(lines, data):
    text = "\n".join(lines).encode()
    start = data.draw(st.integers(0, len(text)))
    junk = data.draw(st.binary(max_size=4) | st.sampled_from([b"\n", b"9" * 5000, b"\n\xc2\xb2 x\n"]))
    damaged = text[:start] + junk + text[start + data.draw(st.integers(0, 30)) :]
    try:
        outcome = len(pesten.read_record(damaged).played)
    except pesten.RecordError as error:
        outcome = error.line and error.explain("en")
    assert outcome
