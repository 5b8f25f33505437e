"""All that a browser shows about a rule set. None of it changes from move to move."""

from msgspec import Struct

from pesten.cards import CARDS
from pesten.errors import FileError, PestenError
from pesten.language.badges import badges, cards_help
from pesten.language.catalogue import Words
from pesten.language.options import knocking
from pesten.language.scope import Scope
from pesten.language.sheet import Line, Section, Sheet, basics, name_of, rule_sheet
from pesten.rulefile import PRESETS, export_rules, find_warnings, preset
from pesten.rulefile.endless import endless_warning
from pesten.rules.ruleset import Knock, Rules


class CardNote(Struct):
    badge: str
    help: str


class Problem(Struct):
    reason: str
    text: str
    line: int | None


class Description(Struct, omit_defaults=True):
    """Either `problem`, or all the rest. `cards` goes by notation, and lacks the cards that do nothing."""

    problem: Problem | None = None
    name: str | None = None
    sheet: Sheet | None = None
    basics: Section | None = None  # how to play and win, in a few lines
    cards: dict[str, CardNote] | None = None
    warnings: list[str] | None = None
    player_counts: list[int] | None = None
    catching: bool = False  # whether a forgotten knock has to be caught
    throwing: bool = False
    cheating: bool = False
    knocking: list[str] | None = None  # the sheet's lines about it, if players knock themselves
    standard: bool = False  # whether they play as the standard game does
    endless: str | None = None  # the one among the warnings that says that rounds do not end


class Preset(Struct):
    """`text` is a complete rule file."""

    id: str
    name: str
    about: str
    text: str


def describe(words: Words, rules: Rules, players: int) -> Description:
    marks, helps = badges(rules, players), cards_help(words, rules, players)
    notes = {str(card): CardNote(marks[card], helps[card]) for card in CARDS}
    sheet = rule_sheet(words, rules, preset("standaard"))
    standard = sheet.sections[-1].lines == (Line(words("sheet.same")),)
    endless = None if standard else endless_warning(words, rules)
    warnings = [warning.explain(words.lang) for warning in find_warnings(rules)]
    return Description(
        name=name_of(words, rules),
        sheet=sheet,
        basics=basics(words, rules),
        cards={card: note for card, note in notes.items() if note.badge or note.help},
        warnings=[endless, *warnings] if endless else warnings,
        player_counts=rules.player_counts(),
        catching=rules.knock is Knock.CATCH,
        throwing=rules.allows_throwing_in,
        cheating=rules.allows_cheating,
        knocking=list(knocking(words, Scope(rules))) if rules.knocks_by_hand else None,
        standard=standard,
        endless=endless,
    )


def problem_of(words: Words, error: PestenError) -> Problem:
    line = error.line if isinstance(error, FileError) else None
    return Problem(error.reason, error.explain(words.lang), line)


def presets(words: Words) -> list[Preset]:
    return [
        Preset(key, name_of(words, preset(key)), words(f"rulefile.preset.{key}"), export_rules(preset(key)))
        for key in PRESETS
    ]
