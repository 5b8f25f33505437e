"""Conditions, read and written."""

import re
from functools import lru_cache

from pesten.errors import PestenError, RulesError
from pesten.rulefile.counts import EXAMPLES, count_from, count_text
from pesten.rulefile.limits import MOST_CLAUSES
from pesten.rulefile.selections import cards_from, cards_text, with_advice
from pesten.rulefile.spelling import fold, nearest
from pesten.rulefile.tree import Value
from pesten.rulefile.values import SWITCHES, items_of, quoted, text_of
from pesten.rules.conditions import Clause, Condition, Count, Fact, Players, TopIs
from pesten.rules.ruleset import MAX_PLAYERS, MIN_PLAYERS

_FACTS = {fact.value: fact for fact in Fact} | {"fits": Fact.FITTING, "out of turn": Fact.THROWN_IN}
_NOT = re.compile(r"\s*+not[\s_-]++", re.IGNORECASE).match
_TOP_IS = re.compile(
    r"\s*+top[\s_-]++(?:card[\s_-]++)?is[\s_-]++(not[\s_-]++)?"
    r"(?:(?:an?|een)\s++(?!(?:of|or|and|en|to|clubs|diamonds|hearts|spades|klaveren|ruiten|harten|schoppen)\b)(?=\w))?",
    re.IGNORECASE,
).match
_SEVERAL = re.compile(",| and ").search
_PLAYERS = re.compile(r"([0-9]{1,6}) ?(?:(\+|or more)|(?:to )?(?<= )([0-9]{1,6}))?(?: ?players| ?spelers)?")


def read_condition(value: Value) -> Condition:
    items = items_of(value)
    if len(items) > MOST_CLAUSES:
        raise value.fault("limit.clauses", most=MOST_CLAUSES)
    clauses = []
    for item in items:
        text = text_of(item)
        item.count_terms(text)
        try:
            clauses.append(_clause(text))
        except RulesError as error:
            raise item.blame(with_advice(error)) from None
    return tuple(clauses)


def read_when(value: Value) -> Condition | None:
    """For `wild`, `never` and `throw_in`: always, not at all (None), or under a condition."""
    if isinstance(value.data, str) and fold(value.data) in SWITCHES:
        return () if SWITCHES[fold(value.data)] else None
    if value.data == []:
        raise value.fault("value.empty")
    return read_condition(value)


def player_span(text: str) -> Players | None:
    """From "2", "3-5" or "6+", with or without "players"."""
    found = _PLAYERS.fullmatch(fold(text))
    if found is None:
        return None
    least = int(found[1])
    most = MAX_PLAYERS if found[2] else int(found[3] or least)
    return Players(least, most) if MIN_PLAYERS <= least <= most <= MAX_PLAYERS else None


@lru_cache(maxsize=1024)
def _clause(text: str) -> Clause:
    negation = _NOT(text)
    negated = negation is not None
    rest = text[negation.end() :] if negation else text
    if top := _TOP_IS(rest):
        return Clause(TopIs(cards_from(rest[top.end() :])), negated != bool(top[1]))
    words = fold(rest)
    if words in _FACTS:
        return Clause(_FACTS[words], negated)
    if count := count_from(rest):
        return Clause(count, negated)
    if words[:1].isdigit() and words.endswith(("players", "spelers")) and not _SEVERAL(words):
        players = player_span(words)
        if players is None:
            raise RulesError("rulefile.value.players", text=text, least=MIN_PLAYERS, most=MAX_PLAYERS)
        return Clause(players, negated)
    raise RulesError("rulefile.unknown.condition", text=text, hint=_advice(words, negated))


def _advice(words: str, negated: bool) -> PestenError:
    if _SEVERAL(words):
        return PestenError("rulefile.hint.several-conditions")
    word = nearest(words, [*_FACTS, "top is …", "2 players", *EXAMPLES, "true", "false"])
    if word is None:
        return PestenError("rulefile.hint.conditions", choices=", ".join(fact.value for fact in Fact))
    return PestenError("rulefile.hint.nearest", word=f"not {word}" if negated else word)


def condition_text(condition: Condition) -> str:
    clauses = [quoted(_clause_text(clause)) for clause in condition]
    return clauses[0] if len(clauses) == 1 else f"[{', '.join(clauses)}]"


def span_text(least: int, most: int) -> str:
    if least == most:
        return str(least)
    return f"{least}+" if most == MAX_PLAYERS else f"{least}-{most}"


def _clause_text(clause: Clause) -> str:
    test = clause.test
    if isinstance(test, TopIs):
        text = f"top is {cards_text(test.cards)}"
    elif isinstance(test, Players):
        text = f"{span_text(test.least, test.most)} players"
    elif isinstance(test, Count):
        text = count_text(test)
    else:
        text = test.value
    return f"not {text}" if clause.negated else text
