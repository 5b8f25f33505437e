"""The people at a table as its guests are told of them: who is there, and whom it waits for."""

import math

from pesten.protocol.messages import (
    Awaited,
    MemberInfo,
    ProposalInfo,
    SeatRequest,
    Stage,
    TableInfo,
    Waiting,
    Why,
    You,
)
from pesten.table.schedule.deadlines import Deadlines
from pesten.table.state import waiting
from pesten.table.state.log import TableState
from pesten.table.state.match import MatchState, Member
from pesten.table.state.proposals import starts_new_match
from pesten.table.state.standings import standings
from pesten.table.updates.presence import Guest, Presence


def table_info(code: str, state: TableState, presence: Presence) -> TableInfo:
    match, score = state.match, standings(state.match, state.rules)
    names = {line.member: line.name for line in score.lines}
    return TableInfo(
        code=code,
        stage=match.stage,
        members=[_member_info(state, member, presence) for member in match.members],
        host=match.host,
        seats=match.names,
        settings=match.settings,
        rules_number=match.offered_number,
        round=match.round,
        redealt=match.redealt,
        name=match.name,
        match=match.number,
        owner=match.owner,
        lesson=match.lesson == match.deals and match.stage is not Stage.LOBBY,
        result=match.result,
        winners=[names[member] for member in score.winners],
        seated=match.seats,
        free_seats=max(max(state.in_force.player_counts) - len(match.members), 0),
        standings=score,
        last_match=match.final if match.stage is Stage.LOBBY else None,
        proposal=_proposal_info(state),
        teams=waiting.teams(
            state.rules,
            match.seats
            if match.stage is Stage.PLAYING
            else [one.id for one in match.members if not one.removed],
        ),
    )


def waiting_info(state: TableState, deadlines: Deadlines, now: float) -> Waiting:
    match, limit = state.match, deadlines.limit_at()
    return Waiting(
        awaited=[
            Awaited(member.id, why, _tenths(deadlines.patience(member, why, now)))
            for member, why in waiting.awaited(match, state.game)
            if match.proposal is None or why is Why.ANSWER  # all else comes after the proposal
        ],
        missing=waiting.missing(match, state.in_force),
        seconds=None if limit is None else _tenths(limit - now),
        requests=[
            SeatRequest(
                one.id,
                one.name,
                one.claim[0],
                one in match.barred,
                _tenths(deadlines.host_decides_for(one, now)),
            )
            for one in match.members + match.barred
            if one.claim is not None
        ],
    )


def you(match: MatchState, key: str | None) -> You:
    member, everyone = match.holder(key), match.members + match.barred
    return You(
        member=member.id if member else None,
        seat=match.seat_of(member),
        claim=next((one.claim[0] for one in everyone if one.claim and one.claim[1] == key), None),
        barred=match.barred_with(key) is not None,
        lost_seat=next((one.id for one in match.members if not member and key in one.earlier_keys), None),
    )


def announced(match: MatchState, guest: Guest) -> list[str]:
    """What is new to this guest. Someone who has just come in only hears of seats that moved."""
    told, member = guest.announced, guest.you and guest.you.member
    guest.announced = match.announcements[-1].number if match.announcements else 0
    return [
        guest.words(f"table.announced.{said.what}", name=said.name, you=said.member == member)
        for said in match.announcements
        if (said.what == "moved" and said.member != member if told is None else said.number > told)
    ]


def _member_info(state: TableState, member: Member, presence: Presence) -> MemberInfo:
    match = state.match
    lobby, person = match.stage is Stage.LOBBY, member.bot is None
    accepts = match.accepts(member) and (member.ready or not lobby or not person)
    return MemberInfo(
        id=member.id,
        name=member.name,
        bot=member.bot,
        present=not person or presence.has(member),
        stand_in=member.stand_in,
        agreed=accepts,
        ready=(member.ready and not lobby) or member.played_by_bot,
        wins=match.score.wins.get(member.id, 0),
        points=match.score.points.get(member.id, 0),
        claim=member.claim and member.claim[0],
        sits_out=member.stand_in and not accepts,
        left=not member.at_table,
        head_start=state.rules.head_start.of(member.name),
        claimable=person and not member.removed and (member.stand_in or not presence.has(member)),
    )


def _proposal_info(state: TableState) -> ProposalInfo | None:
    match, proposal = state.match, state.match.proposal
    if proposal is None:
        return None
    yes = [member.id for member in match.people if member.id in proposal.yes]
    return ProposalInfo(proposal.by, yes, starts_new_match(match, state.rules, state.proposed.rules))


def _tenths(seconds: float | None) -> float | None:
    """Rounded up, so that a client which waits this long is not too early."""
    return None if seconds is None else math.ceil(max(seconds, 0) * 10 - 1e-6) / 10
