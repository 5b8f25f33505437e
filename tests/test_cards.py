import copy
import pickle

import pytest

from pesten import Card, NotationError, Rank, Suit
from pesten.cards import CARDS, JOKER, bits_of, cards_in, make_pack, parse_cards


def test_every_card_is_read_back_from_its_notation():
    assert [Card.parse(str(card)) for card in CARDS] == CARDS
    assert len({str(card) for card in CARDS}) == 53


@pytest.mark.parametrize(
    ("text", "rank", "suit"),
    [("10h", Rank.TEN, Suit.HEARTS), (" JC ", Rank.JACK, Suit.CLUBS), ("Joker", Rank.JOKER, None)],
)
def test_notation_is_read_in_any_letter_case(text, rank, suit):
    card = Card.parse(text)
    assert (card.rank, card.suit) == (rank, suit)


@pytest.mark.parametrize("text", ["", "1H", "11H", "7", "H7", "7X", "7H 8H", "♥7"])
def test_anything_else_is_not_a_card(text):
    with pytest.raises(NotationError) as refusal:
        Card.parse(text)
    assert refusal.value.explain("en").startswith(f"‘{text}’ is not a card")


def test_cards_sort_by_suit_and_then_by_rank():
    assert sorted(parse_cards("JOKER 2S AC 10C 9C")) == parse_cards("9C 10C AC 2S JOKER")


def test_a_list_may_mix_cards_and_notation():
    assert parse_cards([JOKER, "7H"]) == parse_cards("JOKER 7H")


def test_a_card_stays_itself_when_it_is_copied_or_pickled():
    assert pickle.loads(pickle.dumps(JOKER)) is copy.deepcopy(JOKER) is JOKER


def test_a_pack_runs_from_its_lowest_rank_to_the_ace():
    pack = make_pack(Rank.SEVEN, jokers=3)
    assert (len(pack), pack.count(JOKER), min(card.rank for card in pack)) == (35, 3, Rank.SEVEN)


def test_a_set_of_cards_is_read_back_from_its_bits():
    assert cards_in(bits_of(parse_cards("JOKER 2C 2C AS"))) == parse_cards("2C AS JOKER")


def test_diamonds_and_hearts_are_red():
    assert [suit for suit in Suit if suit.red] == [Suit.DIAMONDS, Suit.HEARTS]
