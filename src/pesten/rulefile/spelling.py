"""Which spellings count as one word, and which word a misspelt one was meant to be."""

import unicodedata
from collections.abc import Collection
from difflib import get_close_matches
from functools import lru_cache

from pesten.errors import PestenError

_LONGEST_QUOTE = 60
_SEPARATORS = str.maketrans(dict.fromkeys("_-‐‑–—−", " "))

# Words that are not accepted, but whose spelling alone would not lead to the right one.
_MEANT = {
    "after next": "overvolgende",
    "again": "nog een keer, nogmaals, opnieuw, kleven, play again, extra turn",
    "all": "alle, alles, hand",
    "answer": "antwoord, stack, stapelen",
    "anticlockwise": "tegen de klok in, linksom, counterclockwise",
    "cards": "kaarten, kaart, rules, rule",
    "choice": "keuze, vrij, always, altijd",
    "chosen": "gekozen, keuze, choice, choose",
    "clockwise": "met de klok mee, rechtsom",
    "demand": "vraag, eis, kies, choose",
    "direction": "richting",
    "draw": "pak, pakken, trek, trekken, take",
    "effects": "effecten, actie, action, actions",
    "everyone": "iedereen, all, everybody",
    "except": "behalve",
    "extends": "basis, base, preset",
    "first card": "eerste kaart",
    "give": "geef, geven",
    "hand size": "handgrootte, aantal kaarten, hand, deal",
    "if": "als, wanneer, when, condition",
    "knock": "kloppen, klop",
    "last card": "laatste kaart",
    "left": "links",
    "name": "naam, title, titel",
    "never": "nooit, verboden",
    "next": "volgende",
    "off": "none, geen",
    "others": "anderen, all others",
    "packs": "pakken, stokken, spellen, deck, decks",
    "points": "punten",
    "previous": "vorige",
    "price": "prijs, straf, penalty",
    "reshuffle": "schudden",
    "reveal": "toon, zien, show",
    "reverse": "keer, draai, omkeren, omdraaien",
    "right": "rechts",
    "say": "zeg",
    "self": "zelf, ik, me",
    "skip": "wacht, wachten, overslaan, sla",
    "swap": "ruil, ruilen",
    "who": "wie, target",
    "with": "met",
    "without": "zonder, remove",
}


@lru_cache(maxsize=1024)
def fold(text: str) -> str:
    """The one spelling of `Hand-Size`, `hand_size` and `hand size`."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().translate(_SEPARATORS).split())


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"


def nearest(text: str, words: Collection[str], likeness: float = 0.6) -> str | None:
    typed = fold(text[:_LONGEST_QUOTE])
    folded = {fold(word): word for word in words}
    for word, others in _MEANT.items():
        if word in folded and typed in others.split(", "):
            return folded[word]
    return next((folded[word] for word in get_close_matches(typed, folded, 1, likeness)), None)


def advice(text: str, words: Collection[str]) -> PestenError:
    """The nearest of `words`, or all of them if none is near."""
    word = nearest(text, words)
    if word is None:
        return PestenError("rulefile.hint.choices", choices=", ".join(words))
    return PestenError("rulefile.hint.nearest", word=word)
