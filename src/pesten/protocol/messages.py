"""What a table says to a client."""

from typing import Any

from msgspec import Struct

from pesten.engine.events import Ending
from pesten.engine.turn.progress import Phase
from pesten.engine.views.view import Penalty
from pesten.language.sheet import Line
from pesten.protocol.commands import Tease
from pesten.protocol.stages import Missing as Missing
from pesten.protocol.stages import Stage as Stage
from pesten.protocol.stages import Why as Why
from pesten.rules.ruleset import Scoring


class Settings(Struct, frozen=True):
    rounds: int | None = None  # None plays until the rules' limit, or until the host stops
    grace: float | None = 5.0  # seconds to knock; None makes it due with the player's next move
    turn_seconds: float | None = None  # after which a bot stands in
    pace: float = 1.2  # seconds that a bot waits before it moves
    locked: bool = False
    oldest: int | None = None  # the member who deals first
    start_at: int | None = None  # the first round waits for this many players
    hints: bool = False
    race: float = 2.0  # seconds after a card in which to throw in or challenge, where the rules allow that
    slow: bool = False  # the table waits for everyone, for as long as it takes


class MemberInfo(Struct, frozen=True):
    id: int
    name: str
    bot: str | None
    present: bool
    stand_in: bool
    agreed: bool  # to the rules with the table's `rules_number`
    ready: bool  # for the next or deciding round
    wins: int
    points: int
    claim: int | None  # a new device that shows this number asks for the seat
    sits_out: bool = False  # the table went on without them, and deals them in once they agree
    left: bool = False  # or was removed; a bot plays their cards
    head_start: int = 0  # cards fewer, under the rules in force
    claimable: bool = False  # a new device may ask for this seat at once


class RoundResult(Struct, frozen=True):
    """A finished round. The lists go by its seats."""

    players: list[str]
    ending: Ending
    places: list[int]  # the seats that went out, the winner first
    hands: list[list[str]]
    points: list[int]
    partners: list[int] = []  # of the winner, who win too


class Standing(Struct, frozen=True):
    member: int
    name: str
    bot: bool
    place: int | None  # from 1, shared on a tie; None for someone who has not played yet, or has left
    score: int  # rounds won or points, as the match is counted
    left: bool


class Standings(Struct, frozen=True):
    counting: Scoring = Scoring.ROUNDS
    rounds: int = 0  # that have been counted
    lines: list[Standing] = []  # the best first
    winners: list[int] = []  # the members who would win if the match stopped now


class ProposalInfo(Struct, frozen=True):
    """The rules with the table's `rules_number` are proposed, and not in force."""

    by: int | None
    yes: list[int]
    new_match: bool  # they count another way, so agreeing starts a new match


class TableInfo(Struct, frozen=True):
    code: str
    stage: Stage
    members: list[MemberInfo]  # clockwise, with those who wait for the next round
    host: int | None
    seats: list[str]  # the name at each seat of the current or last round
    settings: Settings
    rules_number: int
    round: int  # of this match, from 1; 0 in the lobby
    redealt: bool  # the stored round could not be resumed, so this one replaces it
    result: RoundResult | None  # between rounds and after the match
    winners: list[str]  # who would win if the match stopped now
    seated: list[int] = []  # the member at each of `seats`
    free_seats: int = 0
    standings: Standings = Standings()
    last_match: Standings | None = None  # in the lobby after a rematch
    proposal: ProposalInfo | None = None
    lesson: bool = False  # the current or last round is the guided one
    teams: list[list[int]] = []  # the members of each: of the round under way, or else of the next
    name: str = ""
    match: int = 1  # its number at this table
    owner: int | None = None  # is host whenever they are there, and may delete the table


class Awaited(Struct, frozen=True):
    member: int
    why: Why
    patience: float | None  # seconds until `standin` goes on without them; None while nobody is held up


class SeatRequest(Struct, frozen=True):
    """The host answers it with `grant` or `deny`, and so may whoever holds the seat."""

    member: int
    name: str
    claim: int
    removed: bool  # they were, and ask to be let in again
    patience: float | None  # seconds until anyone seated may answer it, or None for never


class Waiting(Struct, frozen=True, omit_defaults=True):
    """Times count from the moment of sending."""

    awaited: list[Awaited] = []
    missing: Missing | None = None  # even if all who are awaited say yes
    seconds: float | None = None  # until the proposal lapses, or a bot stands in for whoever is on turn
    requests: list[SeatRequest] = []


class Proposed(Struct, frozen=True):
    name: str
    changes: list[Line]  # from the rules in force
    in_force: str  # the text of those


class You(Struct, frozen=True):
    member: int | None = None
    seat: int | None = None
    claim: int | None = None
    barred: bool = False  # was removed, so `join` asks the host
    lost_seat: int | None = None  # another device took this member's seat, and `claim` takes it back


class RoundInfo(Struct, frozen=True):
    """What everyone may know of the round. The fields are those of `pesten.View`, in notation."""

    step: int  # changes with every decision and deal, and not with calls
    catchable: tuple[int, ...]  # seats that owe a knock, and whose grace time is over
    counts: tuple[int, ...]
    stock_size: int
    discard: list[str]
    fitting: list[str]
    named_suit: str | None
    named_rank: int | None
    dealer: int
    turn: int
    phase: Phase
    clockwise: bool
    penalty: Penalty | None
    skips: tuple[int, ...]
    owing: tuple[int, ...]
    knocked: tuple[int, ...]
    places: tuple[int, ...]
    ending: Ending | None
    moves_made: int
    receiver: int | None  # of the card that the seat on turn is asked to give
    progress: list[Any]  # lets a searching bot rebuild the turn; its shape is not part of the protocol
    dropped: tuple[int, ...] = ()
    doubted: int | None = None  # the seat whose card can be challenged


class LessonStep(Struct, frozen=True):
    """Where the guided round stands."""

    text: str
    move: str | None  # the only one that the table takes now, unless the learner may choose


class HandInfo(Struct, frozen=True, omit_defaults=True):
    cards: list[str]
    legal_moves: list[str] = []
    drawn: list[str] = []
    picked: list[str] = []
    new: list[str] = []  # came with or since this player's last move
    prompt: str = ""  # the question, on turn
    draws: int | None = None  # how many cards `draw` takes, if it is legal; 0 draws until one fits
    prices: dict[str, int] = {}  # in cards, of the legal cards that have one
    knock_ahead: bool = False  # a knock now is for the next card, and goes along with it as `!`
    price_reasons: dict[str, str] = {}  # a sentence for each of `prices`
    needs_no_suit: list[str] = []  # cards whose moves differ only in a suit that will not matter
    happened: list[str] = []  # to this player, with and since their last move, and why
    lesson: LessonStep | None = None
    interruptions: list[str] = []  # moves that are allowed without being asked: `throw:…` and `challenge`
    cheats: list[str] = []  # on turn, beside the legal moves


class Asked(Struct, frozen=True, omit_defaults=True):
    """What helps the seat on turn: `anything`, or any of these whole suits, whole ranks and cards."""

    text: str
    anything: bool = False
    suits: list[str] = []
    ranks: list[int] = []
    cards: list[str] = []


class Summary(Struct):
    """What anyone who has the code may know."""

    code: str
    state: str  # "lobby", "playing" or "finished"
    moves: int
    players: list[str]
    wins: list[int]  # in the order of `players`
    table: TableInfo
    round: RoundInfo | None
    awaited: list[Awaited] = []


class Reaction(Struct, frozen=True):
    member: int
    tease: Tease


class Advice(Struct, frozen=True):
    move: str
    chance: float  # of winning the round after that move, as estimated
    text: str


class Message(Struct, tag=str.lower, omit_defaults=True):
    pass


class Update(Message):
    """The state after log entry `seq`. `table`, `you` and `rules` are left out while they stay the same."""

    seq: int
    table: TableInfo | None = None
    you: You | None = None
    rules: str | None = None  # the complete rule file with the table's `rules_number`
    exact_rules: str | None = None  # goes before `rules`, which are then in the words of the first release
    proposed: Proposed | None = None  # comes with `rules` if those are only proposed
    waiting: Waiting = Waiting()
    announced: list[str] = []  # such as a new host, or what became of a proposal
    round: RoundInfo | None = None
    hand: HandInfo | None = None
    asked: Asked | None = None  # while a round is under way
    restart: bool = False  # `events` and `story` begin at the deal, and replace what came before
    events: list[dict[str, Any]] = []
    story: list[str] = []
    reaction: Reaction | None = None  # not stored, so only those who are connected get it
    earlier: int = (
        0  # with `restart`: so many events are left out at the beginning, and `story` asks for them
    )


class Changes(Message):
    """An update within a round, for a client that asked. `hand` and `asked` are left out while the same."""

    seq: int
    round: dict[str, Any] = {}  # the fields that have changed
    laid: list[str] = []  # on top of `round.discard`
    waiting: Waiting = Waiting()
    hand: HandInfo | None = None
    asked: Asked | None = None
    events: list[dict[str, Any]] = []
    story: list[str] = []


class Done(Message):
    """Follows the update that shows the command's effect."""

    id: str
    seq: int
    advice: Advice | None = None  # for a hint
    story: list[str] = []  # for `story`, with how many events come before those lines
    earlier: int = 0


class Refused(Message):
    """`id` is None if the message could not be read. `text` is `reason` in the client's language."""

    id: str | None
    reason: str
    text: str


Answer = Done | Refused
AnyMessage = Update | Changes | Done | Refused
