"""Hypothesis strategies for rule files over the whole vocabulary, and for the rules that they give."""

from hypothesis import reject
from hypothesis import strategies as st

import pesten
from pesten.rules import ruleset
from pesten.rules.cheating import Caller, WhenCaught
from pesten.rules.conditions import Fact
from pesten.rules.effects import EFFECTS, Reply, Who
from pesten.rules.keys import keys_of
from pesten.rules.selection import Cards, Trait
from pesten.rules.text import Text

PRESETS = ["standaard", "extra", "populair", "dubbel", "mau-mau", "crazy-eights", "kroeg"]


def _words(members):
    return st.sampled_from([member.value for member in members])


def _joined(template, *parts):
    return st.builds(template.format, *parts)


def _table(required, **optional):
    return st.fixed_dictionaries(required, optional=optional)


def _toml(value):
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, dict):
        return "{ " + ", ".join(f'"{key}" = {_toml(item)}' for key, item in value.items()) + " }"
    return f'"{value}"' if isinstance(value, str) else str(value)


def _lines(table):
    return "".join(f"{key} = {_toml(value)}\n" for key, value in table.items())


_ranks = st.sampled_from([*map(str, range(2, 11)), "jack", "queen", "king", "ace"])
_suits = st.sampled_from(["hearts", "spades", "clubs", "diamonds", "red", "black"])
_groups = st.one_of(
    _ranks,
    _suits,
    _words(Trait),
    st.sampled_from(["any", "joker", "2-5", "7-10", "5 or lower", "10 or higher"]),
    _joined("{} {}", _suits, _ranks),
    st.sampled_from(["same suit neighbouring rank", "same suit one higher", "red special"]),
)
selections = st.one_of(
    _groups,
    _joined("{}, {}", _groups, _groups),
    _joined("not {}", _ranks | _suits),
    _joined("{} except {}", _suits | st.just("special"), _ranks),
)

_amounts = st.sampled_from(["no", "1", "2+", "at most 3", "2-4"])
_counted = st.sampled_from(["cards", "same suit", "same rank", "one higher", "hearts", "special", "of 7"])
_held = _counted | st.sampled_from(["suit asked for", "fitting"])
_clauses = st.one_of(
    _joined("holding {} {}{}", _amounts, st.sampled_from(["", "other "]), _held),
    _joined("{} {} in a row", _amounts, _counted),
    _joined("pile has {} {}", _amounts, _counted) | _joined("under the top is {}", _ranks | _suits),
    _joined("{} cards this turn", _amounts) | _joined("next player holds {} cards", _amounts),
    st.sampled_from(["2 players left", "3+ players left"]),
    _words(Fact),
    _words(Fact),
    _joined("top is {}", _groups),
    st.sampled_from(["2 players", "3-5 players", "4+ players"]),
)
_clause = _clauses | _joined("not {}", _clauses)
conditions = _clause | st.lists(_clause, min_size=1, max_size=2)

_another = _words(who for who in Who if not who.several and who is not Who.SELF)
_few = st.integers(1, 3)
_texts = st.sampled_from(["Zing een liedje", "{Hoera} [b]", {"nl": "Klap", "en": "Clap"}])


def _value(key):
    words = [choice.value for choice in key.choices if choice is not None] + [key.none] * bool(key.none)
    free = {
        int: [st.integers(max(key.least, 1), max(key.least + 1, 3))],
        Cards: [selections],
        Text: [_texts],
    }.get(key.free, [])
    return st.one_of(*free, *[st.sampled_from(words)] * bool(words))


def _effect(kind):
    """With any of the keys that it declares."""
    main, *others = [*keys_of(kind).values()] or [None]
    required = {kind.word.replace(" ", "_"): _value(main) if main else st.just(True)}
    optional = {key.name: _value(key) for key in others}
    plain = _table(required, **optional)
    return st.one_of(plain, plain, _table({**required, "if": conditions}, **optional))


effects = st.one_of(
    st.sampled_from(["draw 2", "skip", "again", "reverse", "demand suit", "demand rank", "answer add"]),
    *map(_effect, EFFECTS.values()),
)


@st.composite
def _answerable(draw):
    """A penalty with its answer among other effects, since chance seldom brings the two together."""
    kind = draw(st.sampled_from(["draw", "skip"]))
    pair = [{kind: draw(_few), "who": draw(_another)}, {"answer": draw(_words(Reply)), "to": kind}]
    return draw(st.permutations(pair + draw(st.lists(effects, max_size=2))))


_doing = {"effects": st.lists(effects, min_size=1, max_size=3) | _answerable()}
_cheats = st.just(True) | _table(
    {},
    called_by=_words(Caller),
    caught=_words(WhenCaught),
    draws=st.integers(0, 3),
    caller_draws=st.integers(0, 3),
    **{"if": conditions},
)
_often = st.sampled_from(["any", "same card", "same rank", "special"]) | selections
card_rules = st.one_of(
    _table({"cards": _often, "throw_in": st.just(True) | conditions}, name=_texts, **_doing),
    _table({"cards": _often, "cheat": _cheats}, **{"if": conditions}),
    _table({"cards": selections, **_doing}),
    _table({"cards": selections, **_doing}, name=_texts, wild=st.just(True) | conditions),
    _table({"cards": selections, **_doing}, **{"if": conditions, "except": _ranks}),
    _table({"cards": selections, "wild": st.just(True) | conditions}, name=_texts),
    _table({"cards": selections, "never": conditions}, price=_few),
    _table({"cards": _ranks, "never": st.just(True), "price": _few}),
    _table({"cards": _ranks, "points": st.integers(0, 50)}, multiplier=_few),
)

options = _table(
    {},
    extends=st.sampled_from(PRESETS),
    packs=st.integers(1, 2) | st.just({"2-4": 1, "5+": 3}),
    jokers=st.integers(0, 3),
    lowest_rank=st.sampled_from([2, 5, 7, 9]),
    hand_size=st.integers(1, 8) | st.just({"2": 7, "3-5": 5, "6+": 3}),
    direction=_words(ruleset.Direction),
    first_card=_words(ruleset.FirstCard),
    draw_when=_words(ruleset.DrawWhen),
    draw_count=_few | st.just("until fits"),
    drawn_card=_words(ruleset.DrawnCard),
    reshuffle=st.booleans(),
    knock=_words(ruleset.Knock),
    knock_penalty=st.integers(1, 5),
    false_knock_penalty=st.integers(0, 2),
    knock_going_out=st.booleans(),
    round_ends=_words(ruleset.RoundEnds),
    head_start=st.just({"P0": 2, "seat 1": 9}),
    teams=st.sampled_from(["none", "none", "pairs", "two sides"]),
    team_wins=_words(ruleset.TeamWins),
    draw_limit=_few,
    hand_limit=st.integers(9, 14),
    at_hand_limit=_words(ruleset.AtHandLimit),
    blocked=_words(ruleset.Blocked),
    last_card_acts=st.booleans(),
    score=_words(ruleset.Scoring),
    score_limit=st.sampled_from([3, 100, "none"]),
    next_dealer=_words(ruleset.NextDealer),
    **{
        "with": st.lists(
            st.sampled_from(["10", "king", "ace", "joker", "challenge"]), min_size=1, unique=True
        )
    },
)


@st.composite
def rule_texts(draw):
    """The text of a rule file. Its syntax is right, but its rules may contradict each other."""
    text = _lines(draw(options))
    for number, rule in enumerate(draw(st.lists(card_rules, min_size=1, max_size=6))):
        text += f"\n[cards.rule{number}]\n{_lines(rule)}"
    return text


@st.composite
def accepted_texts(draw):
    text = draw(rule_texts())
    try:
        pesten.parse_rules(text)
    except pesten.RulesError:
        reject()
    return text


def rule_sets():
    """Any rules that `parse_rules` accepts."""
    return accepted_texts().map(lambda text: pesten.parse_rules(text))
