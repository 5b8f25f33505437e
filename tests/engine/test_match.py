import pytest

import pesten
from tests.tabletop import play, position

NAMES = ["Oma", "Sem"]


def match_of(names=NAMES, **more):
    return pesten.Match(pesten.load_rules("standaard"), names, **more)


def finish(game):
    while not game.over:
        play(game, game.legal_moves(game.turn)[0].with_knock())
    return game


def reason_of(call):
    with pytest.raises(pesten.SetupError) as refusal:
        call()
    assert refusal.value.explain("nl") != refusal.value.explain("en")
    return refusal.value.reason


def test_one_seed_gives_the_same_match_and_a_fresh_shuffle_each_round():
    one, other = (
        [finish(match.deal()).shuffles[0] for _ in range(3)] for match in (match_of(seed=5), match_of(seed=5))
    )
    assert one == other
    assert len(set(one)) == 3


def test_a_round_counts_once_it_is_over():
    match = match_of(seed=1)
    game = match.deal()
    assert (match.score.rounds, match.winners) == (0, [])
    finish(game)
    assert (match.score.rounds, match.winners) == (1, [NAMES[game.winner]])


def test_the_next_round_waits_for_this_one_and_none_follows_the_last():
    match = match_of(rounds=1, seed=1)
    game = match.deal()
    assert reason_of(match.deal) == "setup.round-not-over"
    finish(game)
    assert reason_of(match.deal) == "setup.match-over"
    assert len(match.played) == 1


def test_the_score_and_the_deal_follow_a_player_to_another_seat():
    match = match_of()
    match.add(finish(position("6H", ["3H", "4C"])))
    match.players = ["Noor", "Sem", "Oma"]
    assert (match.deal().dealer, match.winners) == (2, ["Oma"])


def test_a_round_with_another_number_of_seats_is_refused():
    assert reason_of(lambda: match_of().add(position("6H", ["3H", "4C", "5C"]))) == "setup.other-players"


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"names": ["Oma"]}, "setup.players"),
        ({"names": ["Oma", "OMA"]}, "setup.name-taken"),
        ({"names": ["Oma", ""]}, "setup.bad-name"),
        ({"names": ["Oma", " Sem"]}, "setup.bad-name"),
        ({"names": ["Oma", "S" * 25]}, "setup.bad-name"),
        ({"names": ["Oma", "S\x1b[2Jem"]}, "setup.bad-name"),
        ({"rounds": 0}, "setup.rounds"),
        ({"dealer": 2}, "setup.no-such-seat"),
    ],
)
def test_a_match_that_cannot_exist_is_refused(arguments, reason):
    assert reason_of(lambda: match_of(**arguments)) == reason
