import csv
import json
from html.parser import HTMLParser

import pytest

import pesten
from pesten import lab
from pesten.engine.playouts.playout import deal_numbered
from pesten.lab.formatting import fitted
from tests.lab.tournaments.classroom import Last, bot, folder_with

MARKUP = "=1+1 & 'x' [red].py"
SOUND = {
    "random.py": "import random, tools\ncalls = []\n"
    + bot("calls.append(1); return tools.pick(view, len(calls) + random.randrange(9) + hash('a'))"),
    "tools.py": "def pick(view, number): return view.legal_moves[number % len(view.legal_moves)]",
    MARKUP: ("# Zoë\n" + bot("assert len(view.hand) < 10, '<script>\\x1b[2J'")).encode("cp1252"),
}
BROKEN = {
    "syntax.py": "class Bot(",
    "empty.py": "",
    "nested.py": bot() + "import pesten\npesten.lab.tournament('.')",
    "none.py": bot("return None"),
    "exits.py": bot("raise SystemExit"),
}


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    folder = folder_with(tmp_path_factory.mktemp("class"), SOUND | BROKEN)
    return lab.tournament([folder, "longest-suit"], rounds=16, seed=1, jobs=3)


def by_name(result):
    return {standing.bot: standing for standing in result.ranking}


@pytest.mark.slow
def test_broken_entries_come_last_with_their_reason(result):
    assert [(s.bot, s.faults[0].reason, s.share.value) for s in result.ranking[3:] if s.out] == [
        ("empty.py", "no-bot", 0),
        ("exits.py:Bot", "exit", 0),
        ("nested.py", "raised", 0),
        ("none.py:Bot", "illegal", 0),
        ("syntax.py", "raised", 0),
    ]
    assert result.skipped == ["tools.py"]


def test_a_costly_fault_is_not_paid_for_in_every_round(result):
    assert by_name(result)["exits.py:Bot"].forfeits == 4  # the third is in its second deal


def test_the_others_get_the_same_result_without_them_and_on_one_core(result, tmp_path):
    alone = lab.tournament(["longest-suit", folder_with(tmp_path, SOUND)], rounds=16, seed=1, jobs=1)
    for ours, theirs in zip(alone.ranking, result.ranking[:3], strict=True):
        assert (ours.bot, ours.share, ours.forfeits) == (theirs.bot, theirs.share, theirs.forfeits)
        assert alone.games[ours.bot] == result.games[ours.bot]
    assert alone.head_to_head == result.head_to_head


def test_a_bot_that_fails_now_and_then_loses_those_rounds_and_plays_on(result):
    standing = by_name(result)[f"{MARKUP}:Bot"]
    [fault] = standing.faults
    assert 0 < standing.forfeits == fault.times < standing.rounds == 16
    assert len(fault.position["hand"].split()) >= 10
    assert fault.game.seats.index(standing.bot) not in fault.game.winners
    assert pesten.read_record(fault.game.record).played[0][1].over


def test_a_fault_at_a_forced_move_is_placed_at_the_first_such_move(tmp_path):
    files = {"a.py": bot("if len(view.legal_moves) == 1: __import__('os')._exit(1)")}
    result = lab.tournament([folder_with(tmp_path, files), "random"], seed=1, deal=0)
    [fault] = by_name(result)["a.py:Bot"].faults
    game = deal_numbered(pesten.load_rules("standaard"), 2, 1, 0)
    for made in pesten.read_record(fault.game.record).played[0][1].moves:
        if len(game.legal_moves(0)) == 1:
            break
        game.apply(*made)
    assert (fault.reason, fault.move) == ("exit", game.view(0).moves_made + 1)


def test_the_games_of_a_deal_have_the_same_cards_and_swapped_seats(result):
    one, other = result.games["longest-suit"][:2]
    shuffles = [pesten.read_record(game.record).played[0][1].shuffles[0] for game in (one, other)]
    assert (one.seats, shuffles[0]) == (other.seats[::-1], shuffles[1])


@pytest.mark.parametrize("lang", ["nl", "en"])
def test_names_and_errors_stay_text_in_every_form(result, lang):
    tags, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.add(tag)
    parser.feed(page := result.as_html(lang))
    assert "&lt;script&gt;" in page
    assert "script" not in tags
    table = result.as_table(lang)
    assert MARKUP in table
    assert "\x1b" not in table + page
    assert f"'{MARKUP}:Bot" in [row["bot"] for row in csv.DictReader(result.as_csv().splitlines())]


def test_long_paths_stay_apart_where_there_is_little_room():
    names = ["/home/teacher/class/anna.py:Bot", "/home/teacher/class/sem/bot.py:Bot", "normal"]
    assert list(fitted(names, 12).values()) == ["anna.py:Bot", "sem/bot.py:…", "normal"]


def test_the_json_has_the_ranking_best_first(result):
    ranking = json.loads(result.as_json())["ranking"]
    shares = [entry["share"] for entry in ranking]
    assert shares == sorted(shares, key=lambda share: -share["value"])
    assert all(share["low"] <= share["value"] <= share["high"] for share in shares)
    assert [(entry["bot"], entry["forfeits"]) for entry in ranking] == [
        (standing.bot, standing.forfeits) for standing in result.ranking
    ]


@pytest.mark.parametrize("address", ["javascript:alert(1)", "pesten.nl", "https://a.nl/#b", "http://["])
def test_the_viewer_must_be_a_web_address(result, address):
    with pytest.raises(lab.LabError, match="localhost"):
        result.as_html(viewer=address)


@pytest.mark.slow
def test_objects_play_in_teams_with_interruptions_and_both_partners_win():
    result = lab.tournament(
        [Last(), "normal", "easy", "longest-suit"], "kroeg+teams", rounds=1, seed=1, jobs=1
    )
    assert (result.players, result.equal_share) == (4, 0.5)
    assert sum(standing.wins for standing in result.ranking) == 2 * result.rounds
    assert [standing.forfeits for standing in result.ranking] == [0] * 4
    assert any(" challenge" in game.record or " throw:" in game.record for game in result.games["Last"])


def test_an_interrupted_tournament_has_whole_cycles():
    def press(done, total):
        if done >= 8:
            raise KeyboardInterrupt

    with pytest.raises(lab.TournamentInterrupted) as stop:
        lab.tournament(["normal", "random", "easy"], seed=1, jobs=1, progress=press)
    assert [standing.rounds for standing in stop.value.result.ranking] == [4, 4, 4]
