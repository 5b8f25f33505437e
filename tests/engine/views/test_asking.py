from pesten.engine.views.asking import new_cards
from tests.tabletop import cards, play, position


def new(game, seat):
    return sorted(map(str, new_cards(game.view(seat))))


def test_penalty_cards_are_new_until_their_holder_has_played():
    game = position(top="6H", hands=["2H 9S 5D", "4H 4D"], stock="3C 5C QS")
    play(game, "2H")
    assert new(game, 1) == cards("3C 5C")
    play(game, "4H")
    assert new(game, 1) == []


def test_only_the_latest_draw_is_new():
    game = position(top="6H", hands=["9S 5D", "KC 4D"], stock="3C 5C QS 9D 2D")
    play(game, "draw", "draw", "draw")
    assert new(game, 0) == ["QS"]


def test_the_fine_for_going_out_without_a_knock_is_new():
    game = position(top="6H", hands=["7H 3H", "KC 4C"], stock="3C 5C QS 9D 2D")
    play(game, "7H", "3H")
    assert new(game, 0) == cards("3C 5C QS 9D")
