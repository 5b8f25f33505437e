"""What both screens say about a table."""

from collections import Counter
from dataclasses import dataclass

from pesten.cards import Card
from pesten.client.connection import Moment
from pesten.engine.events import Ending
from pesten.engine.views.view import View
from pesten.language.catalogue import Words
from pesten.protocol.messages import MemberInfo, Stage
from pesten.rules.ruleset import Scoring
from pesten.terminal.keyboard import is_host


@dataclass(frozen=True)
class Standing:
    """One line of the score. `left` and `gained` are of the round that has just ended."""

    member: MemberInfo
    left: tuple[Card, ...] | None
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
    return next((member for member in now.table.members if member.name == now.table.seats[seat]), None)


def seat_marks(words: Words, now: Moment, view: View, seat: int, short: bool = False) -> list[str]:
    """A knock that is owed is never among them: remembering it is the game."""
    member = member_at(now, seat)
    marks = {
        "you": seat == now.you.seat,
        "place": seat in view.places and view.places.index(seat) + 1,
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
        "oldest": member.id == now.table.settings.oldest,
        "absent": _absent(member),
        "agreed": member.agreed and not member.bot,
        "reading": not member.agreed and not member.bot,
    }
    return [words(f"terminal.mark.{mark}") for mark, holds in marks.items() if holds]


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


def by_points(now: Moment) -> bool:
    return now.rules.score is not Scoring.ROUNDS


def score(words: Words, now: Moment, member: MemberInfo) -> str:
    if by_points(now):
        return words("terminal.score.points", count=member.points)
    return words("terminal.score.wins", count=member.wins)


def standings(now: Moment) -> list[Standing]:
    """The leader first."""
    result = now.table.result if now.table.stage is not Stage.PLAYING else None
    lines = []
    for member in now.table.members:
        if result and member.name in result.players:
            seat = result.players.index(member.name)
            left = tuple(sorted(map(Card.parse, result.hands[seat])))
            lines.append(Standing(member, left, result.points[seat]))
        else:
            lines.append(Standing(member, None, 0))
    if not by_points(now):
        return sorted(lines, key=lambda line: -line.member.wins)
    sign = 1 if now.rules.score is Scoring.PENALTY_POINTS else -1
    return sorted(lines, key=lambda line: sign * line.member.points)


def round_outcome(words: Words, now: Moment) -> list[str]:
    result, lines = now.table.result, []
    me = now.me and now.me.name
    if result and result.places:
        name = result.players[result.places[0]]
        how = "out" if result.ending is Ending.OUT else "first-out"
        lines.append(words(f"terminal.end.{how}", name=name, you=name == me))
    if result and result.ending is not Ending.OUT:
        lines.append(words(f"terminal.end.{result.ending.value}"))
    return lines


def match_outcome(words: Words, now: Moment) -> str:
    """Empty while the match goes on."""
    stage, winners = now.table.stage, now.table.winners
    if stage is Stage.TIED:
        return words("terminal.end.tied", names=words.join(winners))
    if stage is not Stage.FINISHED:
        return ""
    if len(winners) == 1:
        return words("terminal.end.match", name=winners[0], you=winners[0] == (now.me and now.me.name))
    return words("terminal.end.shared" if winners else "terminal.end.nobody", names=words.join(winners))


def match_length(words: Words, now: Moment) -> str:
    rounds, limit = now.table.settings.rounds, now.rules.score_limit
    if limit is None:
        return words("terminal.setting.rounds", count=rounds) if rounds else words("terminal.setting.open")
    goal = words(f"terminal.setting.{'points' if by_points(now) else 'wins'}-limit", count=limit)
    return f"{goal} {words('terminal.setting.at-most', count=rounds)}" if rounds else goal


def settings(words: Words, now: Moment) -> list[str]:
    chosen, lines = now.table.settings, [match_length(words, now)]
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
    lines = []
    if is_host(now):
        claimed = [member for member in now.table.members if member.claim is not None]
        lines += [words("terminal.remark.claimed", name=one.name, claim=one.claim) for one in claimed]
    if now.you.claim is not None:
        lines.append(words("terminal.remark.claiming", claim=now.you.claim))
    elif now.you.member is None and not shared:
        lines.append(words("terminal.remark.watching"))
    elif now.you.seat is None and now.table.stage is Stage.PLAYING and not shared:
        lines.append(words("terminal.remark.next-round"))
    if now.table.redealt and now.view is not None and now.view.moves_made == 0:
        lines.append(words("terminal.remark.redealt"))
    return lines
