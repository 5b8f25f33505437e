"""Where a rule applies, worked out as bits: for the engine to look up, and for the checker to compare.

A set of *pairs* has one bit for each combination of top card and played card. A set of *situations*
has one for each combination of the flags below, and a set of *players* one for each table size.
A live clause narrows nothing, so with one a reach is only where the rule *may* apply.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple, TypeVar

from pesten.cards import ALL_BITS, CARDS, JOKER, RANK_BITS, RANKS, SUIT_BITS, SUITS, Rank, Suit
from pesten.rules.conditions import Clause, Condition, Count, Counted, Fact, Players, TopIs
from pesten.rules.ruleset import MAX_PLAYERS, PLAYER_COUNTS, CardRule, Rules
from pesten.rules.selection import Cards, Group, Trait

T = TypeVar("T")

NO_TOP = len(CARDS)  # stands for the top card's index while the discard is empty
TOPS = range(NO_TOP + 1)
ROW = len(CARDS)  # bits for each top card

LAST_CARD, EXTRA_CARD, DRAW_PENDING, SKIP_PENDING = 1, 2, 4, 8
# An extra card is never an answer, and only one penalty is pending at a time.
SITUATIONS = [
    last | other for other in (0, EXTRA_CARD, DRAW_PENDING, SKIP_PENDING) for last in (0, LAST_CARD)
]

_EACH_ROW = sum(1 << top * ROW for top in TOPS)
ALL_PAIRS = ALL_BITS * _EACH_ROW
ALL_SITUATIONS = sum(1 << situation for situation in SITUATIONS)
ALL_PLAYERS = sum(1 << players for players in PLAYER_COUNTS)

_FLAGS = {
    Fact.LAST_CARD: LAST_CARD,
    Fact.EXTRA_CARD: EXTRA_CARD,
    Fact.DRAW_PENDING: DRAW_PENDING,
    Fact.SKIP_PENDING: SKIP_PENDING,
    Fact.PENDING: DRAW_PENDING | SKIP_PENDING,
}
_BY_SUIT: dict[Trait, Callable[[Suit, Suit], bool]] = {
    Trait.SAME_SUIT: lambda suit, top: suit is top,
    Trait.SAME_COLOUR: lambda suit, top: suit.red == top.red,
}
_BY_RANK: dict[Trait, Callable[[Rank, Rank], bool]] = {
    Trait.SAME_RANK: lambda rank, top: rank is top,
    Trait.NEIGHBOURING_RANK: lambda rank, top: abs(rank - top) == 1,
    Trait.ONE_HIGHER: lambda rank, top: rank == top + 1,
    Trait.ONE_LOWER: lambda rank, top: rank == top - 1,
    Trait.HIGHER_RANK: lambda rank, top: rank > top,
    Trait.LOWER_RANK: lambda rank, top: rank < top,
}
_OPPOSITE = {
    Trait.ONE_HIGHER: Trait.ONE_LOWER,
    Trait.ONE_LOWER: Trait.ONE_HIGHER,
    Trait.HIGHER_RANK: Trait.LOWER_RANK,
    Trait.LOWER_RANK: Trait.HIGHER_RANK,
}


class Reach(NamedTuple):
    pairs: int = ALL_PAIRS
    situations: int = ALL_SITUATIONS
    players: int = ALL_PLAYERS

    def __and__(self, other: "Reach") -> "Reach":
        return Reach(self[0] & other[0], self[1] & other[1], self[2] & other[2])

    def __bool__(self) -> bool:
        return all(self)


def row(pairs: int, top: int) -> int:
    """The cards that are paired with this top card."""
    return pairs >> top * ROW & ALL_BITS


def played_cards(pairs: int) -> int:
    """The cards that are paired with any top card."""
    for rows in (32, 16, 8, 4, 2, 1):
        pairs |= pairs >> rows * ROW
    return pairs & ALL_BITS


def on_any_top(cards: int) -> int:
    return cards * _EACH_ROW


def under_any_card(tops: int) -> int:
    rows = 0
    while tops:
        top = tops.bit_length() - 1
        rows |= 1 << top * ROW
        tops ^= 1 << top
    return rows * ALL_BITS


@cache
def _related(trait: Trait) -> int:
    """The pairs in which the played card has this trait. A joker only ever has the rank of a joker."""
    if trait is Trait.SAME_CARD:
        return sum(card.bit << card.index * ROW for card in CARDS)
    if trait in _BY_SUIT:
        return _pairs_where(_BY_SUIT[trait], SUITS, SUIT_BITS)
    pairs = _pairs_where(_BY_RANK[trait], RANKS, RANK_BITS)
    return pairs | JOKER.bit << JOKER.index * ROW if trait is Trait.SAME_RANK else pairs


def _pairs_where(related: Callable[[T, T], bool], kinds: Sequence[T], bits: dict[T, int]) -> int:
    return sum(
        under_any_card(bits[top]) & on_any_top(sum([bits[kind] for kind in kinds if related(kind, top)]))
        for top in kinds
    )


def _named(group: Group) -> int:
    ranks = sum([RANK_BITS[rank] for rank in group.ranks]) or ALL_BITS
    return ranks & (sum([SUIT_BITS[suit] for suit in group.suits]) or ALL_BITS)


def _made_special(rule: CardRule) -> int:
    """A rule for "any" or "same rank" makes nothing special, or there would be no ordinary cards left."""
    if not rule.effects and rule.wild is None:
        return 0
    special = 0
    for group in rule.cards.groups:
        if (group.ranks or group.suits) and not group.traits:
            special |= _named(group)
    for group in rule.cards.exceptions:
        if not group.traits:
            special &= ~_named(group)
    return special


def as_at_the_deal(condition: Condition) -> Condition:
    """With the players who began in place of those who are left."""
    return tuple(
        Clause(Players(test.least, test.most or MAX_PLAYERS), clause.negated)
        if isinstance(test := clause.test, Count) and test.what is Counted.PLAYERS_LEFT
        else clause
        for clause in condition
    )


class Reaches:
    """Works out the reach of the parts of one rule set, which decides what "special" means."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.special = JOKER.bit
        for rule in rules.card_rules:
            self.special |= _made_special(rule)
        self._groups: dict[tuple[Group, bool], int] = {}
        self._clauses: dict[Clause, Reach] = {}

    def of_rule(self, rule: CardRule) -> Reach:
        return self.narrow(Reach(self.played(rule.cards)), rule.condition)

    def narrow(self, reach: Reach, condition: Condition) -> Reach:
        for clause in self.settled(condition):
            known = self._clauses.get(clause)
            if known is None:
                known = self._clauses[clause] = self._of_clause(clause)
            reach &= known
        return reach

    def settled(self, condition: Condition) -> Condition:
        """Where nobody leaves a round that goes on, the players left are those who began."""
        return condition if self._rules.loses_players else as_at_the_deal(condition)

    def live(self, *conditions: Condition | None) -> list[Clause]:
        """The clauses that a reach leaves open."""
        return [one for condition in conditions for one in self.settled(condition or ()) if one.is_live]

    def played(self, cards: Cards) -> int:
        """The pairs in which the played card is one of `cards`."""
        return self._pairs(cards, on_top=False)

    def on_top(self, cards: Cards) -> int:
        """The pairs in which the top card is one of `cards`."""
        return self._pairs(cards, on_top=True)

    def _pairs(self, cards: Cards, on_top: bool) -> int:
        pairs = 0
        for group in cards.groups:
            pairs |= self._of_group(group, on_top)
        for group in cards.exceptions:
            pairs &= ~self._of_group(group, on_top)
        return pairs

    def _of_group(self, group: Group, on_top: bool) -> int:
        known = self._groups.get((group, on_top))
        if known is not None:
            return known
        cards, pairs = _named(group), ALL_PAIRS
        for trait in group.traits:
            if trait is Trait.SPECIAL:
                cards &= self.special
            elif trait is Trait.ORDINARY:
                cards &= ~self.special
            else:
                pairs &= _related(_OPPOSITE.get(trait, trait) if on_top else trait)
        pairs &= under_any_card(cards) if on_top else on_any_top(cards)
        self._groups[group, on_top] = pairs
        return pairs

    def _of_clause(self, clause: Clause) -> Reach:
        test, flip = clause.test, -clause.negated
        if isinstance(test, Count) or clause.is_live:
            return Reach()
        if isinstance(test, Players):
            players = sum(1 << count for count in range(test.least, test.most + 1))
            return Reach(players=(players ^ flip) & ALL_PLAYERS)
        if isinstance(test, TopIs):
            return Reach(pairs=(self.on_top(test.cards) ^ flip) & ALL_PAIRS)
        if test is Fact.NO_TOP_CARD:
            return Reach(pairs=(ALL_BITS << NO_TOP * ROW ^ flip) & ALL_PAIRS)
        situations = sum(1 << situation for situation in SITUATIONS if situation & _FLAGS[test])
        return Reach(situations=(situations ^ flip) & ALL_SITUATIONS)
