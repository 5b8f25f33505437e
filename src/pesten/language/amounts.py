"""Numbers of cards and players in words. They are spelt out, since a digit would read as a card."""

from collections.abc import Iterable

from pesten.language.catalogue import Words
from pesten.language.selection import stretches
from pesten.rules.effects import Amount
from pesten.rules.ruleset import MAX_PLAYERS

_LARGEST_SPELT = 12


def number(words: Words, count: int) -> str:
    return words(f"amounts.number.{count}") if 0 <= count <= _LARGEST_SPELT else str(count)


def counted(words: Words, key: str, count: int, **values: object) -> str:
    """A message with plural forms, in which `n` is the number spelt out."""
    return words(key, count=count, n=number(words, count), **values)


def so_many(words: Words, unit: str, count: int | Amount) -> str:
    """Of "cards" or "turns"."""
    if isinstance(count, Amount):
        return words(f"amounts.as-many.{count.value}", unit=words(f"amounts.unit.{unit}"))
    return counted(words, f"amounts.{unit}", count)


def so_many_cards(words: Words, count: int | Amount) -> str:
    return so_many(words, "cards", count)


def so_many_players(words: Words, counts: Iterable[int]) -> str:
    """Such as "twee spelers" or "drie of meer spelers"."""
    parts: list[str] = []
    for stretch in stretches(counts):
        least, most = number(words, stretch[0]), number(words, stretch[-1])
        if len(stretch) <= 2:
            parts += [number(words, count) for count in stretch]
        elif stretch[-1] == MAX_PLAYERS:
            parts.append(words("amounts.or-more", least=least))
        else:
            parts.append(words("amounts.between", least=least, most=most))
    return words("amounts.players", n=words.join(parts or [number(words, 0)], "or"))
