"""Selections of cards in words: "een zwarte Boer", "a 5 or lower"."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeVar

from pesten.cards import RANK_BITS, SUIT_BITS, Rank, Suit, cards_in
from pesten.language.cards import card_name, rank_name, suit_name, with_article
from pesten.language.catalogue import Words, sentence
from pesten.rules.selection import Cards, Group, Trait

# What "same suit" and its kin compare a card with.
Reference = Literal["top", "yours", "previous", "this"]
Number = TypeVar("Number", bound=int)

_COLOURS = {
    frozenset({Suit.HEARTS, Suit.DIAMONDS}): "red",
    frozenset({Suit.CLUBS, Suit.SPADES}): "black",
}
ALIKE = {Cards((Group(traits=frozenset({trait})),)): trait for trait in (Trait.SAME_SUIT, Trait.SAME_RANK)}
_KINDS = frozenset({Trait.SPECIAL, Trait.ORDINARY})
_SHORTEST_RANGE = 4  # "Boer, Vrouw of Heer" is plainer than a range


class _Noun(NamedTuple):
    text: str
    unique: bool = False  # one card, such as the 5 of Hearts, which takes no "a"


def a_card(words: Words, cards: Cards, reference: Reference = "top") -> str:
    """Any one of these cards, with its article: "een 2 of een Joker"."""
    return _worded(words, cards, reference, articles=True)


def bare_card(words: Words, cards: Cards, reference: Reference = "top") -> str:
    """Without articles, to follow "geen" or "no"."""
    return _worded(words, cards, reference, articles=False)


def has_clause(cards: Cards) -> bool:
    """Whether the words for these cards hold a relative clause: "een kaart die hoger is"."""
    return any(group.traits - _KINDS or (group.traits and group.ranks) for group in cards.groups)


def cards_heading(words: Words, cards: Cards) -> str:
    """To stand above a rule: "Zwarte Boer"."""
    if cards.groups == (Group(),) and not cards.exceptions:
        return words("selection.every")
    if cards.exceptions and cards.groups != (Group(),):  # without brackets, since a rhyme follows in them
        chosen, others = bare_card(words, Cards(cards.groups)), a_card(words, Cards(cards.exceptions))
        return sentence(words("selection.but", cards=chosen, others=others))
    return sentence(bare_card(words, cards))


def all_named(words: Words, bits: int, in_play: int) -> str:
    """A list of exactly these cards: "2, 7 en Boer"."""
    cards = selection_of(bits, in_play)
    if cards.groups == (Group(),):
        return bare_card(words, cards) if cards.exceptions else words("selection.all")
    # Rank by rank, since "2, 5 and 7 or higher" can be read in two ways.
    groups = [
        Group(ranks, group.suits)
        for group in cards.groups
        for ranks in [frozenset({rank}) for rank in sorted(group.ranks)] or [group.ranks]
    ]
    return words.join(noun.text for group in groups for noun in _nouns(words, group, "top"))


def selection_of(bits: int, in_play: int) -> Cards:
    """A short selection that means these cards, among those in play."""
    if bits & in_play == in_play:
        return Cards((Group(),))
    bits &= in_play
    whole_suits = frozenset(suit for suit in Suit if not SUIT_BITS[suit] & in_play & ~bits)
    if len(whole_suits) == len(Suit):
        return Cards((Group(),), (Group(frozenset({Rank.JOKER})),))
    ranks_by_suits: dict[frozenset[Suit], set[Rank]] = {}
    for rank in Rank:
        cards = cards_in(bits & RANK_BITS[rank])
        suits = frozenset(card.suit for card in cards if card.suit)
        if any(card.suit not in whole_suits for card in cards):
            named = suits - whole_suits if len(suits) < len(Suit) else frozenset()
            ranks_by_suits.setdefault(named, set()).add(rank)
    groups = [Group(frozenset(ranks), suits) for suits, ranks in ranks_by_suits.items()]
    return Cards((*groups, Group(suits=whole_suits)) if whole_suits else tuple(groups))


def stretches(numbers: Iterable[Number]) -> list[list[Number]]:
    """The numbers in order, split wherever one is missing."""
    found: list[list[Number]] = []
    for number in sorted(numbers):
        if not found or found[-1][-1] + 1 != number:
            found.append([])
        found[-1].append(number)
    return found


def _worded(words: Words, cards: Cards, reference: Reference, articles: bool) -> str:
    chosen = _listed(words, cards.groups, reference, articles)
    if not cards.exceptions:
        return chosen
    others = _listed(words, cards.exceptions, reference, articles=True)
    if cards.groups != (Group(),):
        return words("selection.except", cards=chosen, others=others)
    text = words("selection.other-than", others=others)
    return _with_article(words, _Noun(text)) if articles else text


def _listed(words: Words, groups: tuple[Group, ...], reference: Reference, articles: bool) -> str:
    nouns = [noun for group in groups for noun in _nouns(words, group, reference)]
    texts = [_with_article(words, noun) if articles else noun.text for noun in dict.fromkeys(nouns)]
    return words.join(texts, "or") if texts else words("selection.nothing")


def _with_article(words: Words, noun: _Noun) -> str:
    if noun.unique:
        return words("selection.the", card=noun.text)
    return with_article(words, noun.text)


def _nouns(words: Words, group: Group, reference: Reference) -> list[_Noun]:
    traits = [trait for trait in Trait if trait in group.traits]
    if group.ranks:
        nouns = _by_rank(words, group)
    else:
        kind = traits.pop(0) if group.traits & _KINDS else None
        nouns = _by_suit(words, group.suits, kind)
    if not traits:
        return nouns
    which = _trait_clauses(words, traits, reference)
    return [_Noun(words("selection.which", card=noun.text, which=which)) for noun in nouns]


def _trait_clauses(words: Words, traits: list[Trait], reference: Reference) -> str:
    """Only the first comparison names the card that it compares with."""
    first = next((trait for trait in traits if trait not in _KINDS), None)
    card = words(f"selection.reference.{reference}")
    return words.join(
        words(f"selection.{'compared' if trait is first else 'trait'}.{trait.value}", card=card)
        for trait in traits
    )


def _by_suit(words: Words, suits: frozenset[Suit], kind: Trait | None) -> list[_Noun]:
    noun = words(f"selection.kind.{kind.value if kind else 'any'}")
    if kind is None and suits not in _COLOURS and 0 < len(suits) < len(Suit):
        return [_Noun(words(f"selection.suit.{suit}")) for suit in Suit if suit in suits]
    return [_Noun(_in_suits(words, noun, suits))]


def _by_rank(words: Words, group: Group) -> list[_Noun]:
    nouns: list[_Noun] = []
    for ranks in stretches(group.ranks - {Rank.JOKER}):
        if len(ranks) >= _SHORTEST_RANGE:
            shape = "or-lower" if ranks[0] is Rank.TWO else "or-higher" if ranks[-1] is Rank.ACE else "range"
            low, high = rank_name(words, ranks[0]), rank_name(words, ranks[-1])
            text = words(f"selection.{shape}", low=low, high=high)
            nouns.append(_Noun(_in_suits(words, text, group.suits)))
        else:
            nouns += [noun for rank in ranks for noun in _of_rank(words, rank, group.suits)]
    if Rank.JOKER in group.ranks and not group.suits:
        nouns.append(_Noun(rank_name(words, Rank.JOKER)))
    return nouns


def _of_rank(words: Words, rank: Rank, suits: frozenset[Suit]) -> list[_Noun]:
    if len(suits) not in (1, 2) or suits in _COLOURS:
        return [_Noun(_in_suits(words, rank_name(words, rank), suits))]
    cards = [card for card in cards_in(RANK_BITS[rank]) if card.suit in suits]
    return [_Noun(card_name(words, card), unique=True) for card in cards]


def _in_suits(words: Words, noun: str, suits: frozenset[Suit]) -> str:
    if suits in _COLOURS:
        return words(f"selection.{_COLOURS[suits]}", card=noun)
    if len(suits) in (0, len(Suit)):
        return noun
    names = words.join([suit_name(words, suit) for suit in Suit if suit in suits], "or")
    return words("selection.of-suits", card=noun, suits=names)
