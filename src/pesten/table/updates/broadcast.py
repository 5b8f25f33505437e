"""Updates for a table's guests. Cards reach them only by way of the engine's views."""

from collections.abc import Sequence
from functools import lru_cache

from pesten.engine.events import Event
from pesten.engine.round import Round
from pesten.language.catalogue import Words
from pesten.language.changes import changes
from pesten.protocol.messages import (
    Asked,
    HandInfo,
    Proposed,
    Reaction,
    RoundInfo,
    Stage,
    Summary,
    TableInfo,
    Update,
)
from pesten.protocol.views import round_info
from pesten.rulefile import export_rules, restore_rules
from pesten.rules.first_words import in_first_words
from pesten.table.schedule.clock import Clock
from pesten.table.schedule.deadlines import Deadlines
from pesten.table.state.log import TableState
from pesten.table.state.match import MatchState
from pesten.table.updates import table_info
from pesten.table.updates.events import NewEvents
from pesten.table.updates.hands import asked_info, hand_info
from pesten.table.updates.presence import Guest, Presence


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
        self._table_of: tuple[MatchState, int] | None = None

    def tell(
        self, guests: Sequence[Guest], events: Sequence[Event] = (), reaction: Reaction | None = None
    ) -> None:
        state, table, shared = self._state, self._table_info(), self._round_info()
        waiting = table_info.waiting_info(state, self._deadlines, self._clock.now())
        news = NewEvents(state.game.rules if state.game else state.rules, state.match.names, events)
        asked: dict[str, Asked] = {}
        for guest in guests:
            update, lang = self._update(guest, table, news), guest.words.lang
            if state.game is not None and table.stage is Stage.PLAYING:
                update.asked = asked[lang] = asked.get(lang) or asked_info(guest.words, state.game)
            update.round, update.waiting, update.reaction = shared, waiting, reaction
            guest.deliver(update)

    def tell_afresh(self, guests: Sequence[Guest]) -> None:
        """With the whole round, for guests who may have missed some of it."""
        for guest in guests:
            guest.table, guest.you, guest.rules, guest.deals = None, None, None, -1
        self.tell(guests)

    def summary(self) -> Summary:
        table = self._table_info()
        state = table.stage if table.stage in (Stage.LOBBY, Stage.FINISHED) else Stage.PLAYING
        names, wins = [member.name for member in table.members], [member.wins for member in table.members]
        awaited = table_info.waiting_info(self._state, self._deadlines, self._clock.now()).awaited
        return Summary(
            self._code, state.value, self._state.moves, names, wins, table, self._round_info(), awaited
        )

    def _update(self, guest: Guest, table: TableInfo, news: NewEvents) -> Update:
        state, match, game = self._state, self._state.match, self._state.game
        update = Update(state.seq, restart=game is None or guest.deals != match.deals)
        if guest.table is not table:
            guest.table = update.table = table
            guest.hand = None
            you = table_info.you(match, guest.key)
            if you != guest.you:
                update.restart = update.restart or guest.you is None or you.seat != guest.you.seat
                guest.you = update.you = you
            if guest.rules != (offered := (match.offered_number, match.proposal is None)):
                guest.rules, update.rules = offered, state.rules_text
                if match.proposal is not None:
                    update.rules = state.proposed_text
                    update.proposed = _proposed(guest.words.lang, state.proposed_text, state.rules_text)
                if (in_first := _in_first_words(update.rules)) is not None:
                    update.rules, update.exact_rules = in_first, update.rules
            update.announced = table_info.announced(match, guest)
        if game is None:
            guest.deals = -1
            return update

        guest.deals = match.deals
        seat = guest.you.seat if guest.you else None
        if update.restart:
            update.events, update.story = news.from_the_deal(guest, seat, game.view(seat).history[:])
        else:
            update.events, update.story = news.for_guest(guest, seat)
        if seat is not None:
            # Cards only come and go with an event that names the seat, and a view is dear.
            changed = update.restart or seat in news.named or seat == game.turn or game.can_be_interrupted
            unchanged = None if changed else guest.hand
            hand = update.hand = unchanged or self._hand_info(guest, game, seat)
            guest.hand = None if seat == game.turn or hand.picked or hand.interruptions else hand
        return update

    def _hand_info(self, guest: Guest, game: Round, seat: int) -> HandInfo:
        view = game.view(seat)
        if self._state.match.stage is not Stage.PLAYING:
            view.legal_moves = view.interruptions = view.cheats = ()  # the match was stopped in mid-round
        return hand_info(guest, game, view, self._state.match)

    def _round_info(self) -> RoundInfo | None:
        game = self._state.game
        return (
            round_info(game.view(None), self._state.step, self._deadlines.knocks.catchable())
            if game
            else None
        )

    def _table_info(self) -> TableInfo:
        match, comings = self._state.match, self._presence.changes
        known = self._table_of
        if self._table is None or known is None or known[0] is not match or known[1] != comings:
            self._table_of = match, comings
            self._table = table_info.table_info(self._code, self._state, self._presence)
        return self._table


@lru_cache(maxsize=16)
def _proposed(lang: str, text: str, in_force: str) -> Proposed:
    rules = restore_rules(text)
    name = rules.name.in_language(lang) if rules.name else ""
    return Proposed(name, changes(Words(lang), rules, restore_rules(in_force)), in_force)


@lru_cache(maxsize=16)
def _in_first_words(text: str) -> str | None:
    """For a client of the first release, if it can follow these rules but not read them."""
    rules = restore_rules(text)
    said = in_first_words(rules)
    return None if said is None or said == rules else export_rules(said)
