"""The table options by subject. Each text stands by itself, so that it can be quoted as a change."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeVar

from pesten.cards import CARDS, JOKER, Rank, bits_of, make_pack
from pesten.language.amounts import counted, number, so_many_cards, so_many_players
from pesten.language.cards import rank_name
from pesten.language.catalogue import Words, sentence
from pesten.language.possible import LAST_CARD
from pesten.language.scope import Scope
from pesten.language.selection import a_card, selection_of
from pesten.rules.effects import Answer
from pesten.rules.points import card_points, multiplier
from pesten.rules.ruleset import (
    PLAYER_COUNTS,
    Blocked,
    ByPlayers,
    FirstCard,
    Knock,
    NextDealer,
    RoundEnds,
    Scoring,
    Teams,
)

T = TypeVar("T")


def teams(words: Words, scope: Scope) -> Iterator[str]:
    if scope.rules.teams is not Teams.NONE:
        yield words(f"sheet.teams.{scope.rules.teams.value}")


def packs(words: Words, scope: Scope) -> Iterator[str]:
    rules = scope.rules

    def number_of(key: str, count: int, players: str) -> str:
        return counted(words, f"sheet.packs.{key}", count, players=players)

    def ranks(key: str, lowest: Rank, players: str) -> str:
        size = len(make_pack(lowest, 0))
        return words(f"sheet.pack.{key}", size=size, lowest=rank_name(words, lowest), players=players)

    def jokers(key: str, count: int, players: str) -> str:
        return counted(words, f"sheet.{'jokers' if count else 'no-jokers'}.{key}", count, players=players)

    yield _by_players(words, scope, rules.packs, number_of)
    yield _by_players(words, scope, rules.lowest_rank, ranks)
    yield _by_players(words, scope, rules.jokers, jokers)
    if too_many := set(filter(rules.makes_teams, PLAYER_COUNTS)) - set(rules.player_counts()):
        yield words("sheet.too-few-cards", players=so_many_players(words, too_many))


def dealing(words: Words, scope: Scope) -> Iterator[str]:
    def hand(key: str, count: int, players: str) -> str:
        return counted(words, f"sheet.hand.{key}", count, players=players)

    yield words("sheet.first-dealer")
    yield _by_players(words, scope, scope.rules.hand_size, hand)
    yield words("sheet.stock")


def head_start(words: Words, scope: Scope) -> Iterator[str]:
    for name, fewer in scope.rules.head_start.fewer:
        yield words("sheet.head-start", name=sentence(name), cards=so_many_cards(words, fewer))


def opening(words: Words, scope: Scope) -> Iterator[str]:
    first = scope.rules.first_card
    if first is FirstCard.NONE:
        yield words("sheet.first-card.none")
    elif first is FirstCard.ORDINARY and scope.reaches.special & scope.in_play:
        yield words("sheet.first-card.ordinary")
    else:
        yield words("sheet.first-card.turned")
    if (
        first is not FirstCard.NONE
        and (first is not FirstCard.ORDINARY or _ordinary_act(scope))
        and scope.acting
    ):
        acts = "acts" if first is FirstCard.ACTS else "silent"
        yield words(f"sheet.first-card.{acts}.{'any' if _ordinary_act(scope) else 'special'}")
    yield words(f"sheet.direction.{scope.rules.direction.value}")


def playing(words: Words, scope: Scope) -> Iterator[str]:
    yield words("sheet.match")
    if scope.in_play & JOKER.bit and scope.joker_rule is None:
        yield words("sheet.joker-unless" if scope.limits_joker() else "sheet.joker")


def drawing(words: Words, scope: Scope) -> Iterator[str]:
    rules = scope.rules
    if rules.draw_count is None and rules.draw_limit is not None:
        yield words("sheet.draw-until-limit", cards=so_many_cards(words, rules.draw_limit))
    elif rules.draw_count is None:
        yield words("sheet.draw-until")
    else:
        yield words("sheet.draw", cards=so_many_cards(words, rules.draw_count))
    yield words(f"sheet.draw-when.{rules.draw_when.value}")
    yield words(f"sheet.drawn-card.{rules.drawn_card.value}")


def hand_limit(words: Words, scope: Scope) -> Iterator[str]:
    rules = scope.rules
    if rules.hand_limit is not None:
        cards = so_many_cards(words, rules.hand_limit)
        yield words(
            f"sheet.hand-limit.{rules.at_hand_limit.value}", cards=cards, lowest=_lowest(words, scope)
        )


def empty_stock(words: Words, scope: Scope) -> Iterator[str]:
    yield words("sheet.reshuffle" if scope.rules.reshuffle else "sheet.no-reshuffle")


def knocking(words: Words, scope: Scope) -> Iterator[str]:
    rules = scope.rules
    if not rules.knocks_by_hand:
        yield words(f"sheet.knock.{rules.knock.value}")
        return
    yield words("sheet.knock.twice" if rules.knock_going_out else "sheet.knock.once")
    if rules.knock_penalty:
        cards = so_many_cards(words, rules.knock_penalty)
        yield words(f"sheet.missed.{rules.knock.value}", cards=cards)
        if rules.knock_going_out:
            yield words("sheet.missed.going-out", cards=cards)
    else:
        yield words("sheet.missed.free-if-caught" if rules.knock is Knock.CATCH else "sheet.missed.free")
    if rules.false_knock_penalty:
        yield words("sheet.false-knock", cards=so_many_cards(words, rules.false_knock_penalty))
    else:
        yield words("sheet.false-knock-free")


def going_out(words: Words, scope: Scope) -> Iterator[str]:
    cards = scope.possible.going_out()
    if cards == scope.in_play and all(rule.never is None for rule in scope.card_rules):
        yield words("sheet.last.any")
    acting = [(rule, effect) for rule in scope.rules_on(cards) for effect in rule.effects]
    acting = [(rule, effect) for rule, effect in acting if not isinstance(effect, Answer)]
    if not acting:
        return
    if scope.rules.last_card_acts:
        lost = [effect.needs_hand for _, effect in acting]
        key = "silent" if all(lost) else "acts-mostly" if any(lost) else "acts"
    else:
        meant = [LAST_CARD in rule.condition + effect.condition for rule, effect in acting]
        if all(meant):
            return
        key = "silent-unless" if any(meant) else "silent"
    yield words(
        f"sheet.last.{key}", card=words(f"sheet.last.card.{'any' if _ordinary_act(scope) else 'special'}")
    )


def round_end(words: Words, scope: Scope) -> Iterator[str]:
    rules = scope.rules
    yield words(
        "sheet.first-out" if rules.teams is Teams.NONE else f"sheet.team-wins.{rules.team_wins.value}"
    )
    if rules.round_ends is RoundEnds.ONE_LEFT and scope.player_counts != [2]:
        yield words("sheet.one-left" if rules.teams is Teams.NONE else "sheet.one-team-left")
    if scope.possible.deadlock():
        key = "sheet.blocked" if rules.blocked is Blocked.NO_WINNER else "sheet.blocked-won"
        yield words(key, lowest=_lowest(words, scope))


def _lowest(words: Words, scope: Scope) -> str:
    by_points = scope.rules.score is not Scoring.ROUNDS and scope.rules.blocked is not Blocked.FEWEST_CARDS
    return words(f"sheet.lowest.{'points' if by_points else 'cards'}")


def scoring(words: Words, scope: Scope) -> Iterator[str]:
    if scope.rules.score is not Scoring.ROUNDS:
        counting = "score" if scope.rules.teams is Teams.NONE else "team-score"
        yield words(f"sheet.{counting}.{scope.rules.score.value}")
        yield _points(words, scope)
        yield from _multipliers(words, scope)


def next_dealer(words: Words, scope: Scope) -> Iterator[str]:
    rules = scope.rules
    if rules.next_dealer is NextDealer.LOSER:
        yield words(f"sheet.loser-deals.{'cards' if rules.score is Scoring.ROUNDS else 'points'}")
    else:
        yield words(f"sheet.next-dealer.{rules.next_dealer.value}")


def match_end(words: Words, scope: Scope) -> Iterator[str]:
    score, limit = scope.rules.score, scope.rules.score_limit
    if limit is not None and score is not Scoring.PENALTY_POINTS:  # one player scores at a time: no tie
        yield counted(words, f"sheet.first-to.{score.value}", limit)
        return
    yield words("sheet.limit.none") if limit is None else counted(words, "sheet.limit.points", limit)
    yield words(f"sheet.winner.{score.value}")
    yield words("sheet.tie")


# In playing order, by their names under [subject] in the catalogue. Each is one line of the sheet.
SUBJECTS: dict[str, Callable[[Words, Scope], Iterator[str]]] = {
    "teams": teams,
    "packs": packs,
    "dealing": dealing,
    "head-start": head_start,
    "opening": opening,
    "playing": playing,
    "drawing": drawing,
    "hand-limit": hand_limit,
    "empty-stock": empty_stock,
    "knocking": knocking,
    "going-out": going_out,
    "round-end": round_end,
    "scoring": scoring,
    "next-dealer": next_dealer,
    "match-end": match_end,
}


def by_subject(words: Words, scope: Scope) -> dict[str, list[str]]:
    return {subject: list(say(words, scope)) for subject, say in SUBJECTS.items()}


def changed(words: Words, scope: Scope, before: Scope) -> dict[str, list[str]]:
    """For each subject that goes otherwise than `before`, the sentences that are new."""
    # With the same card rules on both sides, since those colour these sentences and are told apart.
    table = Scope(replace(before.rules, card_rules=scope.rules.card_rules), only_possible=True)
    new, old = by_subject(words, scope), by_subject(words, table) | {"scoring": list(scoring(words, before))}
    found = {subject: [text for text in new[subject] if text not in old[subject]] for subject in SUBJECTS}
    # What the sheet says by being silent.
    if words("sheet.one-left") in set(old["round-end"]) - set(new["round-end"]):
        found["round-end"].append(words("sheet.first-out-ends"))
    for subject in ("teams", "hand-limit"):
        if old[subject] and not new[subject]:
            found[subject].append(words(f"sheet.no-more.{subject}"))
    ended = [name for name, _ in before.rules.head_start.fewer if not scope.rules.head_start.of(name)]
    found["head-start"] += [words("sheet.no-more.head-start", name=sentence(name)) for name in ended]
    had, has = (any(_multipliers(words, side)) for side in (before, scope))
    if new["scoring"] and old["scoring"] and had and not has:
        found["scoring"].append(words("sheet.not-multiplied"))
    return {subject: texts for subject, texts in found.items() if texts}


def _ordinary_act(scope: Scope) -> bool:
    return bool(scope.acting & ~scope.reaches.special)


def _by_players(words: Words, scope: Scope, option: ByPlayers[T], say: Callable[[str, T, str], str]) -> str:
    tables: dict[T, list[int]] = {}
    for players in scope.player_counts:
        tables.setdefault(option.at(players), []).append(players)
    keys = ["all"] if len(tables) == 1 else ["some", *["next"] * (len(tables) - 1)]
    clauses = [
        say(key, value, so_many_players(words, counts))
        for key, (value, counts) in zip(keys, tables.items(), strict=True)
    ]
    return ", ".join(clauses) + "."


def _points(words: Words, scope: Scope) -> str:
    by_points: dict[int, int] = {}
    numbered = False
    for card, points in card_points(scope.rules).items():
        if not card.bit & scope.in_play:
            continue
        if card.rank <= Rank.TEN and points == card.rank:
            numbered = True
        else:
            by_points[points] = by_points.get(points, 0) | card.bit
    sentences = [
        words("sheet.points", card=a_card(words, selection_of(cards, scope.in_play)), count=points)
        for points, cards in sorted(by_points.items(), reverse=True)
    ]
    return " ".join([*map(sentence, sentences), *[words("sheet.points-by-number")] * numbered])


def _multipliers(words: Words, scope: Scope) -> Iterator[str]:
    if all(rule.multiplier == 1 for rule in scope.rules.card_rules):
        return
    last = scope.possible.going_out()
    times = {card: multiplier(scope.rules, card) for card in CARDS if card.bit & last}
    for factor in sorted(set(times.values()) - {1}):
        cards = selection_of(bits_of(card for card in times if times[card] == factor), scope.in_play)
        key = "sheet.doubled" if factor == 2 else "sheet.multiplied"
        yield words(key, card=a_card(words, cards), n=number(words, factor))
