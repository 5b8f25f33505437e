"""What the editor shows about a draft. It is judged as the file that it would be saved as."""

from dataclasses import replace

from msgspec import Struct

from pesten.cards import RANK_BITS
from pesten.editor.draft import Draft, draft_of
from pesten.editor.edits import Cover, does_something, keeping
from pesten.editor.switches import State, states
from pesten.errors import PestenError, RulesError
from pesten.language.badges import badge
from pesten.language.catalogue import Words, topic
from pesten.language.effects import rule_text
from pesten.language.scope import Scope
from pesten.language.selection import cards_heading
from pesten.language.sheet import Sheet, examples, name_of, rule_label, rule_sheet
from pesten.rulefile import EXTRAS, PRESETS, export_rules, find_warnings, parse_rules, preset
from pesten.rulefile.card_rules import identify
from pesten.rulefile.endless import find_endless
from pesten.rulefile.playable import header
from pesten.rulefile.selections import cards_text
from pesten.rules.effects import Say
from pesten.rules.ruleset import CardRule, Rules

_IDLE_OPTIONS = {
    "points-unused": "score",
    "limit-in-rounds": "score_limit",
    "too-few-cards": "hand_size",
    "hand-limit": "hand_limit",
}


class Remark(Struct):
    """A warning, or a problem that keeps the rules from being played, and what it is about."""

    problem: bool
    text: str
    rules: list[int]
    option: str | None = None
    endless: bool = False  # rounds do not end, which nobody should overlook


class RuleNote(Struct):
    heading: str
    text: str
    badge: str
    examples: list[str]
    ranks: list[int]  # of which it covers any card


class Review(Struct):
    """`text` is the rule file, unless there is a problem. `notes` has one for each rule of the draft."""

    name: str
    preset: str | None  # that these rules are, with any extras
    text: str | None
    sheet: Sheet | None
    remarks: list[Remark]
    switches: dict[str, State]
    notes: list[RuleNote]
    badges: dict[int, str]  # by rank


def opened(rules: Rules) -> Draft:
    """A preset's name is left out, so that other rules never come to pass for it."""
    nameless = replace(rules, name=None)
    for base in PRESETS:
        if (name := _as_preset(nameless, base)) and preset(name) == rules:
            return draft_of(nameless, base)
    return draft_of(rules, None)


def review(words: Words, rules: Rules, base: str | None, play: bool = False) -> Review:
    # A rule that was begun and has no sentence yet is no part of the file.
    places = [at for at, rule in enumerate(rules.card_rules) if rule.key or does_something(rule)]
    kept = _keyed([rules.card_rules[at] for at in places])
    judge = _Judge(words, dict(zip(places, kept, strict=True)))
    playable = judge.playable(replace(rules, card_rules=tuple(keeping(rule, _is_filled) for rule in kept)))
    known = _as_preset(playable, base) if playable and base in PRESETS else None
    if play and playable and (endless := find_endless(playable)):
        blamed = [] if endless.rule is None else [places[endless.rule]]
        judge.remarks.insert(0, Remark(False, endless.text(words, playable), blamed, endless.option, True))
    playable = preset(known) if known else playable

    cover = Cover(rules)
    texts = dict(zip(places, _sentences(words, playable), strict=True)) if playable else {}
    return Review(
        name=name_of(words, playable or rules),
        preset=known,
        text=export_rules(playable) if playable and not any(one.problem for one in judge.remarks) else None,
        sheet=rule_sheet(words, playable, preset("standaard")) if playable else None,
        remarks=judge.remarks,
        switches=states(rules),
        notes=[
            _note(words, rule, cards, texts.get(at, ""))
            for at, (rule, cards) in enumerate(zip(rules.card_rules, cover.each, strict=True))
        ],
        badges={rank.value: _badge(cover, bits) for rank, bits in RANK_BITS.items()},
    )


def _as_preset(rules: Rules, base: str) -> str | None:
    """The preset with extras that these nameless rules are."""
    found = states(rules)
    own = states(preset(base))
    name = "+".join([base, *(extra for extra in EXTRAS if found[extra] == "on" and own[extra] != "on")])
    return name if replace(preset(name), name=None) == rules else None


def _keyed(card_rules: list[CardRule]) -> list[CardRule]:
    """Each under a key of its own: the one that it had, or else its cards, or else a number."""
    owners = {identify(rule.key)[0]: at for at, rule in reversed(list(enumerate(card_rules))) if rule.key}
    keyed = []
    for at, rule in enumerate(card_rules):
        key = identify(rule.key or cards_text(rule.cards))[0]
        number = at
        while owners.setdefault(key, at) != at:
            number += 1
            key = f"rule {number}"
        keyed.append(replace(rule, key=key))
    return keyed


def _is_filled(effect: object) -> bool:
    return not isinstance(effect, Say) or bool(effect.text.versions[0][1])


class _Judge:
    """Has the rule file's own reader check the rules, and says its findings without the file's syntax."""

    def __init__(self, words: Words, kept: dict[int, CardRule]) -> None:
        self._words = words
        self._kept = kept
        self._places = {header(rule): at for at, rule in kept.items()}
        self._unfinished = [at for at, rule in kept.items() if not all(map(_is_filled, rule.effects))]
        self.remarks = [Remark(True, self._about("editor.unfinished", at), [at]) for at in self._unfinished]

    def playable(self, rules: Rules) -> Rules | None:
        text = export_rules(rules)
        try:
            rules = parse_rules(text)
        except RulesError as error:
            begun = sum(line.startswith("[cards.") for line in text.split("\n")[: error.line or 0])
            self._remark(error, list(self._kept)[:begun][-1:], problem=True)
            return None
        for warning in find_warnings(rules):
            if self._places.get(warning.values.get("rule", "")) not in self._unfinished:
                self._remark(warning, [], problem=False)
        return rules

    def _remark(self, found: PestenError, on_line: list[int], problem: bool) -> None:
        named = {part: self._places[name] for part in ("rule", "other") if (name := found.values.get(part))}
        places = list(dict.fromkeys(named.values())) or on_line
        kind, _, reason = found.reason.removeprefix("rulefile.").partition(".")
        option = _IDLE_OPTIONS.get(reason) or (
            found.values["key"] if reason.startswith(("no-knocking", "needs-")) else None
        )
        if reason in topic(self._words.lang, "editor").get(kind, {}):
            values = found.values | {part: self._label(at) for part, at in named.items()}
            text = PestenError(f"editor.{kind}.{reason}", **values).explain(self._words.lang)
        else:
            text = PestenError(found.reason, **found.values).explain(self._words.lang)
        self.remarks.append(Remark(problem, text, [] if option else places, option))

    def _about(self, key: str, at: int) -> str:
        return self._words(key, rule=self._label(at))

    def _label(self, at: int) -> str:
        return rule_label(self._words, self._kept[at])


def _sentences(words: Words, rules: Rules) -> list[str]:
    scope = Scope(rules)
    in_play = {rule.key for rule in scope.card_rules}
    return [rule_text(words, scope, rule) if rule.key in in_play else "" for rule in rules.card_rules]


def _note(words: Words, rule: CardRule, cards: int, text: str) -> RuleNote:
    ranks = [rank.value for rank, bits in RANK_BITS.items() if bits & cards]
    return RuleNote(cards_heading(words, rule.cards), text, badge([rule]), list(examples(cards)), ranks)


def _badge(cover: Cover, cards: int) -> str:
    """Of the rules that name ranks. One about hearts, or about every card, would mark them all."""
    rules = [rule for rule, its in zip(cover.rules.card_rules, cover.each, strict=True) if its & cards]
    return badge([rule for rule in rules if all(group.ranks for group in rule.cards.groups)])
