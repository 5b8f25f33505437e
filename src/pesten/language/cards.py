"""Cards as players see and say them."""

from collections.abc import Collection
from functools import cache

from pesten.cards import Card, Rank, Suit
from pesten.language.catalogue import Words

SYMBOLS = {Suit.CLUBS: "♣", Suit.DIAMONDS: "♦", Suit.HEARTS: "♥", Suit.SPADES: "♠"}


def suit_name(words: Words, suit: Suit) -> str:
    return words(f"cards.suit.{suit}")


def rank_name(words: Words, rank: Rank) -> str:
    return str(rank) if rank <= Rank.TEN else words(f"cards.rank.{rank!s}")


def rank_letter(words: Words, rank: Rank) -> str:
    return str(rank) if rank <= Rank.TEN else words(f"cards.letter.{rank!s}")


def a_rank(words: Words, rank: Rank) -> str:
    """With its article: "een Boer", "an 8"."""
    return with_article(words, rank_name(words, rank))


def with_article(words: Words, noun: str) -> str:
    return words("cards.an" if noun[0].lower() in words("cards.an-before") else "cards.a", noun=noun)


def card_label(words: Words, card: Card) -> str:
    """Short, such as "♣B"."""
    return _label(words.lang, card)


@cache
def _label(lang: str, card: Card) -> str:
    return ("" if card.suit is None else SYMBOLS[card.suit]) + rank_letter(Words(lang), card.rank)


def card_name(words: Words, card: Card) -> str:
    """In full, such as "Klaveren Boer"."""
    return _name(words.lang, card)


@cache
def _name(lang: str, card: Card) -> str:
    words = Words(lang)
    if card.suit is None:
        return rank_name(words, card.rank)
    suit = suit_name(words, card.suit)
    return words("cards.card", suit=suit, Suit=suit.capitalize(), rank=rank_name(words, card.rank))


def summed_up(wanted: Collection[Card], pack: Collection[Card]) -> tuple[list[Suit], list[Rank], list[Card]]:
    """These cards as whole suits, whole ranks and what is left."""
    missing = set(pack) - set(wanted)
    suits = [suit for suit in Suit if all(card.suit is not suit for card in missing)]
    left = {card for card in wanted if card.suit not in suits}
    ranks = sorted({card.rank for card in left} - {card.rank for card in missing})
    return suits, ranks, sorted(card for card in left if card.rank not in ranks)


def one_of(words: Words, wanted: Collection[Card], pack: Collection[Card]) -> str:
    """The shortest way to ask for any of these cards, such as "harten of een 6"."""
    suits, ranks, cards = summed_up(wanted, pack)
    parts = [suit_name(words, suit) for suit in suits] + [a_rank(words, rank) for rank in ranks]
    return words.join(parts + [card_label(words, card) for card in cards], "or")
