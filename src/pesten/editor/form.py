"""The vocabulary in one language, as fields and choices that the browser can draw without knowing them."""

from typing import Any, Literal

from msgspec import Struct

from pesten.cards import Rank
from pesten.editor.built_in import rhymes
from pesten.editor.describe import Preset, presets
from pesten.editor.draft import OF_A_HAND, OF_ANY_CARDS, DraftClause, Versions, written, written_clause
from pesten.editor.switches import SWITCHES
from pesten.editor.vocabulary import KINDS
from pesten.language.amounts import so_many
from pesten.language.cards import rank_name
from pesten.language.catalogue import LANGUAGES, Words, topic
from pesten.rulefile import limits
from pesten.rulefile.options import SECTIONS
from pesten.rules.conditions import Asked, Counted, Fact
from pesten.rules.effects import EFFECTS, Amount, Who
from pesten.rules.head_start import HeadStart
from pesten.rules.keys import Key, keys_of
from pesten.rules.ruleset import PLAYER_COUNTS, Rules
from pesten.rules.selection import Cards, Trait
from pesten.rules.text import Text

Free = Literal["number", "cards", "text", "names"]

_FREE: dict[type | None, Free] = {int: "number", Cards: "cards", Text: "text", HeadStart: "names"}


class FormChoice(Struct):
    value: Any
    label: str


class FormField(Struct):
    """Holds one of `choices`, or a `free` value. With both, `free_label` is the choice that leads to that."""

    name: str
    label: str
    start: Any
    choices: list[FormChoice]
    free: Free | None
    free_label: str
    least: int
    most: int
    unit: list[str]  # for one and for more, or empty
    by_players: bool
    seldom: bool  # its choices are only shown on request


class FormPart(Struct):
    """`sentence` has a {name} for each main field. `own_sentence` is for when `subject` holds "self"."""

    kind: str
    title: str
    about: str
    sign: str
    sentence: str
    own_sentence: str
    subject: str | None
    fields: list[FormField]
    effect: bool  # effects come in an order and may repeat, and other parts do not
    condition: list[DraftClause] | None  # to start with, or None if it can have none


class FormTest(Struct):
    """`takes` names what follows it. With "cards" it can be about some only, or about those in `asked`."""

    test: str
    holds: str
    fails: str
    takes: list[Literal["players", "amount", "cards"]]
    asked: list[FormChoice]


class FormSection(Struct):
    heading: str
    fields: list[FormField]


class FormSwitch(Struct):
    id: str
    group: str
    title: str
    about: str
    card: str | None
    sign: str


class Form(Struct):
    presets: list[Preset]
    switches: list[FormSwitch]
    parts: list[FormPart]
    tests: list[FormTest]
    ranks: list[FormChoice]
    traits: list[FormChoice]
    sections: list[FormSection]
    player_counts: list[int]
    languages: list[str]
    most_effects: int
    most_clauses: int
    longest_name: int
    largest_file: int
    rhymes: list[Versions]  # the names of rules that come with the game


def form(words: Words) -> Form:
    texts = topic(words.lang, "editor")
    tests = [*(fact.value for fact in Fact), "top", "players", *(what.value for what in Counted)]
    return Form(
        presets=presets(words),
        switches=[
            FormSwitch(key, texts["group"][one.group], card=one.card, sign=one.sign, **texts["switch"][key])
            for key, one in SWITCHES.items()
        ],
        parts=[_part(words, word, kind) for word, kind in KINDS.items()],
        tests=[_test(test, texts) for test in tests],
        ranks=[FormChoice(rank.value, rank_name(words, rank)) for rank in Rank],
        traits=[FormChoice(trait.value, texts["trait"][trait.value]) for trait in Trait],
        sections=[
            FormSection(
                heading, [_field(words, name, keys_of(Rules)[name], texts["option"][name]) for name in names]
            )
            for heading, names in zip(texts["sections"], SECTIONS, strict=True)
        ],
        player_counts=list(PLAYER_COUNTS),
        languages=list(LANGUAGES),
        most_effects=limits.MOST_EFFECTS,
        most_clauses=limits.MOST_CLAUSES,
        longest_name=limits.LONGEST_NAME,
        largest_file=limits.FILE.size,
        rhymes=[*map(written, rhymes())],
    )


def _test(test: str, texts: dict[str, Any]) -> FormTest:
    found = FormTest(test, takes=[], asked=[], **texts["test"][test])
    if test in ("players", Counted.PLAYERS_LEFT.value):
        found.takes = ["players"]
    elif test in ("top", Counted.UNDER_TOP.value):
        found.takes = ["cards"]
    elif test in (what.value for what in Counted):
        found.takes = ["amount"] if Counted(test) in OF_ANY_CARDS else ["amount", "cards"]
        found.asked = [FormChoice(one.value, texts["asked"][one.value]) for one in Asked] * (
            Counted(test) in OF_A_HAND
        )
    return found


def _part(words: Words, word: str, kind: Any) -> FormPart:
    texts = topic(words.lang, "effects")["part"][word]
    sentence = texts["sentence"]
    own, others = (sentence["you"], sentence["they"]) if isinstance(sentence, dict) else (sentence, sentence)
    people = [name for name, key in keys_of(kind).items() if Who.SELF in key.choices]
    # The second person in a sentence is its object, and so is the only one where the verb never changes.
    subject = people[0] if isinstance(sentence, dict) else None
    fields = [_field(words, name, key, texts[name], name == subject) for name, key in keys_of(kind).items()]
    condition = [*map(written_clause, kind.condition)] if hasattr(kind, "condition") else None
    return FormPart(
        word,
        texts["title"],
        texts["about"],
        kind.sign,
        others,
        own,
        subject,
        fields,
        word in EFFECTS,
        condition,
    )


def _field(words: Words, name: str, key: Key, texts: dict[str, Any], subject: bool = False) -> FormField:
    def label(choice: Any) -> str:
        if isinstance(choice, Rank):
            return rank_name(words, choice)
        if isinstance(choice, bool):
            return words("editor.yes" if choice else "editor.no")
        if isinstance(choice, Amount):
            return so_many(words, texts["unit"], choice)
        if "choices" not in texts and isinstance(choice, Who):
            return words("editor.you" if subject and choice is Who.SELF else f"editor.who.{choice.value}")
        return str(texts["choices"]["none" if choice is None else choice.value])

    unit = [words(f"editor.unit.{texts['unit']}", count=count) for count in (1, 2) if "unit" in texts]
    choices = [FormChoice(written(choice), label(choice)) for choice in key.choices]
    # "All, or so many" reads better as one list than as a list with a counter beside it.
    listed = key.free is int and "some" in texts.get("choices", {})
    for count in range(key.least, key.most + 1) if listed else ():
        amount = f"{count} {unit[count != 1]}"
        choices.append(FormChoice(count, texts["choices"]["some"].format(amount=amount)))
    choices.sort(key=lambda choice: choice.value in [amount.value for amount in Amount])
    free = None if listed else _FREE.get(key.free)
    seldom = free == "number" and Amount.CARD_NUMBER in key.choices
    return FormField(
        name=name,
        label=texts["label"],
        start=written(key.default),
        choices=choices,
        free=free,
        free_label=words("editor.field.fixed")
        if seldom
        else texts["choices"]["free"]
        if free and choices
        else "",
        least=key.least,
        most=key.most,
        unit=unit,
        by_players=key.by_players,
        seldom=seldom,
    )
