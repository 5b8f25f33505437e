"""Plays a round at random, and checks on the way what must hold under any rules."""

import pickle
import random
from collections import Counter

import msgspec
import pytest

import pesten
from pesten.cards import CARDS
from pesten.engine import events, moves
from pesten.engine.turn.flow import MOST_MOVES
from pesten.engine.turn.progress import PLAY
from pesten.protocol.messages import HandInfo, RoundInfo
from pesten.protocol.views import round_info, view_from

EVERY_MOVE = [
    *moves.PLAYS,
    *(move for naming in moves.PLAYS_NAMING for move in naming),
    *moves.GIVES,
]
OTHER_MOVES = [
    moves.DRAW,
    moves.PASS,
    *moves.SUIT_CHOICES.values(),
    *moves.RANK_CHOICES.values(),
    *moves.PLAYER_CHOICES,
]
# Views cost more as the history grows, so a long round is only looked at closely in its first moves.
CLOSELY_WATCHED = 150


def check_round(rules, players, seed, closeness=0.05):
    """`closeness` is the share of positions that get the costly checks."""
    chance = random.Random(seed)
    match = pesten.Match(rules, [f"P{seat}" for seat in range(players)], dealer=seed % players, seed=seed)
    game = match.deal()
    pack = Counter(rules.cards(players))
    twins = []
    decisions = 0
    while not game.over:
        assert decisions < MOST_MOVES
        watched = decisions < CLOSELY_WATCHED
        if watched:
            check_position(game, pack)
        # Most positions are plain turns, and it is the others that hold the most state.
        if watched and chance.random() < closeness * (0.5 if game.view(None).phase is PLAY else 2):
            check_refusals(game, chance)
            check_views(game, chance)
            check_twins(game, twins)
            twins = [game.copy(), pickle.loads(pickle.dumps(game))]
        seat, move = random_action(game, chance, calls=watched)
        decisions += not move.is_call
        hands = game.hands if watched else None
        happened = game.apply(seat, move)
        if watched:
            check_events(hands, happened, game.hands)
        for twin in twins:
            assert twin.apply(seat, move) == happened
        if twins and not watched:
            check_twins(game, twins)
            twins = []
    check_position(game, pack)
    check_twins(game, twins)
    check_result(game)
    if decisions < CLOSELY_WATCHED:
        check_views(game, chance)
    check_record(match, game)
    return game


def random_action(game, chance, calls):
    owing = [seat for seat in range(game.players) if game.owes_knock(seat)]
    if owing and chance.random() < 0.6:
        debtor = chance.choice(owing)
        if chance.random() < 0.8:
            return debtor, moves.KNOCK
        if game.rules.knock.value == "catch":
            return (debtor + chance.randrange(1, game.players)) % game.players, moves.CATCHES[debtor]
        return debtor, moves.FORGET
    if calls and chance.random() < 0.03:
        return chance.randrange(game.players), chance.choice([moves.KNOCK, moves.FORGET])
    unasked = [(seat, move) for seat in range(game.players) for move in game.interruptions(seat)]
    unasked += [(game.turn, move) for move in game.cheats(game.turn)]
    if calls and unasked and chance.random() < 0.3:
        seat, move = chance.choice(unasked)
        return seat, move.with_knock() if chance.random() < 0.2 else move
    legal = game.legal_moves(game.turn)
    # Mostly play when it is allowed, or rounds with drawing by choice would go on and on.
    move = chance.choice(legal[:-1] if len(legal) > 1 and chance.random() < 0.7 else legal)
    knocks = chance.random() < (0.6 if len(game.hands[game.turn]) <= 2 else 0.02 * calls)
    return game.turn, move.with_knock() if knocks else move


def check_position(game, pack):
    hands = game.hands
    assert Counter([card for cards in [*hands, game.stock, game.discard] for card in cards]) == pack
    for seat, hand in enumerate(hands):
        legal = game.legal_moves(seat)
        assert bool(legal) == (seat == game.turn and not game.over)
        assert len(set(legal)) == len(legal)
        assert not any(move.is_call or move.knocks for move in legal)
        assert not game.owes_knock(seat) or len(hand) == 1
        assert not {move.card for move in legal if move.lays} & {move.card for move in game.cheats(seat)}
    view = game.view(None)
    assert game.over or game.turn not in view.places + view.dropped


def check_events(before, happened, after):
    """The events account for every card that entered or left a hand, and tell no lie about it."""
    hands = [Counter(hand) for hand in before]
    for event in happened:
        if isinstance(event, events.Drew | events.Passed):
            assert not any(hands[event.seat][card] for card in event.lacked)
        if isinstance(event, events.Revealed):
            assert Counter(event.cards) == hands[event.seat]
        if transfer := event.transfer():
            if isinstance(transfer.source, int):
                hands[transfer.source].subtract(transfer.cards)
            if isinstance(transfer.target, int):
                hands[transfer.target].update(transfer.cards)
    assert hands == [Counter(hand) for hand in after]


def check_refusals(game, chance):
    legal = game.legal_moves(game.turn)
    for move in legal:
        assert pesten.Move.parse(str(move)) is move
        game.copy().apply(game.turn, move)
    for seat in range(game.players):
        for move in game.interruptions(seat) + game.cheats(seat):
            game.copy().apply(seat, str(move))

    before = game.copy()
    held = game.hands[game.turn]
    near = [move for move in EVERY_MOVE if move.card in held]
    tried = [moves.PLAYS[card.index] for card in held[:8]] + [moves.DRAW, moves.PASS]
    tried += chance.sample(near, min(3, len(near))) + chance.sample(OTHER_MOVES, 3)
    tried.append(moves.PLAYS[chance.randrange(len(CARDS))].with_knock())
    attempts = [(game.turn, move) for move in tried if move.without_knock() not in legal]
    attempts += [((game.turn + 1) % game.players, legal[0]), (game.turn, moves.CATCHES[game.turn])]
    seat = chance.randrange(game.players)
    rowdy = [
        moves.CHALLENGE,
        *(kind[card.index] for card in game.hands[seat][:3] for kind in (moves.THROWS, moves.CHEATS)),
    ]
    attempts += [(seat, move) for move in rowdy if move not in game.interruptions(seat) + game.cheats(seat)]
    for seat, move in attempts:
        with pytest.raises(pesten.IllegalMove) as refusal:
            game.apply(seat, move)
        assert refusal.value.explain("nl") != refusal.value.explain("en")
    check_twins(game, [before])


def fits(hand, slots):
    """Whether each card can have a slot of its own."""
    holder = {}

    def seat(card, tried):
        for at, slot in enumerate(slots):
            if card.bit & slot and at not in tried:
                tried.add(at)
                if at not in holder or seat(holder[at], tried):
                    holder[at] = card
                    return True
        return False

    return len(hand) == len(slots) and all(seat(card, set()) for card in hand)


def over_the_wire(view):
    info = msgspec.json.decode(msgspec.json.encode(round_info(view, 0, ())), type=RoundInfo)
    lists = {
        name: list(map(str, getattr(view, name)))
        for name in ("legal_moves", "drawn", "picked", "interruptions", "cheats")
    }
    return view_from(
        view.rules, view.seat, info, HandInfo(list(map(str, view.hand)), **lists), view.history[:]
    )


def check_views(game, chance):
    for seat in [None, *range(game.players)]:
        view = game.view(seat)
        known = view.knowledge()
        redealt = pesten.Round.from_view(view, seed=chance.randrange(1000))
        assert seat is None or known.surely_holds(seat) == sorted(view.hand)
        for dealt in (game, redealt):
            assert Counter(dealt.stock) <= Counter(known.stock)
            for holder, hand in enumerate(dealt.hands):
                assert fits(hand, known.slots[holder])
                assert Counter(known.surely_holds(holder)) <= Counter(hand)
                assert set(hand) <= set(known.may_hold(holder))

        assert redealt.view(seat) == view
        assert over_the_wire(view) == view
        for _ in range(6):
            if not redealt.over:
                redealt.apply(*random_action(redealt, chance, calls=True))
        check_position(redealt, Counter(game.rules.cards(game.players)))


def check_twins(game, twins):
    for twin in twins:
        assert (twin.hands, twin.stock, twin.moves) == (game.hands, game.stock, game.moves)
        assert twin.shuffles == game.shuffles
        assert twin.view(game.turn) == game.view(game.turn)


def check_result(game):
    result = game.result
    assert result.winner == game.winner
    assert game.view(None).history[-1] == events.RoundEnded(game.winner, result.ending)
    assert len(set(result.places)) == len(result.places)
    won_by_default = result.ending is not events.Ending.OUT or game.view(None).dropped
    assert all(not game.hands[seat] for seat in result.places[bool(won_by_default) :])
    assert result.places or result.ending is not events.Ending.OUT
    assert result.loser is None or result.loser not in result.winners


def check_record(match, game):
    replayed = pesten.read_record(pesten.write_record(match))
    check_twins(game, [replayed.played[0][1]])
    assert replayed.score == match.score
