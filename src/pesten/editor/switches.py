"""The common house rules as switches. Each reads its state from what the rules mean, not from a flag."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

from pesten.cards import JOKER, RANK_BITS, Rank
from pesten.editor.built_in import has_own_name
from pesten.editor.edits import Cover, everywhere, keeping, of_rank, on_rank, own_rule, swapped
from pesten.editor.vocabulary import Cheating, ThrowIn
from pesten.language.badges import RESTRICTED, WILD, badge
from pesten.language.possible import LAST_CARD
from pesten.language.sheet import examples
from pesten.rulefile import EXTRAS, preset
from pesten.rules.cheating import NOT_FITTING
from pesten.rules.conditions import Clause, Count, Counted, Players, TopIs
from pesten.rules.effects import Again, Answer, Draw, Effect, GiveTurn, Pending, Reply, Reverse, Skip, Who
from pesten.rules.ruleset import ByPlayers, CardRule, DrawnCard, DrawWhen, FirstCard, RoundEnds, Rules, Teams
from pesten.rules.selection import ANY_CARD

_THREE_OR_MORE = {Clause(Players(3, 10)), Clause(Count(Counted.PLAYERS_LEFT, 3))}

State = Literal["on", "partly", "off"]


class Switch(ABC):
    group: str = "cards"
    card: str | None = None
    sign: str = ""

    @abstractmethod
    def state(self, cover: Cover) -> State: ...

    @abstractmethod
    def on(self, rules: Rules) -> Rules: ...

    @abstractmethod
    def off(self, rules: Rules) -> Rules: ...


def _state(wanted: int, always: int, sometimes: int) -> State:
    return "on" if wanted and not wanted & ~always else "partly" if wanted & sometimes else "off"


def _rule_in(name: str, key: str) -> CardRule:
    return next(rule for rule in preset(name).card_rules if rule.key == key)


class _CardDoes(Switch):
    """A rank does what it does in a preset. `alike` are the effects that show it, each in any form."""

    def __init__(self, group: str, rank: Rank, model: CardRule, *alike: Callable[[Effect], bool]) -> None:
        self.group, self.card, self.sign = group, examples(RANK_BITS[rank])[0], badge([model])
        self._rank, self._model = rank, model
        self._alike = alike or [_equals(effect) for effect in model.effects]
        # Turning round means nothing with two players, so "with three or more" is as good as always.
        self._idle = _THREE_OR_MORE if any(type(e) is Reverse for e in model.effects) else set()

    def state(self, cover: Cover) -> State:
        always = sometimes = RANK_BITS[self._rank]
        for alike in self._alike:
            sometimes &= cover.sometimes(lambda rule: any(map(alike, rule.effects)))  # noqa: B023
            always &= cover.always(lambda rule: self._surely(rule, alike))  # noqa: B023
        return _state(RANK_BITS[self._rank], always, sometimes)

    def _surely(self, rule: CardRule, alike: Callable[[Effect], bool]) -> bool:
        return any(alike(one) and {*rule.condition, *one.condition} <= self._idle for one in rule.effects)

    def on(self, rules: Rules) -> Rules:
        stacked = _STACKING.state(Cover(rules)) == "on"
        rules = on_rank(rules, self._rank, self._cleared)
        own, model = own_rule(rules, self._rank), self._model
        wild = own.wild if own and model.wild is None else model.wild
        others = [one for one in own.effects if not self._gives_way(one)] if own else []
        name = own.name if own and own.name and (others or has_own_name(own)) else model.name
        new = replace(own or model, name=name, effects=(*others, *model.effects), wild=wild)
        # The extras keep their order, so that the rules stay equal to "standaard+10+king".
        later = EXTRAS[EXTRAS.index(model.key) + 1 :] if model.key in EXTRAS else ()
        before = next((at for at, rule in enumerate(rules.card_rules) if rule.key in later), None)
        rules = swapped(rules, own, new, before)
        return _STACKING.on(rules) if stacked else rules

    def off(self, rules: Rules) -> Rules:
        return on_rank(rules, self._rank, self._cleared)

    def _gives_way(self, effect: Effect) -> bool:
        """Whether the model does the same in another way, such as five cards for the next player, not two."""
        return any(
            type(one) is type(effect) and (not isinstance(one, Draw) or one.who is vars(effect)["who"])
            for one in self._model.effects
        )

    def _cleared(self, rule: CardRule) -> CardRule:
        if not any(alike(effect) for alike in self._alike for effect in rule.effects):
            return rule
        rule = keeping(
            rule, lambda one: one not in self._model.effects and not any(a(one) for a in self._alike)
        )
        # Without a penalty of its own, a card has nothing to add to another's.
        return rule if _draws(rule) else keeping(rule, lambda one: not _adds(one))


class _Joker(_CardDoes):
    def state(self, cover: Cover) -> State:
        jokers = cover.rules.jokers.values
        if all(jokers) and super().state(cover) == "on":
            return "on"
        return "partly" if _penalty_cards(cover) & JOKER.bit else "off"

    def on(self, rules: Rules) -> Rules:
        return replace(super().on(rules), jokers=ByPlayers(tuple(one or 2 for one in rules.jokers.values)))

    def off(self, rules: Rules) -> Rules:
        rules = on_rank(super().off(rules), Rank.JOKER, self._tamed)
        return replace(rules, jokers=ByPlayers.always(0))

    def _tamed(self, rule: CardRule) -> CardRule:
        return replace(rule, wild=None) if rule.cards == of_rank(Rank.JOKER) else rule


def _equals(wanted: Effect) -> Callable[[Effect], bool]:
    return lambda effect: type(effect) is type(wanted) and replace(effect, condition=()) == wanted


def _reverses(effect: Effect) -> bool:
    return isinstance(effect, Reverse)


def _plays_again(effect: Effect) -> bool:
    return isinstance(effect, Again) or (isinstance(effect, GiveTurn) and effect.who is Who.SELF)


def _draws(rule: CardRule) -> list[Draw]:
    return [effect for effect in rule.effects if isinstance(effect, Draw) and effect.who.one_other]


def _adds(effect: Effect) -> bool:
    return isinstance(effect, Answer) and effect.reply is Reply.ADD and effect.to is not Pending.SKIP


def _penalty_cards(cover: Cover) -> int:
    in_play = -1 if any(cover.rules.jokers.values) else ~JOKER.bit
    return cover.sometimes(lambda rule: bool(_draws(rule))) & in_play


class _Stacking(Switch):
    card, sign = "2D", "+4"

    def state(self, cover: Cover) -> State:
        sometimes = cover.sometimes(lambda rule: any(map(_adds, rule.effects)))
        wanted = _penalty_cards(cover)
        # A card stacks wherever it is a penalty if one rule says both, or if another always says so.
        lacking = cover.sometimes(lambda rule: bool(_draws(rule)) and not self._stacks(rule))
        always = ~lacking | cover.always(lambda rule: self._stacks(rule) and not rule.condition)
        return _state(wanted, always, sometimes)

    def _stacks(self, rule: CardRule) -> bool:
        answers = [effect for effect in rule.effects if isinstance(effect, Answer) and _adds(effect)]
        return any(answer.on == ANY_CARD and not answer.condition for answer in answers)

    def on(self, rules: Rules) -> Rules:
        def stacking(rule: CardRule) -> CardRule:
            if not _draws(rule) or self._stacks(rule):
                return rule
            rule = self._without(rule, lambda effect: isinstance(effect, Answer))
            return replace(rule, effects=(*rule.effects, Answer(Reply.ADD)))

        return everywhere(rules, stacking)

    def off(self, rules: Rules) -> Rules:
        return everywhere(rules, lambda rule: self._without(rule, _adds))

    def _without(self, rule: CardRule, unwanted: Callable[[Effect], bool]) -> CardRule:
        """What these answers do about a skip stays."""
        effects: list[Effect] = []
        for effect in rule.effects:
            if not isinstance(effect, Answer) or not unwanted(effect):
                effects.append(effect)
            elif effect.to is not Pending.DRAW:
                effects.append(replace(effect, to=Pending.SKIP))
        return replace(rule, effects=tuple(effects))


class _LosesTurn(Switch):
    card, sign = "2S", "⊘"

    def state(self, cover: Cover) -> State:
        sometimes = cover.sometimes(lambda rule: any(self._follows(rule, one) for one in rule.effects))
        return _state(
            _penalty_cards(cover), ~cover.sometimes(lambda rule: bool(self._spared(rule))), sometimes
        )

    def _follows(self, rule: CardRule, effect: Effect) -> bool:
        return isinstance(effect, Skip) and any(draw.who is effect.who for draw in _draws(rule))

    def _spared(self, rule: CardRule) -> list[Draw]:
        skips = [(one.who, one.condition) for one in rule.effects if isinstance(one, Skip)]
        return [one for one in _draws(rule) if {(one.who, ()), (one.who, one.condition)}.isdisjoint(skips)]

    def on(self, rules: Rules) -> Rules:
        def skipping(rule: CardRule) -> CardRule:
            skips = dict.fromkeys(Skip(who=draw.who, condition=draw.condition) for draw in self._spared(rule))
            return replace(rule, effects=(*rule.effects, *skips))

        return everywhere(rules, skipping)

    def off(self, rules: Rules) -> Rules:
        return everywhere(rules, lambda rule: keeping(rule, lambda one: not self._follows(rule, one)))


class _WildJack(Switch):
    card, sign = "JC", WILD

    def state(self, cover: Cover) -> State:
        always = cover.always(lambda rule: rule.wild == () and not rule.condition)
        sometimes = cover.sometimes(lambda rule: rule.wild is not None)
        return _state(RANK_BITS[Rank.JACK], always & ~cover.sometimes(self._bars), sometimes)

    def _bars(self, rule: CardRule) -> bool:
        """Whether it keeps its cards off some top cards."""
        tests = [clause.test for clause in rule.condition + (rule.never or ())]
        return rule.never is not None and any(isinstance(test, TopIs) for test in tests)

    def on(self, rules: Rules) -> Rules:
        rules = on_rank(rules, Rank.JACK, lambda rule: _allowed(rule) if self._bars(rule) else rule)
        own = own_rule(rules, Rank.JACK)
        return swapped(rules, own, replace(own or CardRule("", of_rank(Rank.JACK)), wild=()))

    def off(self, rules: Rules) -> Rules:
        return on_rank(rules, Rank.JACK, lambda rule: replace(rule, wild=None))


def _allowed(rule: CardRule) -> CardRule:
    return replace(rule, never=None, price=0)


class _NoSpecialOut(Switch):
    card, sign = "8H", RESTRICTED

    def state(self, cover: Cover) -> State:
        special = cover.special & (-1 if any(cover.rules.jokers.values) else ~JOKER.bit)
        always = cover.always(lambda rule: self._when(rule) == {LAST_CARD})
        return _state(special, always, cover.sometimes(lambda rule: LAST_CARD in self._when(rule)))

    def _when(self, rule: CardRule) -> set[Clause]:
        return set() if rule.never is None else {*rule.condition, *rule.never}

    def on(self, rules: Rules) -> Rules:
        return swapped(rules, None, _rule_in("populair", "special"))

    def off(self, rules: Rules) -> Rules:
        return everywhere(rules, lambda rule: _allowed(rule) if LAST_CARD in self._when(rule) else rule)


@dataclass
class _Rowdy(Switch):
    """A rule that does only this, of which `is_it` tells any form. Its `field` is what makes it so."""

    model: CardRule
    field: str
    is_it: Callable[[CardRule], bool]
    card: str | None
    sign: str
    group: str = "rowdy"

    def state(self, cover: Cover) -> State:
        wanted = Cover(replace(cover.rules, card_rules=(self.model,))).each[0]
        covered = cover.sometimes(lambda rule: self.is_it(rule) and not rule.condition and not rule.throw_in)
        return _state(wanted, covered, cover.sometimes(self.is_it))

    def on(self, rules: Rules) -> Rules:
        return swapped(rules, None, self.model)

    def off(self, rules: Rules) -> Rules:
        without: dict[str, Any] = {self.field: None}
        return everywhere(rules, lambda rule: replace(rule, **without) if self.is_it(rule) else rule)


def _throws_in(rule: CardRule) -> bool:
    return rule.throw_in is not None


def _need_not_fit(rule: CardRule) -> bool:
    return rule.cheat is not None and NOT_FITTING in rule.cheat.condition


def _bluffs(rule: CardRule) -> bool:
    return rule.cheat is not None and not _need_not_fit(rule)


class _Challenge(_Rowdy):
    """There is nothing to challenge without a joker, so that comes along."""

    def on(self, rules: Rules) -> Rules:
        return super().on(rules if any(rules.jokers.values) else SWITCHES["joker"].on(rules))


@dataclass
class _Option(Switch):
    """On for each of `values`. The first is what switching on gives, and off is as in the standard game."""

    name: str
    values: tuple[Any, ...]
    group: str = "table"

    def state(self, cover: Cover) -> State:
        value = getattr(cover.rules, self.name)
        found = [one in self.values for one in (value.values if isinstance(value, ByPlayers) else [value])]
        return "on" if all(found) else "partly" if any(found) else "off"

    def on(self, rules: Rules) -> Rules:
        by_players = isinstance(getattr(rules, self.name), ByPlayers)
        value: Any = ByPlayers.always(self.values[0]) if by_players else self.values[0]
        return replace(rules, **{self.name: value})

    def off(self, rules: Rules) -> Rules:
        return replace(rules, **{self.name: getattr(preset("standaard"), self.name)})


_STACKING = _Stacking()
SWITCHES: dict[str, Switch] = {
    "10": _CardDoes("extras", Rank.TEN, _rule_in("extra", "10")),
    "king": _CardDoes("extras", Rank.KING, _rule_in("extra", "king")),
    "ace": _CardDoes("extras", Rank.ACE, _rule_in("extra", "ace")),
    "joker": _Joker("extras", Rank.JOKER, _rule_in("extra", "joker")),
    "stacking": _STACKING,
    "wild-jack": _WildJack(),
    "no-special-out": _NoSpecialOut(),
    "loses-turn": _LosesTurn(),
    "ace-reverses": _CardDoes("cards", Rank.ACE, _rule_in("populair", "ace"), _reverses),
    "king-again": _CardDoes("cards", Rank.KING, _rule_in("populair", "king"), _plays_again),
    "throw-in": _Rowdy(_rule_in("kroeg", "tussendoor"), "throw_in", _throws_in, "9H", ThrowIn.sign),
    "cheat": _Rowdy(_rule_in("kroeg", "vals"), "cheat", _need_not_fit, "4S", Cheating.sign),
    "challenge": _Challenge(
        _rule_in("dubbel+challenge", "challenge"), "cheat", _bluffs, "JOKER", Cheating.sign
    ),
    "teams": _Option("teams", (Teams.PAIRS, Teams.TWO_SIDES), "rowdy"),
    "seven-cards": _Option("hand_size", (7,)),
    "play-drawn": _Option("drawn_card", (DrawnCard.MAY_PLAY, DrawnCard.MUST_PLAY)),
    "draw-by-choice": _Option("draw_when", (DrawWhen.CHOICE,)),
    "first-card-acts": _Option("first_card", (FirstCard.ACTS,)),
    "play-on": _Option("round_ends", (RoundEnds.ONE_LEFT,)),
}


def states(rules: Rules) -> dict[str, State]:
    cover = Cover(rules)
    return {key: switch.state(cover) for key, switch in SWITCHES.items()}


def flipped(rules: Rules, key: str, on: bool) -> Rules | None:
    """None if these rules leave the switch nothing to act on, as stacking without a penalty card."""
    switch, wanted = SWITCHES[key], "on" if on else "off"
    if switch.state(Cover(rules)) == wanted:
        return rules
    changed = switch.on(rules) if on else switch.off(rules)
    return changed if switch.state(Cover(changed)) == wanted else None
