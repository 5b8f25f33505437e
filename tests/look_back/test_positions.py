import codecs
import re

import pytest

from pesten import Match, PestenError, load_rules, read_record, write_record
from pesten.look_back.positions import STRETCH
from pesten.protocol.http import MAX_RECORD_BYTES
from pesten.rulefile import PRESETS
from pesten.server.http.site import FOLDER
from tests.look_back.records import ask, blunder, opened, played, staged


def all_positions(record, **body):
    found = []
    while stretch := ask("positions", record=record, first=len(found), **body):
        assert len(stretch) <= STRETCH
        found += stretch
    return found


def refusal(work, *arguments, **named):
    with pytest.raises(PestenError) as caught:
        work(*arguments, **named)
    return caught.value.explain("en")


@pytest.mark.parametrize("rules", PRESETS)
def test_every_position_has_all_cards_open_and_something_to_tell(rules):
    match = played(rules)
    game = match.played[0][1]
    positions = all_positions(write_record(match))
    assert [position["mover"] for position in positions] == [None, *(seat for seat, _ in game.moves)]
    for position in positions:
        stood = position["round"]
        assert list(map(len, position["hands"])) == stood["counts"]
        assert sum(stood["counts"]) + stood["stock_size"] + len(stood["discard"]) == len(game.rules.cards(4))
        assert set(position["playable"]) <= set(position["hands"][stood["turn"]])
        assert position["story"]
    assert positions[-1]["hands"] == [list(map(str, hand)) for hand in game.hands]


def test_a_long_round_comes_in_stretches_that_join_up():
    match = played('extends = "standaard"\npacks = 4\nhand_size = 18', players=10)
    steps = [position["round"]["step"] for position in all_positions(write_record(match))]
    assert len(steps) > STRETCH
    assert steps == list(range(len(match.played[0][1].moves) + 1))


def test_the_story_shows_what_was_drawn_and_calls_one_seat_you():
    drew = next(position for position in all_positions(blunder(), seat=1) if position["fresh"][0])
    assert (drew["story"], drew["fresh"]) == (["Fleur draws ♦K."], [["KD"], []])
    assert ["Je speelt ♠9."] in [each["story"] for each in all_positions(blunder(), seat=1, lang="nl")]


def test_a_cheat_that_nobody_saw_is_told():
    record = staged(["5H 9C 4D", "8S 9S KS"], "6H", "cheat:9C", rules='extends = "kroeg"')
    assert all_positions(record)[1]["story"][-1] == "That is cheating."


def test_a_file_lists_its_rounds_and_opens_each_with_its_own_rules_and_players():
    match = played(rounds=2)
    match.rules, match.players = load_rules("mau-mau"), ["Els", "Sem"]
    match.add(played("mau-mau", players=2).played[0][1])
    record = write_record(match)
    listed = opened(record)
    assert listed["opened"] is None
    assert [each["winners"] for each in listed["rounds"]] == [[game.winner] for _, game in match.played]
    for number, (names, game) in enumerate(match.played, 1):
        ((again_names, again),) = read_record(opened(record, round=number)["opened"]["record"]).played
        assert (again_names, again.rules, again.moves) == (names, game.rules, game.moves)
    assert refusal(opened, record, round=4) == "This record has no finished round 4."
    assert refusal(ask, "positions", record=record) == "Send a record of one round."


def test_teams_and_head_starts_come_along():
    rules = 'extends = "standaard"\nteams = "pairs"\nhead_start = { Opa = 3 }'
    found = opened(write_record(played(rules)))["opened"]
    assert found["teams"] == [[0, 2], [1, 3]]
    assert sorted(found["summary"]["winners"]) in found["teams"]
    assert ask("positions", record=found["record"])[0]["round"]["counts"] == [8, 5, 8, 8]


def test_a_round_that_is_under_way_shows_by_no_route():
    match = played()
    finished = opened(write_record(match))
    match.deal()
    assert opened(write_record(match)) == finished | {"unfinished": True}
    assert "no finished round 2" in refusal(opened, write_record(match), round=2)

    begun = Match(match.rules, match.players)
    begun.deal()
    record = write_record(begun)
    assert {
        refusal(opened, record),
        refusal(ask, "positions", record=record),
        refusal(ask, "analysis", record=record, seat=0),
    } == {"No round in this record has been played to its end."}


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "  \n\n").rstrip().encode(),
    ],
    ids=["bom", "crlf", "powershell", "loose"],
)
def test_a_file_as_people_save_it_opens_as_a_clean_one(save):
    record = write_record(played(players=2, names=["Zoë", "Ömer"]))
    assert opened(save(record)) == opened(record)


def test_a_damaged_file_is_refused_with_its_line():
    lines = blunder().split("\n")
    at = lines.index("0 5S")
    lines[at] = "0 KC"
    assert refusal(opened, "\n".join(lines)).startswith(f"line {at + 1}: ")
    assert "not a Pesten record" in refusal(opened, b"")


@pytest.mark.parametrize("route", ["positions", "analysis"])
def test_a_seat_must_be_at_the_table(route):
    assert "2" in refusal(ask, route, record=blunder(), seat=2)


def test_the_largest_file_that_the_page_sends_fits_a_request():
    megabytes = float(
        re.search(r"MOST_MEGABYTES = ([\d.]+)", (FOLDER / "look-back/viewer.js").read_text())[1]
    )
    assert 0.9 * MAX_RECORD_BYTES < megabytes * 1e6 * 4 / 3 < MAX_RECORD_BYTES - 100
