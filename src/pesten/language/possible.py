"""What can happen under a rule set, so that the sheet can be silent about the rest."""

from collections.abc import Iterator
from dataclasses import replace

from pesten.engine.plan import MATCHING
from pesten.rules import reach
from pesten.rules.conditions import Clause, Condition, Fact
from pesten.rules.effects import PENALTIES, WHILE_PENDING, Answer, Demand, Draw, Effect, Pending, Skip
from pesten.rules.reach import Reach, played_cards, row
from pesten.rules.ruleset import CardRule, FirstCard, Rules
from pesten.rules.selection import Cards
from pesten.rules.survey import Survey

LAST_CARD = Clause(Fact.LAST_CARD)


class Possible:
    """Where it cannot tell, it takes a thing to be possible."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._survey = survey = Survey(rules)
        # The pairs that may be played, at a price or not, in each situation at each table.
        self._allowed = {
            (now, players): survey.free_pairs(players, now, priced_too=True)
            for now in reach.SITUATIONS
            for players in survey.packs
        }
        self._situations = survey.situations
        self._causes: dict[type[Effect], int] = {Draw: 0, Skip: 0}
        for rule, _, effect, where in survey.firings(Draw, Skip):
            assert isinstance(effect, (Draw, Skip))
            if effect.who.one_other and self._acts(rule, effect):
                self._causes[type(effect)] |= played_cards(where.pairs)
        for kind, pending in ((Draw, Pending.DRAW), (Skip, Pending.SKIP)):
            if not self._causes[kind]:
                self._situations &= ~survey.narrow(Reach(), WHILE_PENDING[pending]).situations

    def part_of(self, rule: CardRule) -> CardRule:
        """The rule without what never comes about."""
        wild, never = (
            when if when is not None and self._where(rule, when) else None for when in (rule.wild, rule.never)
        )
        effects = [
            self._answer(rule, one) if isinstance(one, Answer) else one if self._acts(rule, one) else None
            for one in rule.effects
        ]
        return replace(rule, wild=wild, never=never, effects=tuple(filter(None, effects)))

    def going_out(self) -> int:
        """The cards that someone can go out on."""
        pairs = 0
        for now, players in self._allowed:
            if now & reach.LAST_CARD and self._situations >> now & 1:
                pairs |= self._survey.free_pairs(players, now)
        return played_cards(pairs)

    def deadlock(self) -> bool:
        """Whether all can be stuck with nothing to draw. With a reshuffle, they then hold all the cards."""
        if not self._rules.reshuffle or len(self._survey.bans) < sum(
            rule.never is not None for rule in self._rules.card_rules
        ):
            return True
        asked = [(reach.ALL_PAIRS, sum(cards << top * reach.ROW for top, cards in enumerate(MATCHING)))]
        for _, _, effect, where in self._survey.firings(Demand):
            if isinstance(effect, Demand) and isinstance(effect.what, Cards):
                asked.append((where.pairs, self._survey.reaches.played(effect.what)))
        for players, pack in self._survey.packs.items():
            free = self._survey.free_pairs(players, 0)
            for asking, fitting in asked:
                tops = played_cards(asking) & pack
                if any(tops >> top & 1 and not row(free & fitting, top) & ~(1 << top) for top in reach.TOPS):
                    return True
        return False

    def _where(self, rule: CardRule, condition: Condition) -> Reach:
        return self._survey.narrow(self._survey.of_rule(rule), condition) & Reach(situations=self._situations)

    def _plays(self, where: Reach) -> Iterator[tuple[int, int]]:
        """Each situation and number of players in which no ban stands in the way."""
        for (now, players), pairs in self._allowed.items():
            if where.situations >> now & 1 and where.players >> players & 1 and where.pairs & pairs:
                yield now, players

    def _acts(self, rule: CardRule, effect: Effect) -> bool:
        where = self._where(rule, effect.condition)
        if where and self._rules.first_card is FirstCard.ACTS and row(where.pairs, reach.NO_TOP):
            return True
        meant = self._rules.last_card_acts or LAST_CARD in rule.condition + effect.condition
        return any(
            not now & reach.LAST_CARD or (meant and not effect.needs_hand) for now, _ in self._plays(where)
        )

    def _answer(self, rule: CardRule, answer: Answer) -> Answer | None:
        on = played_cards(self._survey.reaches.played(answer.on))
        met = [
            pending
            for pending in (Pending.DRAW, Pending.SKIP)
            if (kind := PENALTIES[pending][0]) in PENALTIES[answer.to]
            and on & self._causes[kind]
            and any(self._plays(self._where(rule, answer.condition + WHILE_PENDING[pending])))
        ]
        return answer if len(met) > 1 else replace(answer, to=met[0]) if met else None
