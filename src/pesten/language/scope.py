"""What a rule set's rules cover, which decides what is worth saying about them."""

from collections.abc import Iterator

from pesten.cards import JOKER, bits_of
from pesten.rules.effects import Demand, Effect
from pesten.rules.reach import Reaches, played_cards
from pesten.rules.ruleset import PLAYER_COUNTS, CardRule, Rules
from pesten.rules.selection import ANY_CARD, Cards


class Scope:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.reaches = Reaches(rules)
        self.player_counts = rules.player_counts() or list(PLAYER_COUNTS)
        self.in_play = bits_of(card for players in self.player_counts for card in rules.cards(players))
        # A rule that only gives points, or whose cards are not in the pack, changes nothing in play.
        self.covered = [
            (rule, cards)
            for rule in rules.card_rules
            if (rule.effects or rule.wild is not None or rule.never is not None)
            and (cards := self.bits(rule.cards))
        ]
        self.card_rules = [rule for rule, _ in self.covered]
        self.effects = [effect for rule in self.card_rules for effect in rule.effects]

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
