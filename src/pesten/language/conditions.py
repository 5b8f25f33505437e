"""Conditions in words."""

from pesten.language.amounts import so_many_players
from pesten.language.catalogue import Words
from pesten.language.counts import count_clause
from pesten.language.selection import a_card, bare_card, has_clause
from pesten.rules.conditions import Clause, Condition, Count, Players, TopIs
from pesten.rules.ruleset import PLAYER_COUNTS


def condition_text(words: Words, condition: Condition, played: bool = False) -> str:
    """A subordinate clause such as "als het je laatste kaart is", or "" for the empty condition.

    `played` is for a sentence about what the card does, by when it is itself the top card.
    """
    sizes = [clause for clause in condition if isinstance(clause.test, Players)]
    parts = [_clause(words, clause, played) for clause in dict.fromkeys(condition) if clause not in sizes]
    if sizes:
        counts = [players for players in PLAYER_COUNTS if at_table(condition, players) is not None]
        parts.append(words("conditions.players", players=so_many_players(words, counts)))
    return words("conditions.if", clauses=words.join(parts)) if parts else ""


def at_table(condition: Condition, players: int) -> Condition | None:
    """What is left to ask with this many players, or None if the condition cannot hold there."""
    for clause in condition:
        test = clause.test
        if isinstance(test, Players) and (test.least <= players <= test.most) == clause.negated:
            return None
    return tuple(clause for clause in condition if not isinstance(clause.test, Players))


def _clause(words: Words, clause: Clause, played: bool) -> str:
    test, side = clause.test, "not" if clause.negated else "is"
    assert not isinstance(test, Players)
    if isinstance(test, Count):
        return count_clause(words, test, clause.negated)
    if not isinstance(test, TopIs):
        return words(f"conditions.{side}.{test.value}")
    if has_clause(test.cards):  # a verb after it would get lost
        return words(f"conditions.{side}.on-long", card=a_card(words, test.cards, "yours"))
    name = bare_card if clause.negated and not played else a_card
    return words(f"conditions.{side}.{'on' if played else 'top'}", card=name(words, test.cards, "yours"))
