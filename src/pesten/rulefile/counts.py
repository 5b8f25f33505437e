"""Conditions that count something, read and written."""

import re

from pesten.errors import RulesError
from pesten.rulefile.selections import cards_from, cards_text
from pesten.rulefile.spelling import fold
from pesten.rules.conditions import Asked, Count, Counted
from pesten.rules.ruleset import MAX_PLAYERS, MIN_PLAYERS
from pesten.rules.selection import ANY_CARD, Cards

EXAMPLES = (
    "2 players left",
    "holding at most 3 cards",
    "holding no other same suit",
    "holding the suit asked for",
    "next player holds 1 card",
    "2 cards this turn",
    "4 same rank in a row",
    "pile has 10+ cards",
    "under the top is 7",
)

_AMOUNT = (
    r"(?:(?P<none>no|none)|(?P<some>an?)|at most (?P<at_most>\d{1,3})|at least (?P<at_least>\d{1,3})"
    r"|(?:fewer|less) than (?P<below>\d{1,3})|more than (?P<above>\d{1,3})"
    r"|(?P<n>\d{1,3})(?:(?P<up> ?\+| or more)|(?P<down> or fewer| or less)|(?: ?- ?| to )(?P<m>\d{1,3}))?)"
)
_SOME = rf"(?:{_AMOUNT} )?"
_FORMS = [
    (what, re.compile(form, re.IGNORECASE | re.ASCII).fullmatch)
    for what, form in (
        (Counted.PLAYERS_LEFT, rf"{_AMOUNT} ?players left"),
        (Counted.OTHER_CARDS, rf"holding {_SOME}(?:an)?other (?P<cards>.+)"),
        (Counted.HAND, rf"holding {_SOME}(?P<cards>.+)"),
        (Counted.NEXT_HAND, rf"next player (?:holds|has) {_AMOUNT} cards?"),
        (Counted.THIS_TURN, rf"{_AMOUNT} cards? this turn"),
        (Counted.IN_A_ROW, rf"{_AMOUNT} (?P<cards>.+) in a row"),
        (Counted.PILE, rf"pile has {_SOME}(?P<cards>.+)"),
        (Counted.UNDER_TOP, r"under (?:the )?top (?:card )?is (?:an? (?=\w))?(?P<cards>.+)"),
    )
]
_JOINED = re.compile(r"_|(?<=[a-z])-(?=[a-z])", re.IGNORECASE).sub
_FILLERS = re.compile(r"(?:cards? (?=of|that))?(?:of )?(?:the )?", re.IGNORECASE).match
_NUMBERS = re.compile(r"[0-9 +-]+(?:(?:or|to)[a-z0-9 ]*)?", re.IGNORECASE).fullmatch
_ASKED = dict.fromkeys(["suit asked for", "asked suit"], Asked.SUIT) | dict.fromkeys(
    ["fitting", "fitting card", "fitting cards", "that fits", "that fit"], Asked.FITTING
)
_SPELLINGS = {
    Counted.PLAYERS_LEFT: "{amount} players left",
    Counted.OTHER_CARDS: "holding {amount} other {cards}",
    Counted.HAND: "holding {amount} {cards}",
    Counted.NEXT_HAND: "next player holds {amount} cards",
    Counted.THIS_TURN: "{amount} cards this turn",
    Counted.IN_A_ROW: "{amount} {cards} in a row",
    Counted.PILE: "pile has {amount} {cards}",
    Counted.UNDER_TOP: "under the top is {cards}",
}


def count_from(text: str) -> Count | None:
    """None if the text has the form of no count."""
    tidied = " ".join(_JOINED(" ", text).replace("–", "-").split())
    for what, form in _FORMS:
        if found := form(tidied):
            parts = {name: part for name, part in found.groupdict().items() if part is not None}
            cards = parts.pop("cards", "cards")
            if not parts and what is not Counted.UNDER_TOP and cards[0].isdigit() and _is_unclear(cards):
                raise RulesError("rulefile.count.number-or-rank", text=text)
            return _checked(Count(what, *_bounds(parts), _cards(cards, what)), text)
    return None


def count_text(count: Count) -> str:
    cards = count.cards.value if isinstance(count.cards, Asked) else cards_text(count.cards)
    cards = "cards" if count.cards == ANY_CARD else f"of {cards}" if cards[0].isdigit() else cards
    if count.what is Counted.UNDER_TOP:
        cards = cards.removeprefix("of ")
    return _SPELLINGS[count.what].format(amount=_amount_text(count.least, count.most), cards=cards)


def _is_unclear(cards: str) -> bool:
    return _NUMBERS(cards) is not None


def _bounds(parts: dict[str, str]) -> tuple[int, int | None]:
    numbers = {name: int(part) for name, part in parts.items() if part.isdigit()}
    if "none" in parts:
        return 0, 0
    if "n" in numbers:
        number = numbers["n"]
        return (
            (0, number) if "down" in parts else (number, None if "up" in parts else numbers.get("m", number))
        )
    if "at_most" in numbers or "below" in numbers:
        return 0, numbers.get("at_most", numbers.get("below", 0) - 1)
    return numbers.get("at_least", numbers.get("above", 0) + 1), None


def _cards(text: str, what: Counted) -> Cards | Asked:
    filler = _FILLERS(text)
    rest = text[filler.end() :] if filler else text
    if fold(rest) in ("card", "cards"):
        return ANY_CARD
    if fold(rest) in _ASKED and what in (Counted.HAND, Counted.OTHER_CARDS):
        return _ASKED[fold(rest)]
    if _is_unclear(f"0 {rest}") and not rest[:1].isdigit():  # "5 or lower", with the 5 taken for a number
        raise RulesError("rulefile.count.number-or-rank", text=text)
    return cards_from(rest)


def _checked(count: Count, text: str) -> Count:
    if count.what is Counted.PLAYERS_LEFT:
        least, most = max(count.least, MIN_PLAYERS), MAX_PLAYERS if count.most is None else count.most
        if not least <= most <= MAX_PLAYERS:
            raise RulesError("rulefile.value.players", text=text, least=MIN_PLAYERS, most=MAX_PLAYERS)
        return Count(count.what, least, None if most == MAX_PLAYERS else most)
    if count.most is not None and count.most < count.least:
        raise RulesError("rulefile.count.range", text=text)
    return count


def _amount_text(least: int, most: int | None) -> str:
    if most is None:
        return f"{least}+"
    if least == most:
        return str(least or "no")
    return f"{least}-{most}" if least else f"at most {most}"
