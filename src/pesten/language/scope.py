"""What a rule set's rules cover, which decides what is worth saying about them."""

from collections.abc import Iterator
from functools import cached_property

from pesten.cards import JOKER, bits_of
from pesten.language.possible import Possible
from pesten.rules.effects import Demand, Effect
from pesten.rules.reach import Reaches, on_any_top, played_cards
from pesten.rules.ruleset import PLAYER_COUNTS, CardRule, Rules
from pesten.rules.selection import ANY_CARD, Cards


class Scope:
    def __init__(self, rules: Rules, only_possible: bool = False) -> None:
        """With `only_possible`, the rules lack their parts that never come about."""
        self.rules = rules
        self.reaches = Reaches(rules)
        self.player_counts = rules.player_counts() or list(PLAYER_COUNTS)
        self.in_play = bits_of(card for players in self.player_counts for card in rules.cards(players))
        # A rule that only gives points, or whose cards are not in the pack, changes nothing in play.
        settled = [rule.with_conditions(self.reaches.settled) for rule in rules.card_rules]
        self.covered = [
            (rule, cards)
            for rule in (map(self.possible.part_of, settled) if only_possible else settled)
            if rule.affects_play and (cards := self.bits(rule.cards))
        ]
        self.card_rules = [rule for rule, _ in self.covered]
        self.effects = [effect for rule in self.card_rules for effect in rule.effects]

    @cached_property
    def possible(self) -> Possible:
        return Possible(self.rules)

    @cached_property
    def acting(self) -> int:
        """The cards that have an effect."""
        return self.cards_of([rule for rule in self.card_rules if rule.effects])

    @cached_property
    def wild(self) -> int:
        """The cards that always fit."""
        always = [rule for rule in self.card_rules if rule.wild == () and self.is_plain(rule)]
        return JOKER.bit | self.cards_of(always)

    @cached_property
    def joker_rule(self) -> CardRule | None:
        """The rule whose line can tell all that a joker does."""
        own = (rule for rule, cards in self.covered if cards == JOKER.bit and self.is_plain(rule))
        return next((rule for rule in own if rule.effects), None)

    def is_plain(self, rule: CardRule) -> bool:
        """Whether it holds for its cards whenever they are played."""
        pairs = self.reaches.played(rule.cards)
        return not rule.condition and pairs == on_any_top(played_cards(pairs))

    def cards_of(self, rules: list[CardRule]) -> int:
        cards = 0
        for rule in rules:
            cards |= self.bits(rule.cards)
        return cards

    def bits(self, cards: Cards) -> int:
        """The cards in play that a selection can mean."""
        return played_cards(self.reaches.played(cards)) & self.in_play

    def rules_on(self, cards: int) -> list[CardRule]:
        return [rule for rule, covered in self.covered if covered & cards]

    def effects_beside(self, rule: CardRule) -> Iterator[Effect]:
        """The effects of this rule, and of every rule that shares a card with it."""
        return (effect for other in self.rules_on(self.bits(rule.cards)) for effect in other.effects)

    def limits_joker(self) -> bool:
        """Whether a rule bars a joker somewhere, or says what must follow one."""
        return any(
            (rule.never is not None and not rule.price)
            or any(isinstance(effect, Demand) and effect.what != ANY_CARD for effect in rule.effects)
            for rule in self.rules_on(JOKER.bit)
        )
