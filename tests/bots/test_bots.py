from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pesten
from pesten.bots import BUILT_IN, BotError
from pesten.bots.hard import Hard
from pesten.rulefile import PRESETS
from pesten.rules.ruleset import ByPlayers
from tests.engine.test_any_rules import seeded as examples
from tests.strategies import rule_sets
from tests.tabletop import house, play, position


def choice(name, game):
    return str(pesten.load_bot(name, seed=1).choose(game.view(game.turn)))


def test_longest_suit_plays_the_card_that_leaves_most_of_its_suit():
    assert choice("longest-suit", position("6H", ["9H 6S 4S KS 3H", "KC"])) == "6S"


def test_longest_suit_names_its_longest_suit_without_counting_the_jack():
    assert choice("longest-suit", position("6H", ["JH 4D 9D 3C", "KC"])) == "JH:D"
    assert choice("longest-suit", position("JS", ["JH 4H 9D 3D", "KC"])) == "JH:D"


def test_longest_suit_never_passes_or_draws_when_it_can_play():
    game = position("6H", ["7H 3H 4S 9S", "KC"])
    play(game, "7H")
    assert choice("longest-suit", game) == "3H"
    assert choice("longest-suit", position("6H", ["JOKER 4S 9S", "KC"], "3C", "populair")) == "JOKER"


def test_normal_plays_a_seven_first_when_another_card_can_follow():
    assert choice("normal", position("6H", ["3H 7H 4S", "KC QC", "KD QD"])) == "7H"


def test_normal_saves_a_wild_card():
    assert choice("normal", position("6H", ["JOKER 3H 4S 9D", "KC QC 5C 9C"], rules="extra")) == "3H"


def test_normal_attacks_a_player_who_is_nearly_out():
    assert choice("normal", position("6H", ["3H 2H 4S", "KC", "KD QD"], "3C 4C")) == "2H"


def test_normal_asks_for_the_suit_on_which_the_next_player_drew():
    game = position("6S", ["9H 4C JS 3D 3S", "KC QD 5D"], "5C 6C", turn=1)
    play(game, "draw")
    assert choice("normal", game) in ("JS", "3S")


def test_normal_passes_hands_round_only_when_that_brings_fewer_cards():
    assert choice("normal", position("6H", ["10H 3H 4S 9D 5C", "KC QC 4C", "KD"], rules="extra")) == "10H"
    assert (
        choice("normal", position("6H", ["10H 3H 4S", "KC QC 4C", "KD QD 5D 4D 3D"], rules="extra")) == "3H"
    )


def test_normal_answers_a_penalty_and_does_not_pay_to_go_out():
    game = position("6H", ["2H 9S", "2S 4D"], "3C 4C 5C 6C", "populair")
    play(game, "2H!")
    assert choice("normal", game) == "2S"
    assert choice("normal", position("6H", ["8H", "KC"], "3C 4C 5C", "populair")) == "draw"


@pytest.mark.parametrize("preset", PRESETS)
def test_normal_wins_more_rounds_than_easy(preset):
    rules, bots = pesten.load_rules(preset), [pesten.load_bot("normal"), pesten.load_bot("easy", 1)]
    winners = [pesten.play_round(pesten.Round.deal(rules, 2, seed % 2, seed), bots) for seed in range(60)]
    assert winners.count(0) > winners.count(1)


def test_easy_plays_when_it_can_and_mostly_picks_the_poorer_card():
    view = position("6H", ["3H 7H 4S", "KC QC"], "5C", house('draw_when = "choice"')).view(0)
    chosen = Counter(str(pesten.load_bot("easy", seed).choose(view)) for seed in range(100))
    assert chosen.keys() == {"3H", "7H"}
    assert chosen["3H"] > 75


def hasty(name):
    return Hard(1, playouts=4) if name == "hard" else pesten.load_bot(name, seed=1)


@pytest.mark.parametrize("name", BUILT_IN)
def test_hidden_cards_never_change_a_bots_choice(name):
    game = pesten.Round.deal(pesten.load_rules("extra"), 3, seed=5)
    differed = 0
    while not game.over:
        twin = pesten.Round.from_view(game.view(game.turn), seed=1)
        differed += twin.hands != game.hands
        chosen = hasty(name).choose(game.view(game.turn))
        assert hasty(name).choose(twin.view(game.turn)) is chosen
        game.apply(game.turn, f"{chosen}!")
    assert differed > 10


@examples(8)
@given(rules=rule_sets(), seed=st.integers(0, 1000), data=st.data())
def test_every_bot_plays_legally_under_any_rules(rules, seed, data):
    game = pesten.Round.deal(rules, data.draw(st.sampled_from(rules.player_counts())), seed=seed)
    for _ in range(25):
        if not game.over:
            view = game.view(game.turn)
            moves = [hasty(name).choose(view) for name in BUILT_IN]
            assert set(moves) <= {*view.legal_moves, *view.cheats}
            game.apply(game.turn, moves[seed % len(moves)].with_knock())


@examples(25)
@given(rules=rule_sets(), seed=st.integers(0, 1000), players=st.integers(2, 4), acts=st.booleans())
def test_every_bot_plays_the_end_of_a_round_under_any_rules(rules, seed, players, acts):
    rules = replace(
        rules, hand_size=ByPlayers.always(1 + seed % 2), last_card_acts=acts or rules.last_card_acts
    )
    game = pesten.Round.deal(rules, players if rules.makes_teams(players) else 4, seed=seed)
    for step in range(30):
        if not game.over:
            view = game.view(game.turn)
            moves = [hasty(name).choose(view) for name in BUILT_IN]
            assert set(moves) <= {*view.legal_moves, *view.cheats}
            game.apply(game.turn, moves[step % len(moves)].with_knock())


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize(
    "effect",
    [
        '{ demand = "suit", who = "next" }',
        '{ demand = "rank", who = "next" }',
        '{ give = 1, from = "next", to = "previous" }',
    ],
)
def test_every_bot_answers_the_last_card_of_an_empty_hand(name, effect):
    game = position(
        "6H", ["JH", "KC QC"], "4C 5C", house(f"last_card_acts = true\n[cards.jack]\neffects = [{effect}]")
    )
    play(game, "JH")
    while not game.over:
        game.apply(game.turn, hasty(name).choose(game.view(game.turn)))
    assert game.winner == 0


def test_whoever_runs_a_bot_knocks_for_it_also_on_going_out():
    game = position("6H", ["7H 3H", "KC QC"], "4C 5C 6C 9C", house("knock_going_out = true"))
    assert pesten.play_round(game, [pesten.load_bot("normal")] * 2) == 0
    assert len(game.stock) == 4


def test_a_bot_can_come_from_a_file(tmp_path):
    (tmp_path / "first.py").write_text("class First:\n    def choose(self, view): return view.legal_moves[0]")
    assert choice(f"{tmp_path / 'first.py'}:First", position("6H", ["9H 6S", "KC"])) == "9H"


def test_a_bots_file_can_import_the_modules_beside_it(tmp_path):
    (tmp_path / "my_taste.py").write_text("FAVOURITE = '6S'")
    (tmp_path / "mine.py").write_text(
        "import my_taste\nclass Mine:\n    def choose(self, view): return my_taste.FAVOURITE"
    )
    assert choice(f"{tmp_path / 'mine.py'}:Mine", position("6H", ["9H 6S", "KC"])) == "6S"


def test_a_file_that_raises_is_reported_with_the_line(tmp_path):
    (tmp_path / "mine.py").write_text("class Mine:\n    depth = 1 / 0")
    with pytest.raises(BotError, match=r"mine\.py:2 .*ZeroDivisionError"):
        pesten.load_bot(f"{tmp_path / 'mine.py'}:Mine")


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("norml", "bots.unknown"),
        ("{}/missing.py:Bot", "bots.no-file"),
        ("{}/fine.py", "bots.which-class"),
        ("~nouser/mine.py:Bot", "bots.no-file"),
        ("nul\0.py:Bot", "bots.no-file"),
        ("{}/fine.py/more.py:Bot", "bots.no-file"),
        ("{}/exits.py:Bot", "bots.broken"),
        ("{}/fine.py:Other", "bots.no-class"),
        ("{}/broken.py:Bot", "bots.broken"),
    ],
)
def test_a_bot_that_cannot_be_loaded_says_why(tmp_path, name, reason):
    (tmp_path / "fine.py").write_text("class Other: pass")
    (tmp_path / "exits.py").write_text("raise SystemExit")
    (tmp_path / "broken.py").write_text("class Bot(:")
    with pytest.raises(BotError) as refused:
        pesten.load_bot(name.format(tmp_path))
    assert refused.value.reason == reason


def test_an_illegal_choice_is_reported_with_the_legal_ones():
    class Stubborn:
        def choose(self, view):
            return "pass"

    with pytest.raises(BotError) as refused:
        pesten.play_round(position("6H", ["9H 6S", "KC"]), [Stubborn()] * 2)
    assert refused.value.explain("en") == "Stubborn chose ‘pass’, but the legal moves are: 9H 6S"
