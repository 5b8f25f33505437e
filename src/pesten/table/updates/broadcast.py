"""Updates for a table's guests. Cards reach them only by way of the engine's views."""

from collections.abc import Sequence
from typing import Any

from pesten.engine.events import Event
from pesten.engine.round import Round
from pesten.protocol.changes import round_changes
from pesten.protocol.messages import (
    Asked,
    Changes,
    HandInfo,
    Proposed,
    Reaction,
    RoundInfo,
    Stage,
    Summary,
    TableInfo,
    Update,
    Waiting,
)
from pesten.protocol.views import round_info
from pesten.table.schedule.clock import Clock
from pesten.table.schedule.deadlines import Deadlines
from pesten.table.state.log import TableState
from pesten.table.state.match import MatchState
from pesten.table.state.table_rules import Comparison
from pesten.table.updates import table_info
from pesten.table.updates.events import NewEvents, from_the_deal
from pesten.table.updates.hands import asked_info, hand_info
from pesten.table.updates.presence import Guest, Presence


class _Shared:
    """What is the same for all guests in one telling, worked out once."""

    def __init__(self, table: TableInfo, now: RoundInfo | None, waiting: Waiting, news: NewEvents) -> None:
        self.table = table
        self.round = now
        self.waiting = waiting
        self.news = news
        self.playing = table.stage is Stage.PLAYING
        self._asked: dict[str, Asked] = {}
        self._before: RoundInfo | None = None
        self._changes: tuple[dict[str, Any], list[str]] = ({}, [])

    def asked(self, guest: Guest, game: Round) -> Asked | None:
        if self.playing and guest.lang not in self._asked:
            self._asked[guest.lang] = asked_info(guest.words, game)
        return self._asked.get(guest.lang)

    def changes_since(self, before: RoundInfo) -> tuple[dict[str, Any], list[str]]:
        if before is not self._before and self.round is not None:
            self._before, self._changes = before, round_changes(before, self.round)
        return self._changes


class Broadcaster:
    def __init__(
        self, code: str, state: TableState, presence: Presence, deadlines: Deadlines, clock: Clock
    ) -> None:
        self._code = code
        self._state = state
        self._presence = presence
        self._deadlines = deadlines
        self._clock = clock
        self._table: TableInfo | None = None
        self._table_of: tuple[MatchState | None, int] = (None, 0)

    def tell(
        self, guests: Sequence[Guest], events: Sequence[Event] = (), reaction: Reaction | None = None
    ) -> None:
        state, game = self._state, self._state.game
        new = () if state.told_anew_at == state.seq else events
        news = NewEvents(game.rules if game else state.rules, state.match.names, new)
        shared = _Shared(self._table_info(), self._round_info(), self._waiting(), news)
        for guest in guests:
            same_round = game is not None and guest.story_from == state.told_anew_at
            if guest.changes and game and same_round and guest.table is shared.table and reaction is None:
                guest.deliver(self._changes(guest, game, shared))
            else:
                guest.deliver(self._update(guest, shared, not same_round, reaction))

    def tell_afresh(self, guests: Sequence[Guest]) -> None:
        """With the whole round, for guests who may have missed some of it."""
        for guest in guests:
            guest.table, guest.you, guest.rules, guest.story_from = None, None, None, -1
        self.tell(guests)

    def summary(self) -> Summary:
        table = self._table_info()
        state = table.stage if table.stage in (Stage.LOBBY, Stage.FINISHED) else Stage.PLAYING
        names, wins = [member.name for member in table.members], [member.wins for member in table.members]
        now, awaited = self._round_info(), self._waiting().awaited
        return Summary(self._code, state.value, self._state.moves, names, wins, table, now, awaited)

    def _changes(self, guest: Guest, game: Round, shared: _Shared) -> Changes:
        assert guest.round is not None
        changed, laid = shared.changes_since(guest.round)
        events, story = shared.news.for_guest(guest)
        hand, asked = self._new_hand(guest, game, shared.news), shared.asked(guest, game)
        same = asked is guest.asked
        guest.round, guest.asked = shared.round, asked
        return Changes(
            self._state.seq, changed, laid, shared.waiting, hand, None if same else asked, events, story
        )

    def _update(self, guest: Guest, shared: _Shared, restart: bool, reaction: Reaction | None) -> Update:
        state, game = self._state, self._state.game
        update = Update(
            state.seq, round=shared.round, waiting=shared.waiting, restart=restart, reaction=reaction
        )
        if guest.table is not shared.table:
            self._add_table(update, guest, shared.table)
        guest.round, guest.story_from = shared.round, state.told_anew_at if game else -1
        if game is None:
            return update
        if update.restart:
            guest.hand, update.earlier = None, state.forgotten
            update.events, update.story = from_the_deal(guest, game, state.match.names, state.forgotten > 0)
        else:
            update.events, update.story = shared.news.for_guest(guest)
        update.hand = self._new_hand(guest, game, shared.news) or guest.hand
        update.asked = guest.asked = shared.asked(guest, game)
        return update

    def _add_table(self, update: Update, guest: Guest, table: TableInfo) -> None:
        state, match = self._state, self._state.match
        guest.table = update.table = table
        guest.hand = None
        you = table_info.you(match, guest.key)
        if you != guest.you:
            update.restart = update.restart or guest.you is None or you.seat != guest.seat
            guest.you = update.you = you
            guest.seat = you.seat
        if guest.rules != (offered := (match.offered_number, match.proposal is None)):
            guest.rules, rules = offered, state.in_force if match.proposal is None else state.proposed
            update.rules = rules.in_first_words or rules.text
            update.exact_rules = None if rules.in_first_words is None else rules.text
            update.proposed = None if match.proposal is None else self._proposed(guest.lang)
        update.announced = table_info.announced(match, guest)

    def _proposed(self, lang: str) -> Proposed:
        state = self._state
        texts = state.proposed.text, state.in_force.text
        if state.comparison is None or state.comparison.texts != texts:
            state.comparison = Comparison(texts[0], texts[1])
        return state.comparison.told[lang]

    def _new_hand(self, guest: Guest, game: Round, news: NewEvents) -> HandInfo | None:
        """Cards only come and go with an event that names the seat, and a view is dear."""
        seat, hand = guest.seat, guest.hand
        if seat is None:
            return None
        idle = hand is not None and not (hand.legal_moves or hand.picked or hand.interruptions)
        untouched = idle and seat not in news.named
        if untouched and seat != game.turn and not game.can_be_interrupted:
            return None
        view, match = game.view(seat), self._state.match
        if match.stage is not Stage.PLAYING:
            view.legal_moves = view.interruptions = view.cheats = ()  # the match was stopped in mid-round
        guest.hand = hand_info(guest, game, view, match, hand if untouched and view.penalty is None else None)
        return guest.hand

    def _waiting(self) -> Waiting:
        return table_info.waiting_info(self._state, self._deadlines, self._clock.now())

    def _round_info(self) -> RoundInfo | None:
        game = self._state.game
        return (
            round_info(game.view(None), self._state.step, self._deadlines.knocks.catchable())
            if game
            else None
        )

    def _table_info(self) -> TableInfo:
        match, comings = self._state.match, self._presence.changes
        if self._table is None or self._table_of[0] is not match or self._table_of[1] != comings:
            table = table_info.table_info(self._code, self._state, self._presence)
            if self._table is None or self._table_of[0] is not match or table != self._table:
                self._table = table  # so not for someone who only comes to watch
            self._table_of = match, comings
        return self._table
