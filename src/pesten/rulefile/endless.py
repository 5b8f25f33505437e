"""Finds rules under which rounds do not end, and the rule that is the likely cause, by playing them."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache

from pesten.language.amounts import number
from pesten.language.catalogue import Words
from pesten.language.errors import harmless
from pesten.language.selection import cards_heading
from pesten.rulefile.loading import PRESETS, preset
from pesten.rulefile.playable import header
from pesten.rulefile.trial import Trial, TrialTable
from pesten.rules.effects import Reveal, Say
from pesten.rules.ruleset import CardRule, Rules

_TABLES = (4, 2, 10, 3, 7, 5, 6, 8, 9)  # the likeliest and the extremes first, in case the work runs out
_OPTIONS = (
    "draw_count",
    "reshuffle",
    "last_card_acts",
    "hand_size",
    "lowest_rank",
    "first_card",
    "packs",
    "team_wins",
)
_LONG_ROUNDS = 8  # without a winner, before rules are called endless
_MOST_ROUNDS = 25  # a round that gets stuck is short, so more of those are tried
_WORK_TO_FIND, _WORK_TO_EXPLAIN = 24_000, 16_000  # see docs/figures.md for what that takes


@dataclass(frozen=True)
class Endless:
    """Nobody went out with this many `players`. The likely cause is a `rule`, an `option` or unknown."""

    players: int
    stuck: bool  # nobody could move, as opposed to playing on and on
    ends_with: int | None = None  # another number of players, with which someone did go out
    rule: int | None = None  # an index into `rules.card_rules`
    option: str | None = None

    def text(self, words: Words, rules: Rules, in_file: bool = False) -> str:
        """The whole warning, about the rules in which this was found."""
        how = "stuck" if self.stuck else "on-and-on"
        texts = [words(f"endless.{how}", players=number(words, self.players))]
        if self.ends_with:
            texts.append(words("endless.ends-with", players=number(words, self.ends_with)))
        if self.rule is not None:
            rule = rules.card_rules[self.rule]
            name, cards = rule.name and rule.name.in_language(words.lang), cards_heading(words, rule.cards)
            texts.append(
                words(f"endless.{'named' if name else 'rule'}", name=harmless(name or ""), cards=cards)
            )
        elif self.option is not None:
            texts.append(words("endless.setting", setting=words(f"endless.option.{self.option}")))
        place = self.option if self.rule is None else header(rules.card_rules[self.rule])
        if in_file and place:
            texts.append(words("endless.in-file", place=harmless(place)))
        return " ".join(texts)


def find_endless(rules: Rules, players: int | None = None) -> Endless | None:
    """None if rounds end with that many players, or at every table that there was time to try."""
    return _search(_as_played(rules), _TABLES if players is None else (players,))


def endless_warning(words: Words, rules: Rules) -> str | None:
    found = find_endless(rules)
    return found.text(words, rules) if found else None


def _as_played(rules: Rules) -> Rules:
    return replace(rules, name=None, card_rules=tuple(map(_without_words, rules.card_rules)))


def _without_words(rule: CardRule) -> CardRule:
    """Nor what only shows or tells. One such effect stays if there is no other, to keep the cards special."""
    effects = tuple(effect for effect in rule.effects if not isinstance(effect, (Reveal, Say)))
    return replace(rule, key="", name=None, effects=effects or (Reveal(),) * bool(rule.effects))


@lru_cache(maxsize=32)  # everyone at a table asks the same, and so does the editor after a new name
def _search(rules: Rules, tables: tuple[int, ...]) -> Endless | None:
    trial, seats, ends_with = Trial(_WORK_TO_FIND), rules.player_counts(), None
    for players in (players for players in tables if players in seats):
        table = trial.table(rules, players)
        moves = rounds = stuck = 0
        while moves < _LONG_ROUNDS * table.longest and rounds < _MOST_ROUNDS and trial.work > 0:
            played = trial.round(table, rounds)
            if played.won:
                ends_with = ends_with or players
                break
            moves, rounds, stuck = moves + played.moves, rounds + 1, stuck + played.stuck
        else:
            # The heaviest rules leave time for only part of a round, which will do unless others ended.
            if trial.work <= 0 and (ends_with or moves < table.longest / 3):
                return None
            return _explained(Endless(players, 2 * stuck > rounds, ends_with), table)
    return None


def _explained(found: Endless, table: TrialTable) -> Endless:
    """Leaves out the suspects in turn, and blames the one with which rounds begin to end."""
    trial, rules = Trial(_WORK_TO_EXPLAIN), table.plan.rules
    suspects = _suspects(rules, table.fires)
    too_few, enough = 0, len(suspects) + 1
    while enough - too_few > 1 and trial.work > 0:
        count = min(2 * too_few + 1, (too_few + enough) // 2)  # the first few are by far the likeliest
        if _ends(trial, _without(rules, suspects[:count]), found.players):
            enough = count
        elif trial.work > 0:
            too_few = count
    if enough - too_few == 1 and enough <= len(suspects):
        cause = suspects[too_few]
        found = replace(found, rule=cause) if isinstance(cause, int) else replace(found, option=cause)
    others = [players for players in rules.player_counts() if players != found.players]
    for players in dict.fromkeys(others[:1] + others[-1:]):
        if found.ends_with is None and trial.work > 0 and _ends(trial, rules, players):
            found = replace(found, ends_with=players)
    return found


def _ends(trial: Trial, rules: Rules, players: int) -> bool:
    """In two rounds of three, since one can be luck."""
    table, results = trial.table(rules, players), list[bool]()
    while results.count(True) < 2 and results.count(False) < 2:
        results.append(trial.round(table, len(results)).won)
    return results[-1]


def _suspects(rules: Rules, fires: list[int]) -> list[int | str]:
    """A family's own rules, bans and the busiest first; then the options; then the presets' rules."""
    in_play = [at for at, rule in enumerate(rules.card_rules) if rule.effects or rule.never is not None]
    in_play.sort(key=lambda at: (rules.card_rules[at].never is None, -fires[at]))
    usual = [at for at in in_play if rules.card_rules[at] in _usual_rules()]
    options = [option for option in _OPTIONS if getattr(rules, option) != getattr(Rules(), option)]
    if "hand_size" in options and max(rules.hand_size.values) <= max(Rules().hand_size.values):
        options.remove("hand_size")  # fewer cards never make a round longer
    return [*(at for at in in_play if at not in usual), *options, *usual]


@cache
def _usual_rules() -> frozenset[CardRule]:
    return frozenset(rule for name in PRESETS for rule in _as_played(preset(name)).card_rules)


def _without(rules: Rules, suspects: list[int | str]) -> Rules:
    kept = tuple(rule for at, rule in enumerate(rules.card_rules) if at not in suspects)
    left = replace(rules, card_rules=kept)
    for option in suspects:
        if isinstance(option, str):
            usual = replace(left, **{option: getattr(Rules(), option)})
            left = usual if set(usual.player_counts()) >= set(rules.player_counts()) else left
    return left
