"""Which cards can be played through an `again`, for the rule sheet to say and the checker to doubt."""

from pesten.cards import JOKER
from pesten.rules import reach
from pesten.rules.effects import Acts, Again
from pesten.rules.reach import Reaches
from pesten.rules.ruleset import CardRule
from pesten.rules.selection import Cards, Group, Trait

_MATCHING = Cards((Group(traits=frozenset({Trait.SAME_SUIT})), Group(traits=frozenset({Trait.SAME_RANK}))))


class Run:
    """The first extra card after a card of this rule, as pairs of that card and the extra one."""

    def __init__(self, reaches: Reaches, in_play: int, rule: CardRule, again: Again) -> None:
        where = reaches.narrow(reaches.of_rule(rule), again.condition)
        fitting = reaches.played(_MATCHING) | reach.on_any_top(JOKER.bit) | reach.under_any_card(JOKER.bit)
        opened = reach.under_any_card(reach.played_cards(where.pairs) & in_play) & reach.on_any_top(in_play)
        self.allowed = opened & (fitting if again.cards is None else reaches.played(again.cards))
        self.unmatched = self.allowed & ~fitting
        chains = again.acts is Acts.EVERY and where.situations >> reach.EXTRA_CARD & 1
        self.renewing = self.allowed & where.pairs if chains else 0  # these start the count afresh
