"""Words for each selection of cards in a draft, for the button that changes it."""

from collections.abc import Iterator

import msgspec

from pesten.cards import Rank
from pesten.editor.draft import Draft, DraftCards, read_cards, written
from pesten.editor.edits import of_rank
from pesten.editor.vocabulary import KINDS
from pesten.language.catalogue import Words
from pesten.language.selection import a_card
from pesten.rules.keys import keys_of
from pesten.rules.selection import ANY_CARD, Cards


class Phrase(msgspec.Struct):
    """`cards` is exactly as the draft has it, since the browser looks the text up by it."""

    cards: DraftCards
    text: str


def phrases(words: Words, draft: Draft) -> list[Phrase]:
    found = {msgspec.json.encode(cards): cards for cards in _selections(draft)}
    return [Phrase(cards, a_card(words, read_cards(cards))) for cards in found.values()]


def _selections(draft: Draft) -> Iterator[DraftCards]:
    # These are known ahead, for whichever card is tapped or sentence is added next.
    yield from (written(of_rank(rank)) for rank in Rank)
    yield written(ANY_CARD)
    for rule in draft.rules:
        yield rule.cards
        clauses = rule.condition + [clause for part in rule.parts for clause in part.condition]
        yield from (clause.cards for clause in clauses if clause.cards)
        for part in rule.parts:
            for name, value in part.values.items():
                if keys_of(KINDS[part.kind])[name].free is Cards and isinstance(value, (dict, DraftCards)):
                    yield msgspec.convert(value, DraftCards)
