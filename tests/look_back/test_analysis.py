import random

import msgspec
import pytest

from pesten import PestenError, Round, read_record, write_record
from pesten.look_back import analysis, turns
from pesten.look_back.analysis import Analysis, Progress
from pesten.look_back.turns import Turn, turns_of
from tests.look_back.records import analysed, ask, blunder, played, staged


@pytest.fixture(autouse=True)
def _less_work(monkeypatch):
    monkeypatch.setattr(analysis, "_SURVEY_BATCHES", 4)
    monkeypatch.setattr(analysis, "_CHECK_BATCHES", 8)
    monkeypatch.setattr(analysis, "_DEALS", 25)


def finished(some_turns):
    work = Analysis(some_turns, Progress())
    work.work(seconds=1000)
    assert work.done
    return work


def test_a_blunder_is_found_with_what_was_better():
    report = analysed(blunder())
    first = report["mistakes"][0]
    assert (first["position"], first["made_card"], first["better_card"]) == (0, "7S", "7H")
    assert (first["made"], first["better"]) == ("play 7 of Spades", "play 7 of Hearts")
    assert first["chance"] < first["better_chance"] == 100
    assert report["points"][0]["chance"] == first["chance"]
    assert report["points"][-1] == {"position": 7, "chance": 0, "margin": 0}


def test_a_winner_who_played_it_right_is_told_of_no_mistake():
    report = analysed(staged(["7H 7S 5S", "7C 9S 9C"], "7D", "7H 7S 5S"))
    assert (report["mistakes"], report["choices"]) == ([], 3)
    assert {point["chance"] for point in report["points"]} == {100}


def test_hidden_cards_change_nothing():
    """The second player's hand and the stock differ, and all that the first player sees is the same."""
    own, moves = "7H 7S 5S", "7S 5S 9S"
    records = [
        staged([own, "7C 9S 9C"], "7D", moves, stock="KD QD"),
        staged([own, "2H 9S JD"], "7D", moves, stock="4C 8H"),
    ]
    one, other = (finished(turns_of(read_record(record).played[0][1], 0)[0][:2]) for record in records)
    assert one.mistakes()
    assert one.progress == other.progress


@pytest.mark.slow
def test_redealing_what_a_seat_cannot_see_changes_nothing_in_a_whole_round():
    real = turns_of(played("extra").played[0][1], 0)[0][-6:]
    redealt = [
        Turn(turn.position, Round.from_view(turn.view, seed=7).view(0), turn.made, turn.judged)
        for turn in real
    ]
    assert finished(real).progress == finished(redealt).progress


def test_the_result_does_not_depend_on_how_the_work_is_sliced():
    game = played(players=2, seed=3).played[0][1]
    progress, slices = Progress(), 0
    while not (work := Analysis(turns_of(game, 0)[0], progress)).done:
        assert work.mistakes() == []
        work.work(seconds=0)
        progress, slices = msgspec.json.decode(msgspec.json.encode(work.progress), type=Progress), slices + 1
    assert slices > 5
    assert progress == finished(turns_of(game, 0)[0]).progress


def test_moves_that_are_equal_by_symmetry_are_no_mistakes():
    """Hearts and clubs can change places without changing anything, though single deals do differ."""
    for move in ("5H", "5C"):
        game = read_record(staged(["5H 5C 9H 9C", "3D 4D 6S KS"], "5D", move)).played[0][1]
        view = turns_of(game, 0)[0][0].view
        work = finished([Turn(position, view, game.moves[0][1], True) for position in range(6)])
        assert work.progress.checks, "luck makes some look worse at first"
        assert work.mistakes() == []


def test_picking_the_best_of_many_equal_moves_rarely_raises_a_false_alarm(monkeypatch):
    """Coins take the place of playouts, for 400 rounds of 20 choices among five moves."""
    coins = random.Random(1)
    monkeypatch.setattr(
        analysis, "_batch", lambda _, moves, *__: (40, [coins.getrandbits(40) for _ in moves])
    )
    monkeypatch.setattr(analysis, "_CHECK_BATCHES", 50)
    game = Round.from_position(played().rules, ["3H 4H 5H 6H 9H", "3C"], "KH")
    some = [Turn(position, game.view(0), game.legal_moves(0)[0], True) for position in range(20)]
    alarms = sum(bool(finished(some).mistakes()) for _ in range(400))
    assert 0 < alarms <= 400 * analysis.FALSE_ALARMS


def test_a_team_wins_together():
    match = played('extends = "standaard"\nteams = "pairs"')
    winner = match.played[0][1].winner
    ends = [analysed(write_record(match), (winner + step) % 4)["points"][-1]["chance"] for step in (1, 2)]
    assert ends == [0, 100]


def test_a_cheat_is_a_point_of_the_graph_and_is_not_judged():
    record = staged(["5H 9C 4H", "8S 9S KS"], "6H", "cheat:9C", rules='extends = "kroeg"')
    first = turns_of(read_record(record).played[0][1], 0)[0][0]
    assert not first.judged
    assert finished([first]).estimates()[0].turn.moves[0] in first.view.legal_moves


def test_a_seat_that_never_had_a_turn_has_only_its_end():
    report = analysed(staged(["7H 7S 5S", "7C 9S 9C"], "7D", "7H 7S 5S"), seat=1)
    assert (len(report["points"]), report["choices"], report["share"]) == (1, 0, 1)


def test_of_a_long_round_the_last_choices_are_judged_and_the_graph_still_covers_all():
    game = played('extends = "standaard"\npacks = 4\nhand_size = 40\ndraw_when = "choice"', 2).played[0][1]
    found, skipped = turns_of(game, 0)
    assert skipped > 0
    assert sum(turn.judged for turn in found) == turns.MOST_CHOICES
    assert len(found) <= turns.MOST_CHOICES + turns.MOST_OTHERS
    assert found[0].position < 10
    assert max(len(turn.moves) for turn in found) <= 8


@pytest.mark.parametrize(
    "progress",
    [
        {"surveys": [[[1, 1, 1], 30, 9]]},
        {"surveys": [[[1, 1], 0, 9]]},
        {"surveys": [[[1], 30, 9]] * 99},
        {"checks": [[1, 1, 0, 30, 1]]},
    ],
)
def test_progress_of_another_round_is_refused(progress):
    with pytest.raises(PestenError, match=r"does not belong|hoort niet"):
        ask("analysis", record=blunder(), seat=0, progress=progress)
