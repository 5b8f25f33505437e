"""The words for cards in Dutch and English, and what a run of them such as "red 2-5" means."""

import re
from typing import NamedTuple

from pesten.cards import RANKS, SUITS, Rank, Suit
from pesten.errors import RulesError
from pesten.rulefile.limits import MOST_WORDS
from pesten.rules.selection import Trait

_RANK_NAMES = {
    Rank.TWO: "2 two twos twee tweeën tweeen",
    Rank.THREE: "3 three threes drie drieën drieen",
    Rank.FOUR: "4 four fours vier vieren",
    Rank.FIVE: "5 five fives vijf vijven",
    Rank.SIX: "6 six sixes zes zessen",
    Rank.SEVEN: "7 seven sevens zeven zevens",
    Rank.EIGHT: "8 eight eights acht achten",
    Rank.NINE: "9 nine nines negen negens",
    Rank.TEN: "10 ten tens tien tienen",
    Rank.JACK: "jack jacks j boer boeren b",
    Rank.QUEEN: "queen queens q vrouw vrouwen v dame dames koningin koninginnen",
    Rank.KING: "king kings k heer heren koning koningen",
    Rank.ACE: "ace aces a aas azen",
    Rank.JOKER: "joker jokers",
}
_SUIT_NAMES = {
    Suit.CLUBS: "clubs club klaveren klaver klavers ♣ ♧",
    Suit.DIAMONDS: "diamonds diamond ruiten ruit ♦ ♢",
    Suit.HEARTS: "hearts heart harten hart ♥ ♡ ❤",
    Suit.SPADES: "spades spade schoppen schop ♠ ♤",
}
RED = frozenset(suit for suit in Suit if suit.red)
BLACK = frozenset(Suit) - RED

RANK_WORD = {rank: names.split()[0] for rank, names in _RANK_NAMES.items()}
SUIT_WORD = {suit: names.split()[0] for suit, names in _SUIT_NAMES.items()}
RANK_BY_WORD = {word: rank for rank, names in _RANK_NAMES.items() for word in names.split()}
SUIT_BY_WORD = {word: suit for suit, names in _SUIT_NAMES.items() for word in names.split()}

_COLOURS = dict.fromkeys(["red", "rood", "rode"], RED) | dict.fromkeys(["black", "zwart", "zwarte"], BLACK)
_COURTS = ["courts", "court", "faces", "face", "plaatjes", "plaatje"]
_ANY = ["any", "anything", "all", "every", "alle", "alles", "elke"]
_FILLERS = {"card", "cards", "kaart", "kaarten", "the", "de", "van", "-"}
_TRAITS = {trait.value: trait for trait in Trait} | {
    "same cards": Trait.SAME_CARD,
    "same color": Trait.SAME_COLOUR,
    "neighboring rank": Trait.NEIGHBOURING_RANK,
    "pestkaart": Trait.SPECIAL,
    "pestkaarten": Trait.SPECIAL,
    "gewone": Trait.ORDINARY,
}
_TO = {"-", "t/m"}  # every other way to say "up to" has been replaced by the latter
_OPEN_ENDS = {"<", "+"}  # what "or lower" and "or higher" have been replaced by
_DUTCH_SUITS = "klaveren|ruiten|harten|schoppen"
_WORDS = re.compile(
    r"same[ -]\w+|neighbou?ring[ -]rank|one[ -](?:higher|lower)|(?:higher|lower)[ -]rank"
    rf"|t/m|[0-9]+['’]s|(?:{_DUTCH_SUITS})(?=\w)|\w+|\S"
)
_NOTATION = {
    rank + suit.value.lower(): [RANK_WORD[RANK_BY_WORD.get(rank, Rank.KING)], SUIT_WORD[suit]]
    for rank in [*map(str, range(2, 11)), *"jqkabvh"]
    for suit in SUITS
}
_PLURALS = {f"{rank}{mark}s": [str(rank)] for rank in range(2, 11) for mark in "'’"}
_SHORTHAND = _NOTATION | _PLURALS

CARD_WORDS = [
    *(word for word in [*RANK_BY_WORD, *SUIT_BY_WORD] if len(word) > 1),
    *_COLOURS,
    *_COURTS,
    *_ANY,
    *_TRAITS,
    "except",
]


class Phrase(NamedTuple):
    """The cards that all words of a phrase are true of. Empty parts leave the choice open."""

    ranks: tuple[Rank, ...]
    suits: frozenset[Suit]
    traits: frozenset[Trait]


def read_phrase(text: str) -> Phrase:
    """`text` is in lower case, and has no commas or exceptions."""
    words = [part for word in _WORDS.findall(text) for part in _SHORTHAND.get(word) or [word]]
    if len(words) > MOST_WORDS:
        raise RulesError("rulefile.cards.comma", text=text.strip())
    ranks: list[tuple[Rank, ...]] = []
    suits: list[Suit] = []
    colours: list[frozenset[Suit]] = []
    traits: list[Trait] = []
    if "h" in words:
        words = _with_heer(words, text)
    if _FILLERS.issuperset(words) or "-" in (words[0], words[-1]):
        raise RulesError("rulefile.cards.unknown", text=text.strip())
    at = 0
    while at < len(words):
        word = words[at]
        at += 1
        if word in RANK_BY_WORD:
            span, used = _span(RANK_BY_WORD[word], words[at : at + 2], text)
            ranks.append(span)
            at += used
        elif word in SUIT_BY_WORD:
            suits.append(SUIT_BY_WORD[word])
        elif word in _COLOURS:
            colours.append(_COLOURS[word])
        elif word.replace("-", " ") in _TRAITS:
            traits.append(_TRAITS[word.replace("-", " ")])
        elif word in _COURTS:
            ranks.append((Rank.JACK, Rank.QUEEN, Rank.KING))
        elif word not in _FILLERS and word not in _ANY:
            raise RulesError("rulefile.cards.unknown", text=word if len(word) > 1 else text.strip())

    if len(ranks) > 1 or len(suits) > 1 or len(colours) > 1:
        raise RulesError("rulefile.cards.comma", text=text.strip())
    if suits and colours and suits[0] not in colours[0]:
        raise RulesError("rulefile.cards.none", text=text.strip())
    if (suits or colours) and ranks == [(Rank.JOKER,)]:
        raise RulesError("rulefile.cards.joker-suit", text=text.strip())
    suited = colours[0] if colours and not suits else frozenset(suits)
    return Phrase(ranks[0] if ranks else (), suited, frozenset(traits))


def _with_heer(words: list[str], text: str) -> list[str]:
    """A loose H is the Heer only where it cannot be hearts: beside a suit, or in a range."""
    at = words.index("h")
    in_range = words[at - 1 : at] in (["-"], ["t/m"]) and len(words) > 2 and words[at - 2] in RANK_BY_WORD
    open_ended = not _OPEN_ENDS.isdisjoint(words[at + 1 : at + 2])
    if in_range or open_ended or any(word in SUIT_BY_WORD or word in _COLOURS for word in words):
        return [*words[:at], "heer", *words[at + 1 :]]
    raise RulesError("rulefile.cards.letter-h", text=text.strip())


def _span(first: Rank, following: list[str], text: str) -> tuple[tuple[Rank, ...], int]:
    """The ranks from `first` on, and how many of the following words it took to say so."""
    if following and following[0] in _OPEN_ENDS:
        low, high, used = (Rank.TWO, first, 1) if following[0] == "<" else (first, Rank.ACE, 1)
    elif len(following) == 2 and following[0] in _TO and following[1] in RANK_BY_WORD:
        low, high, used = first, RANK_BY_WORD[following[1]], 2
    else:
        return (first,), 0
    if not low <= high < Rank.JOKER:
        raise RulesError("rulefile.cards.range", text=text.strip())
    return tuple(RANKS[low - Rank.TWO : high - Rank.TWO + 1]), used
