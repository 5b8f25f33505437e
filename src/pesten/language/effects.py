"""What a card rule does, in words."""

from dataclasses import replace
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from pesten.cards import CARDS, Rank, Suit, bits_of, cards_in
from pesten.language.amounts import counted, so_many, so_many_cards, so_many_players
from pesten.language.cards import rank_name, suit_name
from pesten.language.catalogue import Words, sentence, topic
from pesten.language.conditions import at_table, condition_text
from pesten.language.possible import LAST_CARD
from pesten.language.scope import Scope
from pesten.language.selection import ALIKE, a_card, stretches
from pesten.rules.cheating import NOT_FITTING, Cheat
from pesten.rules.conditions import Clause, Condition, Count, Fact, Players, TopIs
from pesten.rules.effects import (
    PENALTIES,
    Acts,
    AddsUp,
    Again,
    Amount,
    Answer,
    Choice,
    Demand,
    Draw,
    Effect,
    Give,
    GiveTurn,
    Otherwise,
    Reply,
    Reverse,
    Skip,
    Swap,
    Who,
)
from pesten.rules.keys import keys_of
from pesten.rules.reach import played_cards
from pesten.rules.ruleset import PLAYER_COUNTS, CardRule, DrawWhen
from pesten.rules.runs import Run
from pesten.rules.selection import ANY_CARD, Cards
from pesten.rules.text import Text

_NO_TOP_CARD = Clause(Fact.NO_TOP_CARD)
_UNNUMBERED = bits_of(card for card in CARDS if card.rank > Rank.TEN)
_SHORTEST_RANGE = 4


class Statement(NamedTuple):
    """A main clause without capital or full stop, and whole sentences that give the details."""

    gist: str
    details: tuple[str, ...] = ()


def rule_text(words: Words, scope: Scope, rule: CardRule) -> str:
    """All that a rule does in play, as sentences."""
    if rule != scope.joker_rule:
        return as_text(words, rule, RuleWording(words, scope, rule).statements())
    statements = RuleWording(words, scope, replace(rule, wild=())).statements()
    if not scope.limits_joker() and not any(isinstance(effect, Demand) for effect in rule.effects):
        statements[0] = Statement(words("effects.joker"))
    return as_text(words, rule, statements)


def as_text(words: Words, rule: CardRule, statements: list[Statement]) -> str:
    text = " ".join(text for gist, details in statements for text in (sentence(gist) + ".", *details))
    if not rule.condition:
        return text
    return words("effects.only", condition=condition_text(words, rule.condition, played=True), text=text)


class RuleWording:
    """Words one rule. `brief` leaves out what goes without saying, for a hint or a list of changes."""

    def __init__(self, words: Words, scope: Scope, rule: CardRule, brief: bool = False) -> None:
        self._words = words
        self._scope = scope
        self._rule = rule
        self._brief = brief
        self._beside = list(scope.effects_beside(rule))
        if not all(effect in self._beside for effect in rule.effects):  # a rule that is no longer in force
            self._beside += rule.effects
        self._has_chosen = False
        self._just_named: Who | None = None  # who drew or waited in the sentence before

    def statements(self) -> list[Statement]:
        rule, found = self._rule, list[Statement]()
        on_a_card = bool(rule.never) and all(isinstance(one.test, TopIs) for one in rule.never or ())
        excepted = rule.wild == () and on_a_card and not rule.price
        if excepted:
            condition = condition_text(self._words, rule.never or ())
            found.append(Statement(self._words("effects.wild-except", condition=condition)))
        elif rule.wild is not None:
            found.append(self.wild())
        waiting = list(rule.effects)
        while waiting:
            effect = waiting.pop(0)
            if waiting and (pair := _one_penalty(effect, waiting[0])):
                waiting.pop(0)
                found.append(self._when(self._draw_and_skip(*pair), effect.condition, played=True))
            else:
                found.append(self.effect(effect))
            hit = effect.who if isinstance(effect, (Draw, Skip)) and not effect.condition else None
            self._just_named = hit if hit and not hit.several and not self._brief else None
        if rule.never is not None and not excepted:
            found.append(self.never())
        if rule.throw_in is not None:
            found.append(self.throw_in())
        if rule.cheat is not None:
            found.append(self.cheat(rule.cheat))
        return found

    def throw_in(self) -> Statement:
        details = self._unless_brief(self._words("effects.throw-in.goes-on"))
        return self._when(Statement(self._words("effects.throw-in.may"), details), self._rule.throw_in or ())

    def cheat(self, cheat: Cheat) -> Statement:
        words, loose = self._words, NOT_FITTING in cheat.condition
        rest = tuple(clause for clause in cheat.condition if clause != NOT_FITTING)
        details = [words(f"effects.cheat.called-by.{cheat.called_by.value}")]
        if any(isinstance(test := clause.test, Count) and test.is_secret for clause in rest):
            details.append(words("effects.cheat.shown"))
        caught = words(f"effects.cheat.caught.{cheat.caught.value}")
        key = "effects.cheat.right-and-draws" if cheat.draws else "effects.cheat.right"
        details.append(words(key, caught=caught, cards=so_many_cards(words, cheat.draws)))
        key = "effects.cheat.wrong" if cheat.caller_draws else "effects.cheat.wrong-is-free"
        details.append(words(key, cards=so_many_cards(words, cheat.caller_draws)))
        return self._when(
            Statement(words(f"effects.cheat.{'loose' if loose else 'is'}"), tuple(details)), rest
        )

    def wild(self) -> Statement:
        return self._when(Statement(self._words("effects.wild")), self._rule.wild or ())

    def never(self) -> Statement:
        words, rule, condition = self._words, self._rule, self._rule.never or ()
        rest = tuple(clause for clause in condition if clause != LAST_CARD)
        if rule.price:
            key = "effects.price-out" if LAST_CARD in condition else "effects.price"
            details = [words("effects.not-out-yet")] * (LAST_CARD in condition)
            details += [words("effects.never-forced")] * (self._scope.rules.draw_when is DrawWhen.STUCK)
            return self._when(Statement(counted(words, key, rule.price), self._unless_brief(*details)), rest)
        if condition == (_NO_TOP_CARD,):
            return Statement(words("effects.never-first"))
        return self._when(
            Statement(words("effects.never-out" if LAST_CARD in condition else "effects.never")), rest
        )

    def effect(self, effect: Effect) -> Statement:
        only_players = effect.condition and all(isinstance(one.test, Players) for one in effect.condition)
        if only_players and isinstance(effect, (Reverse, Skip, GiveTurn)) and not self._further(effect):
            counts = [count for count in PLAYER_COUNTS if at_table(effect.condition, count) is not None]
            players = so_many_players(self._words, counts)
            return Statement(self._declared(effect, "at-table", players=players))
        gist, details = self._effect(effect)
        return self._when(Statement(gist, details + self._further(effect)), effect.condition, played=True)

    def _further(self, effect: Effect) -> tuple[str, ...]:
        words, found = self._words, []
        if (
            getattr(effect, "count", None) is Amount.CARD_NUMBER
            and self._scope.bits(self._rule.cards) & _UNNUMBERED
        ):
            found.append(words("effects.card-numbers"))
        if isinstance(effect, Skip) and effect.adds_up is AddsUp.ALONG_THE_TABLE:
            found.append(words("effects.along-the-table"))
        if isinstance(effect, Again) and effect.smallest_set > 2:
            found.append(counted(words, "effects.again.smallest-set", effect.smallest_set))
        if isinstance(effect, Demand) and effect.lasts > 1:
            found.append(counted(words, "effects.demand.lasts", effect.lasts))
        return tuple(found)

    def _unless_brief(self, *details: str) -> tuple[str, ...]:
        return () if self._brief else details

    def _when(self, statement: Statement, condition: Condition, played: bool = False) -> Statement:
        if not condition:
            return statement
        clause = condition_text(self._words, condition, played)
        return statement._replace(gist=self._words("effects.when", gist=statement.gist, condition=clause))

    def _who(self, who: Who, role: str = "subject") -> str:
        if who is Who.SELF:
            return self._words(f"effects.self.{role}")
        if who is self._just_named:
            return self._words("effects.who.same")
        # One choice serves all of a card's effects.
        again = who is Who.CHOSEN and self._has_chosen
        self._has_chosen |= who is Who.CHOSEN
        return self._words(f"effects.who.{'chosen before' if again else who.value}")

    def _does(self, key: str, who: Who, **values: object) -> str:
        return self._words(f"effects.{key}", who=self._who(who), you=who is Who.SELF, **values)

    def _effect(self, effect: Effect) -> Statement:
        match effect:
            case Draw():
                return self._draw(effect)
            case Answer():
                return self._answer(effect)
            case Again():
                return self._again(effect)
            case Reverse():
                return self._reverse()
            case Demand():
                return self._demand(effect)
            case Give(count=None) if effect.to.several:
                return Statement(self._declared(effect), (self._words("effects.part.give.first-gets-all"),))
            case Swap(count=int() | Amount()):
                return Statement(self._declared(effect), (self._words("effects.part.swap.each-picks"),))
        return Statement(self._declared(effect))

    def _declared(self, effect: Effect, form: str = "sheet", **given: object) -> str:
        """Fills the effect's own sentence with its fields."""
        message, values = f"effects.part.{effect.word}.{form}", field_words(self._words, effect) | given
        for field, key in keys_of(type(effect)).items():
            value = getattr(effect, field)
            if key.none:
                message += ".all" if value is None else ".some"
            if isinstance(value, Who) and field not in values:
                subject = "you" not in values and key.name not in ("to", "with")
                values |= {"you": value is Who.SELF} if subject else {}
                values[field] = self._who(value, "subject" if subject else "object")
        return self._words(message, **values)

    def _draw(self, draw: Draw) -> Statement:
        cards = so_many_cards(self._words, draw.count)
        kinds = {type(effect) for effect in self._beside}
        if self._brief or draw.who is Who.SELF or kinds & {Skip, GiveTurn}:
            return Statement(self._does("draw", draw.who, cards=cards))
        if draw.who is Who.NEXT and not draw.condition and not kinds & {Reverse, Again}:
            return Statement(self._does("draw-and-play", draw.who, cards=cards))
        return Statement(self._does("draw", draw.who, cards=cards), (self._words("effects.costs-no-turn"),))

    def _draw_and_skip(self, draw: Draw, skip: Skip) -> Statement:
        cards, turns = so_many_cards(self._words, draw.count), so_many(self._words, "turns", skip.count)
        gist = self._does("draw-and-skip", draw.who, cards=cards, turns=turns)
        return Statement(gist, tuple(dict.fromkeys(self._further(draw) + self._further(skip))))

    def _reverse(self) -> Statement:
        alone = self._beside == [Reverse()] and not self._rule.condition and 2 in self._scope.player_counts
        details = self._unless_brief(self._words("effects.reverse-two")) * alone
        return Statement(self._words("effects.reverse"), details)

    def _answer(self, answer: Answer) -> Statement:
        words = self._words
        if answer.on == ANY_CARD:
            penalty = words(f"effects.penalty.{answer.to.value}")
        else:
            penalty = words(f"effects.penalty-of.{answer.to.value}", card=a_card(words, answer.on, "yours"))
        own = [effect for effect in self._beside if isinstance(effect, PENALTIES[answer.to])]
        if answer.reply is Reply.ADD:
            victims = [effect.who for effect in own if effect.who.one_other]
            if victims:
                self._just_named = None
                key = "effects.answer.add" if victims[0] is Who.NEXT else "effects.answer.add-to"
                return Statement(words(key, penalty=penalty, who=self._who(victims[0], "object")))
            return Statement(words("effects.answer.pass", penalty=penalty))
        gist = words(f"effects.answer.{answer.reply.value}", penalty=penalty)
        if not own:
            return Statement(gist)
        more = any(has_sequel(rule, PENALTIES[answer.to]) for rule in self._rules_beside())
        return Statement(gist, (words("effects.silenced-with-sequel" if more else "effects.silenced"),))

    def _rules_beside(self) -> list[CardRule]:
        return self._scope.rules_on(self._scope.bits(self._rule.cards))

    def _again(self, again: Again) -> Statement:
        words, count = self._words, again.count if isinstance(again.count, int) else 0  # a plural too
        must = again.otherwise is Otherwise.DRAW
        trait = ALIKE.get(again.cards) if again.cards else None
        alike = words(f"effects.again.alike.{trait.value}") if trait else ""
        key = f"effects.again.{'must' if must else 'may'}{'' if count else '-any'}"
        gist = counted(words, key, count, alike=alike)
        if isinstance(again.count, Amount):
            gist = words("effects.again.as-many", cards=so_many_cards(words, again.count), alike=alike)
        run = Run(self._scope.reaches, self._scope.in_play, self._rule, again)
        details: list[str] = []
        if again.cards is None:
            details += self._unless_brief(words("effects.again.fits", count=count))
        elif not trait:
            if again.cards != ANY_CARD:
                card = a_card(words, again.cards, "previous")
                details.append(words("effects.again.cards", count=count, card=card))
            if again.cards == ANY_CARD or run.unmatched:
                details.append(words("effects.again.any-card", count=count))
        if again.acts is not Acts.EVERY:
            details.append(words(f"effects.again.{again.acts.value}", count=count))
        elif count != 1 or played_cards(run.allowed) & self._scope.acting & self._scope.reaches.special:
            details += self._unless_brief(words("effects.again.every", count=count))
        # Of special cards, the sentence before has said so.
        if count and played_cards(run.renewing) & ~self._scope.reaches.special:
            details.append(words("effects.again.renewed"))
        if must and not count:
            details.append(words("effects.again.or-draw-any"))
        elif must:
            by_choice = self._scope.rules.draw_when is DrawWhen.CHOICE
            details.append(words(f"effects.again.{'or-choose-to-draw' if by_choice else 'or-draw'}"))
        return Statement(gist, tuple(details))

    def _demand(self, demand: Demand) -> Statement:
        words, what, also = self._words, demand.what, ""
        if demand.also is not None and self._scope.bits(demand.also) & ~self._scope.wild:
            also = a_card(words, demand.also, "this")
        if not isinstance(what, Choice):
            if what == ANY_CARD:
                return Statement(words("effects.demand.anything"))
            key = "effects.demand.cards-or" if also else "effects.demand.cards"
            return Statement(words(key, card=a_card(words, what, "this"), also=also))
        gist = self._does(f"{'choose' if self._brief else 'choose-next'}.{what.value}", demand.who)
        options = self._options(what, self._scope.bits(demand.among))
        if options != self._options(what, self._scope.in_play):
            listed = words.join(options or [words("selection.nothing")], "or")
            gist = words("effects.choose.among", gist=gist, options=listed)
        return Statement(gist, (sentence(words("effects.demand.also", also=also)),) * bool(also))

    def _options(self, choice: Choice, bits: int) -> list[str]:
        words, cards = self._words, [card for card in cards_in(bits) if card.suit]
        if choice is Choice.SUIT:
            return [suit_name(words, suit) for suit in Suit if any(card.suit is suit for card in cards)]
        options = []
        for ranks in stretches({card.rank for card in cards}):
            names = [rank_name(words, rank) for rank in ranks]
            many = len(names) >= _SHORTEST_RANGE
            options += [words("selection.range", low=names[0], high=names[-1])] if many else names
        return options


def field_words(words: Words, effect: Effect) -> dict[str, object]:
    """Each field in words, but for the people, whose words depend on the sentence."""
    texts = topic(words.lang, "effects")["part"][effect.word]
    values: dict[str, object] = {}
    for field in keys_of(type(effect)):
        value = getattr(effect, field)
        if isinstance(value, int | Amount):
            values[field] = so_many(words, texts[field]["unit"], value)
        elif isinstance(value, Enum) and "choices" in texts[field]:
            values[field] = texts[field]["choices"][value.value]
        elif isinstance(value, Cards):
            values[field] = a_card(words, value)
        elif isinstance(value, Text):
            values[field] = value.in_language(words.lang)
    return values


def has_sequel(rule: CardRule, kinds: tuple[type[Draw | Skip], ...]) -> bool:
    """Whether other effects wait for a penalty of these kinds, and so share its fate."""
    bound = [effect for effect in rule.effects if not isinstance(effect, (Again, Answer))]
    paired = any(_one_penalty(first, second) for first, second in pairwise(bound))
    return paired or any(isinstance(effect, kinds) for effect in bound[:-1])


def _one_penalty(first: Effect, second: Effect) -> tuple[Draw, Skip] | None:
    """A draw and a skip for the same victim are one penalty, in either order."""
    for draw, skip in [(first, second), (second, first)]:
        if isinstance(draw, Draw) and isinstance(skip, Skip):
            return (draw, skip) if (draw.who, draw.condition) == (skip.who, skip.condition) else None
    return None
