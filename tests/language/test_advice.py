"""A hint's reason, and what a refusal says when no card will do."""

import pytest

from pesten import IllegalMove
from pesten.engine.moves import Move
from pesten.language.advice import advice_text
from pesten.language.catalogue import Words
from tests.tabletop import play, position


@pytest.mark.parametrize(
    ("hand", "move", "why"),
    [
        ("4S 5D", "draw", "None of your cards fits. "),
        ("4H 5D", "4H", "That is your only card that fits. "),
        ("4H", "4H", "Then you are out. "),
        ("2H 4H", "2H", "Then Opa draws 2 cards. "),
        ("8H 4H", "8H", "Then Opa misses a turn. "),
        ("7H 4H 9D", "7H", "Then you can get rid of another card at once. "),
        ("7H 6S 9D", "7H", ""),
        ("JH 4D 5D 9S", "JH:D", "You keep more diamonds than any other suit. "),
        ("JH 4D 5D 9S", "JH:S", ""),
        ("6S 4H 9S 10S", "6S", "You keep more spades than any other suit. "),
        ("6S 4H 9S", "6S", ""),
    ],
)
def test_a_hint_says_why_only_where_that_is_true(hand, move, why):
    view = position("6H", [hand, "KC QC"], "3C 5C 9C").view(0)
    text = advice_text(Words("en"), view, ["Anna", "Opa"], Move.parse(move), 0.5)
    assert text.partition(". ")[2] == f"{why}Your chance of winning is then about 50%."


def test_a_hint_does_not_call_a_last_card_with_a_price_going_out():
    view = position("6H", ["8H", "KC QC"], "3C 5C 9C", "populair").view(0)
    assert "out" not in advice_text(Words("en"), view, ["Anna", "Opa"], Move.parse("8H"), 0.5).split()


@pytest.mark.parametrize(
    ("first", "reason", "instead"),
    [("4H", "move.does-not-fit", "pak een kaart"), ("JOKER", "move.no-answer-draw", "pak 5 kaarten")],
)
def test_a_refusal_says_to_draw_when_no_card_will_do(first, reason, instead):
    game = position("6H", ["4H JOKER 3S", "KC QC"], "3C 5C 9C", "populair")
    play(game, first)
    with pytest.raises(IllegalMove) as refused:
        game.apply(1, "KC")
    assert refused.value.reason == reason
    assert refused.value.explain("nl") == f"♣H past niet, en je hebt niets wat wel past: {instead}"


def test_a_refusal_offers_the_answer_only_to_who_holds_one():
    game = position("6H", ["JOKER 3S 4S", "KC 2C"], "3C 5C 9C", "populair")
    play(game, "JOKER")
    with pytest.raises(IllegalMove) as refused:
        game.apply(1, "KC")
    assert refused.value.explain("nl") == "♣H helpt nu niet: weer de straf af, of pak 5 kaarten"
