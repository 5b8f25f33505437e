"""Card selections, read and written.

Every way to list the same cards gives the same `Cards`, so that `[cards."7, 2"]` finds the rule
`[cards."2, 7"]`. For that, a selection is first gathered as one number for each set of traits, with
a bit for each single card, each whole rank, each whole suit, and "any".
"""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from pesten.cards import RANKS, SUITS, Rank, Suit
from pesten.errors import PestenError, RulesError
from pesten.rulefile.card_words import BLACK, CARD_WORDS, RANK_WORD, RED, SUIT_WORD, read_phrase
from pesten.rulefile.spelling import nearest
from pesten.rulefile.tree import Value
from pesten.rulefile.values import items_of, text_of
from pesten.rules.selection import Cards, Group, Trait

_WHOLE_RANKS = 64  # below this, four bits for each rank
_WHOLE_SUITS = 80
_ANY = 1 << 84
_SUIT_SETS = [frozenset(suit for at, suit in enumerate(SUITS) if bits >> at & 1) for bits in range(16)]
_SUIT_BITS = {suits: bits for bits, suits in enumerate(_SUIT_SETS)}
_NO_TRAITS: frozenset[Trait] = frozenset()

_TIDY = str.maketrans(
    {"_": " ", ";": ",", "&": " and ", "\ufe0f": "", "\ufe0e": ""} | dict.fromkeys("‐‑–—−", "-")
)
_PLURAL_OR_SPADES = re.compile(r"(?<![^\W_])([0-9]++)s\b")
_EXCEPT = re.compile(r"-?\b(?:except|but not|not|behalve|niet)\b-?")
_REWORDINGS = [
    (re.compile(r"-?\b(?:or|of|and|en)[ -](?:lower|less|lager)\b(?![ -]rank)"), " < "),
    (re.compile(r"-?\b(?:or|of|and|en)[ -](?:higher|more|up|hoger)\b(?![ -]rank)"), " + "),
    (re.compile(r"-?\b(?:tot[ -]en[ -]met|to|tot)\b-?|\.{2,3}"), " t/m "),
    (re.compile(r"\bof[ -](?=clubs|diamonds|hearts|spades)"), " "),
]
_OR = re.compile(r"-?\b(or|of|and|en)\b-?")

_Gathered = dict[frozenset[Trait], int]


class _Part(NamedTuple):
    traits: frozenset[Trait]
    bits: int
    ranked: bool
    suited: bool


def read_cards(value: Value) -> Cards:
    texts = [text_of(item) for item in items_of(value)]
    value.count_terms(*texts)
    try:
        return cards_from(*texts)
    except RulesError as error:
        raise value.blame(with_advice(error)) from None


def with_advice(error: RulesError, also: tuple[str, ...] = ()) -> RulesError:
    """Apart from reading, since every label is first tried as cards and the search is slow."""
    if error.reason == "rulefile.cards.unknown":
        word = nearest(error.values["text"], [*also, *CARD_WORDS])
        hint = PestenError("rulefile.hint.nearest", word=word) if word else PestenError("rulefile.hint.cards")
        error.values["hint"] = hint
    return error


@lru_cache(maxsize=1024)
def cards_from(*texts: str) -> Cards:
    """The cards that any of the texts name, less those that any of them takes away."""
    named: _Gathered = {}
    excepted: _Gathered = {}
    for text in texts:
        first, *exceptions = _EXCEPT.split(_tidied(text))
        if first.strip(" ,") or not exceptions:
            _gather(first, named)
        for exception in exceptions:
            _gather(exception, excepted)
    if not named and not excepted:
        raise RulesError("rulefile.value.empty")
    return Cards(_groups(named or {_NO_TRAITS: _ANY}), _groups(excepted))


def without(cards: Cards, value: Value) -> Cards:
    """Less the cards that an `except` key names."""
    if value.data == []:
        return Cards(cards.groups)
    exceptions = read_cards(value)
    if exceptions.exceptions:
        raise value.fault("cards.double-exception")
    return cards_from(cards_text(cards), "not " + cards_text(exceptions))


def _tidied(text: str) -> str:
    if plural := _PLURAL_OR_SPADES.search(text):
        raise RulesError("rulefile.cards.plural-or-spades", text=plural[0], rank=plural[1][:2])
    text = " ".join(unicodedata.normalize("NFKC", text).lower().translate(_TIDY).split())
    for pattern, replacement in _REWORDINGS:
        text = pattern.sub(replacement, text)
    return text


def _gather(text: str, gathered: _Gathered) -> None:
    pieces = list(filter(None, map(str.strip, text.split(","))))
    if not pieces:
        raise RulesError("rulefile.value.empty")
    for piece in pieces:
        for traits, bits, _, _ in _parts(piece):
            gathered[traits] = gathered.get(traits, 0) | bits


def _parts(piece: str) -> tuple[_Part, ...]:
    split = _OR.split(piece)
    if not split[-1].strip():
        raise RulesError("rulefile.cards.unknown", text=piece)
    parts = tuple([_part(phrase) for phrase in split[::2] if phrase.strip()])  # "2, 3, or 4" has a blank
    for one, other in pairwise(parts):
        # "red 2 or 7" and "hearts or spades 5" can be read in two ways, and so can "5 of harten".
        shares = one.suited and other.ranked and one.ranked != other.suited
        if shares or ("of" in split and not one.suited and one.ranked and other.suited and not other.ranked):
            raise RulesError("rulefile.cards.comma", text=piece.strip())
    return parts


def _part(text: str) -> _Part:
    ranks, suits, traits = read_phrase(text)
    if ranks and suits:
        suit_bits = _SUIT_BITS[suits]
        bits = sum([suit_bits << 4 * rank for rank in ranks])
    else:
        bits = sum([1 << _WHOLE_RANKS + rank for rank in ranks]) | _SUIT_BITS[suits] << _WHOLE_SUITS
    return _Part(traits, bits or _ANY, bool(ranks), bool(suits))


def _groups(gathered: _Gathered) -> tuple[Group, ...]:
    in_order = sorted(gathered, key=_trait_words)
    return tuple(group for traits in in_order for group in _groups_with(traits, gathered[traits]))


def _groups_with(traits: frozenset[Trait], bits: int) -> list[Group]:
    whole_suits = bits >> _WHOLE_SUITS & 15
    ranks_by_suits: dict[int, list[Rank]] = {}
    for rank in Rank:
        if suits := 15 if bits >> _WHOLE_RANKS + rank & 1 else bits >> 4 * rank & 15:
            ranks_by_suits.setdefault(suits, []).append(rank)
    groups = [
        Group(frozenset(ranks), _SUIT_SETS[0 if suits == 15 else suits], traits)
        for suits, ranks in ranks_by_suits.items()
    ]
    if whole_suits:
        groups.append(Group(suits=_SUIT_SETS[whole_suits], traits=traits))
    if bits & _ANY:
        groups.append(Group(traits=traits))
    return groups


def cards_text(cards: Cards) -> str:
    text = ", ".join(map(_group_text, cards.groups))
    return f"{text} except {', '.join(map(_group_text, cards.exceptions))}" if cards.exceptions else text


def _group_text(group: Group) -> str:
    traits = _trait_words(group.traits)
    return ", ".join(
        " ".join(filter(None, [*traits, suit, span])) or "any"
        for suit in _suit_words(group.suits) or [""]
        for span in _rank_spans(group.ranks) or [""]
    )


def _trait_words(traits: frozenset[Trait]) -> list[str]:
    return sorted([trait.value for trait in traits], reverse=True)


def _suit_words(suits: frozenset[Suit]) -> list[str]:
    colours = {word: colour for word, colour in (("red", RED), ("black", BLACK)) if colour <= suits}
    rest = suits.difference(*colours.values())
    return [*colours, *[SUIT_WORD[suit] for suit in SUITS if suit in rest]]


def _rank_spans(ranks: frozenset[Rank]) -> list[str]:
    spans: list[str] = []
    for chosen, run in groupby(RANKS, ranks.__contains__):
        if chosen:
            words = [RANK_WORD[rank] for rank in run]
            spans += words if len(words) < 3 else [f"{words[0]}-{words[-1]}"]
    return [*spans, "joker"] if Rank.JOKER in ranks else spans
