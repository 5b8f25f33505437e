"""Where the parts of a rule set apply, narrowed to what its table can bring about."""

from functools import cached_property
from typing import NamedTuple

from pesten.cards import bits_of, make_pack
from pesten.rules import reach
from pesten.rules.conditions import Condition
from pesten.rules.effects import WHILE_PENDING, Again, Answer, Effect, Pending
from pesten.rules.reach import Reach, Reaches
from pesten.rules.ruleset import CardRule, FirstCard, Rules


class Firing(NamedTuple):
    rule: CardRule
    position: int
    effect: Effect
    where: Reach


class Survey:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.reaches = Reaches(rules)
        # The cards in play, for each number of players that there are enough cards for.
        self.packs = {
            players: bits_of(make_pack(rules.lowest_rank.at(players), rules.jokers.at(players)))
            for players in rules.player_counts()
        }
        self.in_play = 0
        for pack in self.packs.values():
            self.in_play |= pack
        self.possible = Reach(self.pairs_of(self.in_play), players=sum(1 << count for count in self.packs))
        self._rules: dict[str, Reach] = {}

    def pairs_of(self, pack: int) -> int:
        tops = reach.under_any_card(pack)
        if self.rules.first_card in (FirstCard.NONE, FirstCard.ACTS):
            tops |= pack << reach.NO_TOP * reach.ROW
        return reach.on_any_top(pack) & tops

    def of_rule(self, rule: CardRule) -> Reach:
        if rule.key not in self._rules:
            played = Reach(self.reaches.played(rule.cards)) & self.possible
            self._rules[rule.key] = self.narrow(played, rule.condition)
        return self._rules[rule.key]

    def narrow(self, where: Reach, condition: Condition) -> Reach:
        return self.reaches.narrow(where, condition)

    def firings(self, *kinds: type[Effect], sure: bool = False) -> list[Firing]:
        """The effects of these kinds, in the order in which they fire. If `sure`, none with a live clause."""
        found = []
        for rule in self.rules.card_rules:
            of_rule = self.of_rule(rule)
            for position, effect in enumerate(rule.effects):
                if isinstance(effect, kinds) and not (
                    sure and self.reaches.live(rule.condition, effect.condition)
                ):
                    pending = WHILE_PENDING[effect.to] if isinstance(effect, Answer) else ()
                    where = self.narrow(of_rule, effect.condition + pending)
                    found.append(Firing(rule, position, effect, where))
        return found

    @cached_property
    def bans(self) -> list[tuple[CardRule, Reach]]:
        """Each `never`, with a price or without. One with a live clause is no sure obstacle."""
        return [
            (rule, self.narrow(self.of_rule(rule), rule.never))
            for rule in self.rules.card_rules
            if rule.never is not None and not self.reaches.live(rule.condition, rule.never)
        ]

    @cached_property
    def situations(self) -> int:
        """Nobody plays an extra card without an `again`, or on a penalty without an `answer`."""
        flags = {0}
        for rule in self.rules.card_rules:
            for effect in rule.effects:
                if isinstance(effect, Again):
                    flags.add(reach.EXTRA_CARD)
                elif isinstance(effect, Answer):
                    flags.add(reach.SKIP_PENDING if effect.to is Pending.SKIP else reach.DRAW_PENDING)
                    flags.add(reach.DRAW_PENDING if effect.to is Pending.DRAW else reach.SKIP_PENDING)
        return sum(1 << flag | 1 << (flag | reach.LAST_CARD) for flag in flags)

    def free_pairs(self, players: int, situation: int, priced_too: bool = False) -> int:
        """What no `never` stands in the way of."""
        banned = 0
        for rule, (pairs, situations, counts) in self.bans:
            if situations >> situation & 1 and counts >> players & 1 and not (priced_too and rule.price):
                banned |= pairs
        return self.pairs_of(self.packs[players]) & ~banned

    def can_go_out(self, players: int) -> bool:
        last = [now for now in reach.SITUATIONS if now & reach.LAST_CARD and self.situations >> now & 1]
        on_a_card = (1 << reach.NO_TOP * reach.ROW) - 1
        return any(self.free_pairs(players, now) & on_a_card for now in last)

    def can_open(self, players: int) -> bool:
        if self.rules.first_card is not FirstCard.NONE:
            return True
        return bool(reach.row(self.free_pairs(players, 0, priced_too=True), reach.NO_TOP))
