"""What a client says to a table."""

from typing import Annotated, Literal, final

from msgspec import UNSET, Meta, Struct, UnsetType

from pesten.rules.keys import HIGHEST_COUNT

Name = Annotated[str, Meta(max_length=200)]
Rounds = Annotated[int, Meta(ge=1, le=1000)]
Grace = Annotated[float, Meta(ge=1, le=60)]
TurnSeconds = Annotated[float, Meta(ge=5, le=3600)]
Pace = Annotated[float, Meta(ge=0, le=10)]
Secret = Annotated[str, Meta(min_length=22, max_length=200)]
Tease = Literal["laugh", "oops", "angry", "well-played", "hurry", "sorry"]


class Request(Struct, tag=str.lower, forbid_unknown_fields=True, omit_defaults=True):
    pass


@final
class Hello(Request):
    """Opens a connection. The client makes up the secret, and whoever shows it again has the same seat."""

    version: int
    secret: Secret | None = None  # None only watches
    lang: Name = "nl"
    clock: bool = True  # False for line-by-line play, where the knock is due with the next input
    changes: bool = False  # asks for `Changes` in place of an update, where that will do


@final
class Shown(Request):
    """The screen has caught up with this update, which starts the grace time of a knock. Not answered."""

    seq: int


class Command(Request, kw_only=True):
    """Gets exactly one `Done` or `Refused`. Sending it again with the same `id` does nothing more."""

    id: Annotated[str, Meta(max_length=40)] = ""


class Ping(Command):
    """Does nothing, for anyone. A web page has no other way to find out whether its socket is alive."""


class Join(Command):
    name: Name


class Leave(Command):
    """Gives up a seat in the lobby. During a match a bot stands in, and who stays away cannot win."""


class Agree(Command):
    """Agrees to the rules with this `rules_number`."""

    rules_number: int


class Decline(Command):
    """Turns down the proposed rules with this `rules_number`. The rules in force stay."""

    rules_number: int


class SetRules(Command):
    """Proposes a preset by its name, or the text of a rule file. That counts as a yes."""

    preset: Name | None = None
    text: str | None = None


class HeadStart(Command):
    """Proposes the rules on offer, with this member dealt so many `cards` fewer."""

    member: int
    cards: Annotated[int, Meta(ge=0, le=HIGHEST_COUNT)]


class Ready(Command):
    """For the round after `round`."""

    round: int


class OneMore(Command):
    """Accepts or declines a deciding round after a tie in `round`."""

    round: int
    wanted: bool


class Rematch(Command):
    pass


class Play(Command):
    """A move in notation. `step` is that of the view it was chosen in, and is ignored for calls."""

    move: Name
    step: int = 0
    # Seconds since the screen showed the single card to knock for, or the card to throw in on or challenge.
    waited: Annotated[float, Meta(ge=0)] | None = None


class Catch(Command):
    """Catches whoever has forgotten to knock."""


class Hint(Command):
    """Asks what the `hard` bot would do at this step, if the table allows hints."""

    step: int


class Story(Command):
    """Asks for more of a long round's story: some of what came `before` an update's or answer's `earlier`."""

    before: Annotated[int, Meta(ge=1)]


class React(Command):
    """Shows everyone one of a few fixed reactions. There is no free chat."""

    tease: Tease


class StandIn(Command):
    """Goes on without yourself, or without someone who is absent or keeps the table waiting.

    A bot plays for them under rules that they have accepted. Otherwise they sit out.
    """

    member: int


class Return(Command):
    """Takes your seat back from the stand-in. Connecting or making a move does so too."""


class Claim(Command):
    """From a new device: asks for a seat that is not in use."""

    member: int


class Withdraw(Command):
    """Takes back this device's request for a seat."""


class Deny(Command):
    """Turns down the request for this member's seat."""

    member: int


class SetLink(Command):
    """Makes this token your personal link, in place of any earlier one."""

    token: Secret


class UseLink(Command):
    """Moves the seat with this personal link to this device."""

    token: Secret


class Grant(Command):
    """Gives a seat to the device that shows this claim number, and revokes the old secret."""

    member: int
    claim: int


class HostCommand(Command):
    pass


class HandOver(HostCommand):
    """Makes this member the host."""

    member: int


class AddBot(HostCommand):
    bot: Name = "normal"


class SetBot(HostCommand):
    """Gives a seated bot another level, from its next move on."""

    member: int
    bot: Name


class Learn(HostCommand):
    """Deals the guided round, to a host who is alone in the lobby."""


class Remove(HostCommand):
    member: int


class Order(HostCommand):
    """All members, clockwise."""

    members: Annotated[list[int], Meta(max_length=20)]


class Configure(HostCommand):
    """Changes only what it names."""

    rounds: Rounds | UnsetType | None = UNSET
    grace: Grace | UnsetType | None = UNSET
    turn_seconds: TurnSeconds | UnsetType | None = UNSET
    pace: Pace | UnsetType = UNSET
    race: Pace | UnsetType = UNSET
    locked: bool | UnsetType = UNSET
    hints: bool | UnsetType = UNSET
    oldest: int | UnsetType | None = UNSET
    slow: bool | UnsetType = UNSET


class Rename(HostCommand):
    """Gives the table a name, with which it is kept longer. An empty one takes that away."""

    name: Name


class Delete(HostCommand):
    """Deletes the table with its score book. Someone who only fills in as host cannot."""


class Stop(HostCommand):
    """Ends the match. A round that is under way does not count."""


AnyCommand = (
    Ping
    | Join
    | Leave
    | Agree
    | Decline
    | Ready
    | OneMore
    | Rematch
    | Play
    | Catch
    | Hint
    | Story
    | React
    | StandIn
    | Return
    | Claim
    | Withdraw
    | Deny
    | SetLink
    | UseLink
    | Grant
    | HandOver
    | AddBot
    | SetBot
    | Learn
    | Remove
    | Order
    | SetRules
    | HeadStart
    | Configure
    | Rename
    | Delete
    | Stop
)
AnyRequest = Hello | Shown | AnyCommand
