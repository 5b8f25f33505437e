import pytest
from hypothesis import given
from hypothesis import strategies as st

import pesten
from pesten.bots.instinct import Instinct
from pesten.bots.kinds import kinds_for
from pesten.bots.memory import recalled
from pesten.bots.traits import TRAITS, VALUES, Position
from pesten.bots.trials import Trials
from pesten.engine.chance import seeded
from pesten.engine.plan import orderly, plan_for
from pesten.engine.playouts import playout
from pesten.engine.turn import legality, rowdy
from tests.engine.test_any_rules import seeded as examples
from tests.strategies import rule_sets


class FirstThought:
    def choose(self, view):
        moves = list(view.legal_moves)
        return Trials(view, seeded(1)).first_thought(moves) if len(moves) > 1 else moves[0]


def test_instinct_alone_beats_longest_suit():
    rules, bots = pesten.load_rules("standaard"), [FirstThought(), pesten.load_bot("longest-suit")]
    winners = [pesten.play_round(pesten.Round.deal(rules, 2, seed % 2, seed), bots) for seed in range(80)]
    assert winners.count(0) > 48


@pytest.mark.parametrize("players", [2, 4])
def test_there_are_weights_for_each_trait(players):
    view = pesten.Round.deal(pesten.load_rules("standaard"), players, seed=1).view(0)
    tables = Instinct(plan_for(view.rules, players), recalled(view)).tables
    assert len(tables) == TRAITS * VALUES
    assert all(len(set(tables[at : at + VALUES])) > 1 for at in range(0, len(tables), VALUES))


@examples(15)
@given(rules=rule_sets(), seed=st.integers(0, 1000), data=st.data())
def test_traits_fit_their_tables_and_owe_nothing_to_hidden_cards(rules, seed, data):
    game = pesten.Round.deal(rules, data.draw(st.sampled_from(rules.player_counts())), seed=seed)
    kinds, bot = kinds_for(plan_for(rules, game.players)), pesten.load_bot("random", seed)
    while not game.over and len(game.moves) < 30:
        view = game.view(game.turn)
        if rowdy.between_cards(game._state):
            states = game._state, pesten.Round.from_view(view, seed)._state
            one, other = (Position(kinds, state, recalled(view)) for state in states)
            for move in view.legal_moves:
                assert one.traits(move) == other.traits(move)
                assert all(0 <= value < VALUES for value in one.traits(move))
        game.apply(game.turn, bot.choose(view).with_knock())


def check_the_orderly_plan(rules, players, seed):
    """From each of a few positions of a real round, in which a card may be in doubt."""
    game, chance = pesten.Round.deal(rules, players, seed=seed), seeded(seed)
    while not game.over and len(game.moves) < 8:
        full = game._state.copy(None)
        quick = full.copy_under(orderly(full.plan), None)
        for _ in range(20):
            if legal := legality.legal_moves(full):
                move = legal[chance.below(len(legal))]
                playout.make(full, move)
                if move in legality.legal_moves(quick):  # or else it only let a card stand
                    playout.make(quick, move)
            if full.progress.phase is not pesten.Phase.CHALLENGE:
                assert (quick.hands, quick.places) == (full.hands, full.places)
                assert legality.legal_moves(quick) == legality.legal_moves(full)
        game.apply(game.turn, game.legal_moves(game.turn)[0].with_knock())


@pytest.mark.parametrize("seed", range(4))
def test_playouts_in_the_pub_take_the_short_way_through_the_same_game(seed):
    rules = pesten.load_rules("kroeg")
    assert not orderly(plan_for(rules, 3)).is_rowdy
    check_the_orderly_plan(rules, 3, seed)


@examples(15)
@given(rules=rule_sets(), seed=st.integers(0, 1000), data=st.data())
def test_honest_players_have_the_same_moves_under_the_orderly_plan(rules, seed, data):
    check_the_orderly_plan(rules, data.draw(st.sampled_from(rules.player_counts())), seed)
