"""What both screens say about a table."""

import math
from collections import Counter
from dataclasses import dataclass

from pesten.cards import Card
from pesten.client.connection import Moment
from pesten.engine.events import Ending
from pesten.engine.views.view import View
from pesten.language.catalogue import Words
from pesten.protocol.messages import MemberInfo, Stage, Standing, Standings, Why
from pesten.rulefile.endless import endless_warning
from pesten.rules.ruleset import Scoring
from pesten.terminal.keyboard import is_host


@dataclass(frozen=True)
class ScoreLine:
    """`cards` and `gained` are of the round that has just ended."""

    standing: Standing
    cards: tuple[Card, ...] | None
    gained: int


def title(words: Words, now: Moment) -> str:
    table = now.table
    if table.stage in (Stage.LOBBY, Stage.FINISHED):
        return words(f"terminal.title.{table.stage.value}")
    if table.settings.rounds is None:
        return words("terminal.title.round", round=table.round)
    if table.round > table.settings.rounds:
        return words("terminal.title.deciding")
    return words("terminal.title.round-of", round=table.round, rounds=table.settings.rounds)


def member_at(now: Moment, seat: int) -> MemberInfo | None:
    return now.member(now.table.seated[seat])


def seat_marks(words: Words, now: Moment, view: View, seat: int, short: bool = False) -> list[str]:
    """A knock that is owed is never among them: remembering it is the game."""
    member = member_at(now, seat)
    marks = {
        "you": seat == now.you.seat,
        "place": seat in view.places and view.places.index(seat) + 1,
        "dropped": seat in view.dropped,
        "team": _team(now, member),
        "knocked": seat in view.knocked,
        "skips": view.skips[seat],
        "stand-in": member is not None and member.stand_in,
        "absent": member is not None and _absent(member),
    }
    group = "short-mark" if short else "mark"
    return [words(f"terminal.{group}.{mark}", count=count) for mark, count in marks.items() if count]


def member_marks(words: Words, now: Moment, member: MemberInfo) -> list[str]:
    marks = {
        "you": member.id == now.you.member,
        "host": member.id == now.table.host,
        "bot": member.bot is not None,
        "team": _team(now, member),
        "oldest": member.id == now.table.settings.oldest,
        "absent": _absent(member),
        "agreed": agrees(now, member) and not member.bot,
        "sits-out": member.sits_out,
        "reading": any(one.member == member.id for one in now.waiting.awaited),
    }
    return [words(f"terminal.mark.{mark}", count=holds) for mark, holds in marks.items() if holds]


def agrees(now: Moment, member: MemberInfo) -> bool:
    """Proposing is a yes, also in the lobby, where it does not yet ask to be dealt in."""
    return member.agreed or (now.table.proposal is not None and member.id in now.table.proposal.yes)


def _team(now: Moment, member: MemberInfo | None) -> int:
    return next((number for number, team in enumerate(now.table.teams, 1) if member and member.id in team), 0)


def _absent(member: MemberInfo) -> bool:
    return not (member.present or member.bot or member.stand_in)


def direction(words: Words, view: View) -> str:
    return words("terminal.board.clockwise" if view.clockwise else "terminal.board.anticlockwise")


def penalty(words: Words, now: Moment, view: View) -> str:
    pending = view.penalty
    if pending is None:
        return ""
    key = "terminal.board.penalty-draw" if pending.draw else "terminal.board.penalty-skip"
    return words(key, name=now.table.seats[pending.seat], count=pending.draw or pending.skip)


def new_cards(now: Moment) -> Counter[Card]:
    return Counter(map(Card.parse, now.hand.new))


def shown_standings(now: Moment) -> Standings:
    """After a rematch, those of the match before."""
    return now.table.last_match or now.table.standings


def by_points(now: Moment) -> bool:
    return shown_standings(now).counting is not Scoring.ROUNDS


def score(words: Words, now: Moment, line: Standing) -> str:
    text = words(f"terminal.score.{'points' if by_points(now) else 'wins'}", count=line.score)
    return words("terminal.score.left", score=text) if line.left else text


def standings(now: Moment) -> list[ScoreLine]:
    result, seated, lines = now.table.result, now.table.seated, []
    for standing in shown_standings(now).lines:
        if result and standing.member in seated:
            seat = seated.index(standing.member)
            lines.append(
                ScoreLine(standing, tuple(sorted(map(Card.parse, result.hands[seat]))), result.points[seat])
            )
        else:
            lines.append(ScoreLine(standing, None, 0))
    return lines


def seconds_left(now: Moment) -> int | None:
    """Of a turn that has a limit, or of a proposal."""
    seconds = now.waiting.seconds
    return None if seconds is None else math.ceil(now.left_of(seconds))


def waiting(words: Words, now: Moment) -> str:
    awaited = [member for one in now.waiting.awaited if (member := now.member(one.member))]
    if now.waiting.missing is not None and (not awaited or now.table.stage is not Stage.LOBBY):
        return words(f"terminal.missing.{now.waiting.missing.value}")
    if not awaited:
        return words("terminal.ask.waiting")
    return words("terminal.ask.waiting-for", names=words.join(member.name for member in awaited))


def proposal_heading(words: Words, now: Moment) -> str:
    by = now.member(now.table.proposal.by) if now.table.proposal else None
    name = now.proposed.name if now.proposed else ""
    key = "anyone" if by is None else "named" if name else "unnamed"
    return words(f"terminal.proposal.{key}", name=by and by.name, rules=name, you=by is now.me)


def rule_warnings(words: Words, now: Moment) -> list[str]:
    """About the rules that are on offer."""
    return [warning] if (warning := endless_warning(words, now.offered)) else []


def proposal_notes(words: Words, now: Moment) -> list[str]:
    proposal = now.table.proposal
    if proposal is None:
        return []
    names = [member.name for member in now.table.members if member.id in proposal.yes]
    notes = rule_warnings(words, now) + [words("terminal.proposal.new-match")] * proposal.new_match
    return notes + [words("terminal.proposal.yes", names=words.join(names))] * bool(names)


def round_outcome(words: Words, now: Moment) -> list[str]:
    result, lines = now.table.result, []
    if result and result.places:
        name = result.players[result.places[0]]
        how = (
            "won" if result.hands[result.places[0]] else "out" if result.ending is Ending.OUT else "first-out"
        )
        team = words.join(result.players[seat] for seat in result.places[:1] + result.partners)
        you = result.places[0] == now.you.seat
        lines.append(
            words(f"terminal.end.{'team' if result.partners else how}", name=name, names=team, you=you)
        )
    if result and result.ending is not Ending.OUT:
        lines.append(words(f"terminal.end.{result.ending.value}"))
    return lines


def match_outcome(words: Words, now: Moment) -> str:
    """Empty while the match goes on."""
    stage, score = now.table.stage, shown_standings(now)
    winners = [line.name for member in score.winners for line in score.lines if line.member == member]
    if stage is Stage.TIED:
        return words("terminal.end.tied", names=words.join(winners))
    if stage is not Stage.FINISHED and now.table.last_match is None:
        return ""
    if len(winners) == 1:
        return words("terminal.end.match", name=winners[0], you=score.winners == [now.you.member])
    return words("terminal.end.shared" if winners else "terminal.end.nobody", names=words.join(winners))


def match_length(words: Words, now: Moment) -> str:
    rounds, limit = now.table.settings.rounds, now.rules.score_limit
    if limit is None:
        return words("terminal.setting.rounds", count=rounds) if rounds else words("terminal.setting.open")
    goal = words(
        f"terminal.setting.{'wins' if now.rules.score is Scoring.ROUNDS else 'points'}-limit", count=limit
    )
    return f"{goal} {words('terminal.setting.at-most', count=rounds)}" if rounds else goal


def settings(words: Words, now: Moment) -> list[str]:
    chosen, lines = now.table.settings, [match_length(words, now)]
    if chosen.slow:
        lines.append(words("terminal.setting.slow"))
    if chosen.grace is not None and now.rules.knocks_by_hand:
        lines.append(words("terminal.setting.grace", seconds=chosen.grace))
    if chosen.turn_seconds is not None:
        lines.append(words("terminal.setting.timer", seconds=chosen.turn_seconds))
    if chosen.start_at is not None:
        lines.append(words("terminal.setting.start-at", count=chosen.start_at))
    if chosen.locked:
        lines.append(words("terminal.setting.locked"))
    return lines


def reaction(words: Words, moment: Moment) -> str:
    """What someone has just called across the table, in the browser's words, or else nothing."""
    said = moment.reaction
    for member in moment.table.members:
        if said is not None and member.id == said.member:
            return f"{member.name}: {words(f'web.tease.{said.tease}')}"
    return ""


def remarks(words: Words, now: Moment, shared: bool) -> list[str]:
    """What needs saying about someone's place at the table, for as long as it holds."""
    lines, me, overdue = [], now.me, now.overdue
    for request in now.waiting.requests if me else ():
        own = request.member == now.you.member
        if own or is_host(now) or request in overdue:
            key = "readmit" if request.removed else "own-claimed" if own else "claimed"
            lines.append(words(f"terminal.remark.{key}", name=request.name, claim=request.claim))
    if now.you.claim is not None:
        lines.append(
            words(f"terminal.remark.{'asking' if now.you.barred else 'claiming'}", claim=now.you.claim)
        )
    elif (lost := now.member(now.you.lost_seat)) is not None:
        lines.append(words("terminal.remark.lost-seat", name=lost.name))
    elif me is None and not shared:
        closed = now.table.settings.locked or not now.table.free_seats
        lines.append(
            words(f"terminal.remark.{'closed' if closed else 'removed' if now.you.barred else 'watching'}")
        )
    elif me and me.agreed and now.you.seat is None and now.table.stage is Stage.PLAYING and not shared:
        lines.append(words("terminal.remark.next-round"))
    others = [one for one in now.waiting.awaited if one in overdue and one.member != now.you.member]
    if me and others and (slow := now.member(others[0].member)):
        does = "bot" if others[0].why in (Why.MOVE, Why.READY, Why.ONE_MORE) else "without"
        state = words(f"terminal.remark.{'idle' if slow.present else 'away'}", name=slow.name)
        lines.append(f"{state} {words(f'terminal.remark.go-on.{does}', name=slow.name)}")
    if now.table.redealt and now.view is not None and now.view.moves_made == 0:
        lines.append(words("terminal.remark.redealt"))
    return lines
