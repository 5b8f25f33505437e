"""The bots at a table with throwing in, cheating and teams."""

from collections import Counter

import pytest

import pesten
from pesten.engine import events
from pesten.engine.moves import MoveKind
from pesten.errors import PestenError
from tests.engine.house import with_packs
from tests.known_rules import recipe
from tests.tabletop import house, play


class OnlyChooses:
    def choose(self, view):
        return view.legal_moves[0]


def rounds(rules, bots, count):
    for seed in range(count):
        game = pesten.Round.deal(pesten.load_rules(rules), len(bots), seed=seed)
        pesten.play_round(game, bots)
        yield game


@pytest.mark.parametrize("name", ["easy", "normal"])
def test_they_throw_in_cheat_and_catch_some_cheats_but_not_all(name):
    games = list(rounds("kroeg", [pesten.load_bot(name, seat) for seat in range(4)], 60))
    made = Counter(move.kind for game in games for _, move in game.moves)
    verdicts = Counter(e.cheated for game in games for e in game.events if isinstance(e, events.Challenged))
    assert made[MoveKind.THROW] > 0
    assert 0 < verdicts[True] < made[MoveKind.CHEAT] < made[MoveKind.PLAY] / 10
    assert verdicts[False] == 0  # whether a card fits is there to be seen


def test_a_joker_is_challenged_on_a_guess_since_the_hand_is_hidden():
    games = rounds("dubbel+challenge", [pesten.load_bot("normal", seat) for seat in range(3)], 150)
    verdicts = {e.cheated for game in games for e in game.events if isinstance(e, events.Challenged)}
    assert verdicts == {True, False}


@pytest.mark.parametrize("rules", ["kroeg", "dubbel+challenge", "kroeg+challenge+teams"])
def test_a_bot_that_only_chooses_finishes_any_round(rules):
    bots = [OnlyChooses(), pesten.load_bot("normal", 1), OnlyChooses(), pesten.bots.Hard(1, playouts=2)]
    assert all(game.winners for game in rounds(rules, bots, 3))


@pytest.mark.parametrize("name", ["normal", "hard"])
def test_a_partner_is_spared(name):
    rules = house('teams = "pairs"\n[cards.5]\neffects = [{ draw = 4, who = "chosen" }]')
    game = with_packs(rules, "5H 3S 4S 9C", "3D 4D 9D", "3C 4C", "6C 9C QC")
    play(game, "5H")
    assert str(pesten.load_bot(name, 1).choose(game.view(0))) != "player:2"


def test_an_interruption_that_is_not_allowed_names_the_bot():
    class Shouts(OnlyChooses):
        def interrupt(self, view):
            return "throw:JOKER"

    game = with_packs(recipe("Vals!"), "9H 3S 4S", "3D 4D 9D")
    with pytest.raises(PestenError, match="Shouts"):
        pesten.play_round(game, [OnlyChooses(), Shouts()])
