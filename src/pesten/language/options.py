"""The table options in words. Each text stands by itself, so that it can be quoted as a difference."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from pesten.cards import CARDS, JOKER, Rank, bits_of, make_pack
from pesten.engine.turn.flow import MOST_MOVES
from pesten.language.amounts import counted, number, so_many_cards, so_many_players
from pesten.language.cards import rank_name
from pesten.language.catalogue import Words, sentence
from pesten.language.effects import LAST_CARD
from pesten.language.scope import Scope
from pesten.language.selection import a_card, selection_of
from pesten.rules.points import card_points, multiplier
from pesten.rules.ruleset import PLAYER_COUNTS, ByPlayers, Knock, NextDealer, Scoring

T = TypeVar("T")


def setting_up(words: Words, scope: Scope) -> Iterator[str]:
    rules = scope.rules

    def packs(key: str, count: int, players: str) -> str:
        return counted(words, f"sheet.packs.{key}", count, players=players)

    def ranks(key: str, lowest: Rank, players: str) -> str:
        size = len(make_pack(lowest, 0))
        return words(f"sheet.pack.{key}", size=size, lowest=rank_name(words, lowest), players=players)

    def jokers(key: str, count: int, players: str) -> str:
        return counted(words, f"sheet.{'jokers' if count else 'no-jokers'}.{key}", count, players=players)

    def hand(key: str, count: int, players: str) -> str:
        return words(f"sheet.hand.{key}", cards=so_many_cards(words, count), players=players)

    yield _by_players(words, scope, rules.packs, packs)
    yield _by_players(words, scope, rules.lowest_rank, ranks)
    yield _by_players(words, scope, rules.jokers, jokers)
    if too_many := set(PLAYER_COUNTS) - set(rules.player_counts()):
        yield words("sheet.too-few-cards", players=so_many_players(words, too_many))
    yield words("sheet.first-dealer")
    yield _by_players(words, scope, rules.hand_size, hand)
    yield words("sheet.stock")
    yield words(f"sheet.first-card.{rules.first_card.value}")
    yield words(f"sheet.direction.{rules.direction.value}")


def playing_or_drawing(words: Words, scope: Scope) -> Iterator[str]:
    rules = scope.rules
    yield words("sheet.match")
    if scope.in_play & JOKER.bit:
        yield words("sheet.joker-unless" if scope.limits_joker() else "sheet.joker")
    if rules.draw_count is None:
        yield words("sheet.draw-until")
    else:
        yield words("sheet.draw", cards=so_many_cards(words, rules.draw_count))


def a_turn(words: Words, scope: Scope) -> Iterator[str]:
    rules = scope.rules
    yield from playing_or_drawing(words, scope)
    yield words(f"sheet.draw-when.{rules.draw_when.value}")
    yield words(f"sheet.drawn-card.{rules.drawn_card.value}")
    yield words("sheet.reshuffle" if rules.reshuffle else "sheet.no-reshuffle")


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
    if all(rule.never is None for rule in scope.card_rules):
        yield words("sheet.last.any")
    if scope.rules.last_card_acts:
        needs_cards = any(effect.needs_hand for effect in scope.effects)
        yield words("sheet.last.acts-mostly" if needs_cards else "sheet.last.acts")
        return
    conditions = [rule.condition + effect.condition for rule in scope.card_rules for effect in rule.effects]
    excepted = any(LAST_CARD in condition for condition in conditions)
    yield words("sheet.last.silent-unless" if excepted else "sheet.last.silent")


def winning(words: Words, scope: Scope) -> Iterator[str]:
    rules = scope.rules
    by_rounds = rules.score is Scoring.ROUNDS
    yield words(f"sheet.round-ends.{rules.round_ends.value}")
    yield words("sheet.blocked", moves=words.digits(MOST_MOVES))
    if not by_rounds:
        yield words(f"sheet.score.{rules.score.value}")
        yield _points(words, scope)
        yield from _multipliers(words, scope)
    if rules.next_dealer is NextDealer.LOSER:
        yield words(f"sheet.loser-deals.{'cards' if by_rounds else 'points'}")
    else:
        yield words(f"sheet.next-dealer.{rules.next_dealer.value}")
    if rules.score_limit is None:
        yield words("sheet.limit.none")
    else:
        yield counted(words, f"sheet.limit.{'rounds' if by_rounds else 'points'}", rules.score_limit)
    yield words(f"sheet.winner.{rules.score.value}")
    yield words("sheet.tie")


def _by_players(words: Words, scope: Scope, option: ByPlayers[T], say: Callable[[str, T, str], str]) -> str:
    tables: dict[T, list[int]] = {}
    for players in scope.player_counts:
        tables.setdefault(option.at(players), []).append(players)
    key = "all" if len(tables) == 1 else "some"
    return " ".join(say(key, value, so_many_players(words, counts)) for value, counts in tables.items())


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
    times = {card: multiplier(scope.rules, card) for card in CARDS if card.bit & scope.in_play}
    for factor in sorted(set(times.values()) - {1}):
        cards = selection_of(bits_of(card for card in times if times[card] == factor), scope.in_play)
        key = "sheet.doubled" if factor == 2 else "sheet.multiplied"
        yield words(key, card=a_card(words, cards), n=number(words, factor))
