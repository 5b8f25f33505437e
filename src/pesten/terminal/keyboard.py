"""The people at one keyboard: whose hand may be seen, and whose knock or catch a key press is."""

import asyncio
import time
from contextlib import suppress

from pesten.client.connection import Connection, Moment, Party
from pesten.engine.events import Revealed
from pesten.engine.moves import CHALLENGE, KNOCK, Move, MoveKind
from pesten.engine.playouts.policies import longest_suit
from pesten.language.cards import card_label
from pesten.language.catalogue import Words
from pesten.protocol.codes import SEAT_FRAGMENT
from pesten.protocol.commands import AnyCommand, Catch, Configure, HostCommand, Leave, SetLink
from pesten.protocol.messages import Refused, Stage


class Keyboard:
    """What sends something gives back a sentence to show, which is empty if there is nothing to say."""

    def __init__(self, party: Party, words: Words) -> None:
        self.party = party
        self.words = words
        self.shared = len(party.players) > 1
        self.online = party.link is not None
        self._lifted: Connection | None = None
        self._last_mover: Connection | None = None
        self._armed: tuple[Connection, int] | None = None  # with the size of the hand at the time
        self._secrets: dict[Connection, list[str]] = {player: [] for player in party.players}
        self._round = self.public.table.round
        self._cheating_at: int | None = None  # the step
        self._left_final_score = False
        self._to_confirm: AnyCommand | None = None
        self._owing_since: float | None = None  # when the single card showed
        self.personal_link: str | None = None
        # A knock right after the second-last card must wait for that move, or it would seem to be ahead.
        self._in_order = asyncio.Lock()

    @property
    def public(self) -> Moment:
        return self.party.narrator.now

    @property
    def now(self) -> Moment:
        """The table as it may be shown."""
        return (self.holder or self.party.narrator).now

    @property
    def holder(self) -> Connection | None:
        """Whose hand is in view."""
        return self._lifted if self.shared else next(iter(self.party.players), None)

    @property
    def awaited(self) -> Connection | None:
        """Who is on turn behind the curtain."""
        if self.holder is not None:
            return None
        return next((player for player in self.party.players if on_turn(player.now)), None)

    @property
    def knocker(self) -> Connection | None:
        return self.holder or self._last_mover

    @property
    def on_final_score(self) -> bool:
        """It stays after someone else's rematch, until these people leave it or are asked about rules."""
        table, me = self.public.table, self.now.me
        if table.last_match is None or table.proposal or me is None or me.agreed or self._left_final_score:
            return table.stage is Stage.FINISHED
        return any(line.member == me.id for line in table.last_match.lines)

    def leave_final_score(self) -> None:
        self._left_final_score = True

    @property
    def armed(self) -> bool:
        return self._armed is not None

    @property
    def cheating(self) -> bool:
        """The hand offers its cheats in place of its honest moves."""
        return self._cheating_at == self.now.step and bool(self.now.hand.cheats)

    @property
    def secrets(self) -> list[str]:
        """What the holder was shown since their last turn, and the narrator was not."""
        return self._secrets[self._lifted] if self._lifted else []

    async def wait(self) -> list[Moment]:
        """Gives none when the table's patience with someone has run out, since no update says that."""
        overdue = self.public.overdue
        while overdue == self.public.overdue:
            with suppress(TimeoutError):
                async with asyncio.timeout(1):
                    return [await self.party.narrator.next(), *self.catch_up()]
        return self.catch_up()

    def catch_up(self) -> list[Moment]:
        """Takes the narrator's moments that are waiting, and drops the curtain if the turn has passed."""
        moments = self.party.narrator.waiting()
        if self._round != self.public.table.round or self.public.table.stage is not Stage.PLAYING:
            self._round = self.public.table.round
            self._lifted = self._last_mover = self._armed = None
            self._secrets = {player: [] for player in self.party.players}
        for player in self.party.players:
            if player is not self.party.narrator:
                for moment in player.waiting():
                    self._secrets[player] += self._hands_shown(moment)
        self._left_final_score &= self.public.table.stage is Stage.LOBBY
        if self._lifted and not on_turn(self._lifted.now):
            self._lifted = self._armed = None
        if self._armed and self._armed[1] != _held(self._armed[0].now):
            self._armed = None
        return moments

    def lift_curtain(self) -> None:
        self._lifted = self._lifted or self.awaited

    def shown(self, moment: Moment) -> None:
        if self.holder is not None and self.holder.now.you == moment.you:
            self.holder.shown(moment)
            self._owing_since = (self._owing_since or time.monotonic()) if _owes(moment) else None

    async def play(self, move: Move, seen: Moment) -> str:
        async with self._in_order:
            return await self._play(move, seen)

    async def knock(self) -> str:
        async with self._in_order:
            return await self._knock()

    async def catch(self) -> str:
        first = self.holder or self.awaited
        refused = None
        for catcher in [first] if first else self.party.players or (self.party.narrator,):
            if (refused := await catcher.send(Catch())) is None:
                break
        return _text(refused)

    async def toggle_cheating(self) -> str:
        self._cheating_at = None if self.cheating else self.now.step
        if self.now.hand.cheats:
            return ""
        return self.words(
            "terminal.rowdy.no-cheat" if self.public.rules.allows_cheating else "move.no-cheating"
        )

    async def interrupt(self, kind: MoveKind, name: str = "") -> str:
        """At a shared keyboard, `name` says who does, since only one hand is in view."""
        named = [
            one
            for one in self.party.players
            if name and one.now.me and one.now.me.name.casefold().startswith(name.casefold())
        ]
        player = named[0] if len(named) == 1 else None if name else self.holder or self.awaited
        if player is None or player.now.view is None:
            return self.words("terminal.rowdy.who" if self.shared else "table.not-in-round")
        now, view = player.now, player.now.view
        throws = [move for move in view.interruptions if move.card]
        if kind is MoveKind.THROW and not throws:
            return self.words(
                "terminal.rowdy.no-throw" if now.rules.allows_throwing_in else "move.no-throwing"
            )
        move = longest_suit(list(view.hand), throws, len(throws)) if kind is MoveKind.THROW else CHALLENGE
        if move.lays:
            self._last_mover = player
            move = move.with_knock() if self._armed and self._armed[0] is player else move
        return _text(await player.play(move, now, time.monotonic() - now.at))

    async def advice(self) -> str:
        player = self.holder
        if player is None:
            return self.words("move.not-your-turn")
        hint = await player.hint(player.now)
        return hint if self.holder is player else ""  # it names a card, and the curtain may have dropped

    async def send(self, command: AnyCommand) -> str:
        """A typed command comes from the host if it needs one and the host is here."""
        confirmed, self._to_confirm = command == self._to_confirm, None
        if not confirmed and (doubt := self._doubt(command)):
            self._to_confirm = command
            return self.words(f"terminal.confirm.{doubt}")
        if isinstance(command, SetLink) and not self.online:
            return self.words("terminal.link.offline")
        hosts = [player for player in self.party.players if is_host(player.now)]
        sender = self.holder or self.awaited or next(iter(self.party.players), self.party.narrator)
        refused = await (hosts[0] if hosts and isinstance(command, HostCommand) else sender).send(command)
        if isinstance(command, SetLink) and refused is None:
            self.personal_link = f"{self.party.link}#{SEAT_FRAGMENT}{command.token}"
            return f"{self.words('terminal.link.yours')} {self.personal_link}"
        return _text(refused)

    def _doubt(self, command: AnyCommand) -> str:
        table = self.public.table
        if isinstance(command, Leave) and playing(self.now):
            return "leave"
        rounds = command.rounds if isinstance(command, Configure) else None
        ends = isinstance(rounds, int) and table.stage is Stage.BETWEEN and rounds <= table.standings.rounds
        return "rounds" if ends else ""

    async def _play(self, move: Move, seen: Moment) -> str:
        player = self.holder
        if player is None:
            return ""
        if self.armed and move.lays:
            move = move.with_knock()
        self._last_mover = player
        read, self._secrets[player] = self._secrets[player], []
        refused = await player.play(move, seen)
        if refused:
            self._secrets[player][:0] = read
        elif move.knocks:
            self._armed = None
        return _text(refused)

    async def _knock(self) -> str:
        player = self.knocker
        if not self.public.rules.knocks_by_hand:
            return self.words("terminal.knock.never")
        if player is None or not playing(player.now):
            return self.words("terminal.knock.not-owed")
        if not _owes(player.now):
            if player is self.holder and player.now.hand.knock_ahead:
                self._armed = player, _held(player.now)
                return self.words("terminal.knock.armed")
            if self._last_mover and _owes(self._last_mover.now):
                player = self._last_mover
        owed = _owes(player.now)
        refused = await player.play(
            KNOCK, player.now, self._owing_since and time.monotonic() - self._owing_since
        )
        return _text(refused) or ("" if owed else self.words("terminal.knock.not-owed"))

    def _hands_shown(self, moment: Moment) -> list[str]:
        return [
            self.words(
                "terminal.hand.revealed",
                name=moment.table.seats[event.seat],
                cards=", ".join(card_label(self.words, card) for card in sorted(event.cards)),
            )
            for event in moment.events
            if isinstance(event, Revealed) and event.cards and event.seat != moment.you.seat
        ]


def playing(moment: Moment) -> bool:
    return moment.table.stage is Stage.PLAYING and moment.view is not None and moment.you.seat is not None


def on_turn(moment: Moment) -> bool:
    return playing(moment) and moment.view is not None and bool(moment.view.legal_moves)


def is_host(moment: Moment) -> bool:
    return moment.you.member is not None and moment.you.member == moment.table.host


def _held(moment: Moment) -> int:
    return len(moment.view.hand) if moment.view else 0


def _owes(moment: Moment) -> bool:
    return moment.view is not None and moment.you.seat in moment.view.owing


def _text(refused: Refused | None) -> str:
    return refused.text if refused else ""
