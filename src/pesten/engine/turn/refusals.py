"""Why a move is not among the legal ones. A reason only uses what the seat may know."""

from __future__ import annotations

from pesten.cards import Card
from pesten.engine.moves import DRAW, PASS, Move, MoveKind
from pesten.engine.state import State
from pesten.engine.turn import knocking, legality, piles, rowdy
from pesten.engine.turn.conditions import Attempt
from pesten.engine.turn.progress import AGAIN, ANSWER, DRAWN, OVER, PLAY, Phase
from pesten.errors import IllegalMove
from pesten.rules.ruleset import Knock


def check_call(state: State, seat: int, move: Move) -> None:
    if state.progress.phase is OVER:
        raise IllegalMove("move.round-over")
    if move.seat is None:
        return
    if state.plan.rules.knock is not Knock.CATCH:
        raise IllegalMove("move.no-catching")
    if move.seat == seat or not knocking.owes(state, move.seat):
        raise IllegalMove("move.nothing-to-catch")


def refusal(state: State, seat: int, move: Move) -> IllegalMove:
    phase = state.progress.phase
    if phase is OVER:
        return IllegalMove("move.round-over")
    if move.interrupts:
        return _interruption_refusal(state, seat, move)
    if seat != state.progress.turn:
        return IllegalMove("move.not-your-turn")
    if phase is Phase.CHALLENGE:
        return IllegalMove("move.challenge-first")
    if move.kind is MoveKind.CHEAT:
        honest = move.as_kind(MoveKind.PLAY)
        if honest in legality.legal_moves(state):
            return IllegalMove("move.no-cheat", card=move.card)
        return refusal(state, seat, honest) if state.plan.cheating else IllegalMove("move.no-cheating")
    if move.card is not None and move.card not in state.hands[seat]:
        return IllegalMove("move.not-in-hand", card=move.card)
    if phase is Phase.GIVE and move.kind is MoveKind.GIVE:
        return IllegalMove("move.already-picked", card=move.card)
    if phase not in (PLAY, AGAIN, DRAWN, ANSWER):
        if move.kind.value == phase.value:
            return IllegalMove("move.not-on-offer")
        return IllegalMove(f"move.choose-{phase.value}")
    if move is DRAW or move is PASS:
        return _instead_of_playing(state, move)
    if move.card is None or move.kind is not MoveKind.PLAY:
        return IllegalMove("move.nothing-to-choose")
    error = _card_refusal(state, move.card, move)
    if (only := legality.legal_moves(state)[0]).card is None:  # no other card will do either
        threat = state.progress.threat if phase is ANSWER else None
        count = state.plan.draw_count if threat is None else threat.count
        instead = (
            ("draw" if count else "draw-until") if only is DRAW else "pass" if threat is None else "skip"
        )
        error.values |= {"instead": instead, "count": count}
    return error


def _interruption_refusal(state: State, seat: int, move: Move) -> IllegalMove:
    if move.card is None:
        if not state.plan.cheating:
            return IllegalMove("move.no-cheating")
        return IllegalMove(
            "move.nothing-to-challenge" if state.progress.doubt is None else "move.not-your-call"
        )
    if not state.plan.throwing:
        return IllegalMove("move.no-throwing")
    if move.card not in state.hands[seat]:
        return IllegalMove("move.not-in-hand", card=move.card)
    if seat == state.progress.turn:
        return IllegalMove("move.throw-on-turn")
    if move.card in [one.card for one in rowdy.interruptions(state, seat)]:
        return IllegalMove("move.name-a-suit" if move.suit is None else "move.names-no-suit", card=move.card)
    return IllegalMove("move.cannot-throw", card=move.card)


def _instead_of_playing(state: State, move: Move) -> IllegalMove:
    legal = legality.legal_moves(state)
    if state.progress.phase is ANSWER:
        return _pending(state, "move.take")
    if state.progress.in_set > 1 and state.progress.phase is AGAIN and legal[-1].card is not None:
        return IllegalMove("move.finish-set", card=legal[0].card)
    if move is DRAW and state.progress.phase is DRAWN:
        return IllegalMove("move.already-drawn")
    if move is DRAW and state.progress.phase is AGAIN and not legality.must_play_or_draw(state):
        return IllegalMove("move.play-or-stop")
    if move is DRAW and not piles.can_draw(state):
        return IllegalMove("move.stock-gone")
    if legal[0].card is None:
        return IllegalMove("move.must-draw")
    if move is DRAW:
        return IllegalMove("move.can-play", card=legal[0].card)
    return IllegalMove("move.play-or-draw" if DRAW in legal else "move.must-play", card=legal[0].card)


def _card_refusal(state: State, card: Card, move: Move) -> IllegalMove:
    now = legality.situation(state)
    placing, attempt = legality.placing_of(state, now), Attempt(state, state.progress.turn, now)
    if state.progress.phase is DRAWN and card not in state.drawn:
        return IllegalMove("move.only-drawn")
    if card.bit & legality.playable(state, placing, now):
        if state.plan.cheating and card.bit & legality.cheats(state, now):
            return IllegalMove("move.only-by-cheating", card=card)
        return IllegalMove("move.name-a-suit" if move.suit is None else "move.names-no-suit", card=card)
    if state.progress.phase is ANSWER and not card.bit & legality.answers(state, attempt, now):
        return _pending(state, "move.no-answer", card)
    rule = state.plan.refusing_rule(card, state.top, now)
    for ban in state.plan.live_never:
        if not state.plan.rules.card_rules[ban.rule].price and attempt.cards(ban) & card.bit:
            rule = state.plan.rules.card_rules[ban.rule]
    if rule is not None:
        condition = rule.condition + (rule.never or ())
        return IllegalMove("move.never" if condition else "move.never-at-all", card=card, condition=condition)
    if card.bit & legality.playable(state, placing, now, own=False) and state.plan.has_sets:
        least = max([offer.step.smallest_set for offer in state.progress.offers], default=2)
        return IllegalMove("move.set-too-small", card=card, count=least)
    # That a wild card would do goes without saying.
    wanted = legality.playable(state, placing, now) & (state.fitting | ~placing.wild)
    if not wanted:
        return IllegalMove("move.nothing-fits", card=card)
    return IllegalMove(
        "move.does-not-fit", card=card, wanted=piles.listed(wanted), pack=piles.listed(state.plan.in_pack)
    )


def _pending(state: State, reason: str, card: Card | None = None) -> IllegalMove:
    assert state.progress.threat is not None
    kind = "draw" if state.progress.threat.step.draws else "skip"
    return IllegalMove(f"{reason}-{kind}", card=card, count=state.progress.threat.count)
