"""A play that is against the rules, and stands unless someone challenges it."""

from dataclasses import dataclass
from enum import Enum
from typing import Annotated

from pesten.rules.conditions import Clause, Condition, Fact
from pesten.rules.keys import Key

NOT_FITTING = Clause(Fact.FITTING, negated=True)


class Caller(Enum):
    ANYONE = "anyone"
    NEXT = "next"
    PREVIOUS = "previous"


class WhenCaught(Enum):
    GOES_BACK = "card goes back"
    DOES_NOTHING = "card does nothing"
    BACKFIRES = "card backfires"  # the cheat draws what others would have, and only its demand stands


@dataclass(frozen=True)
class Cheat:
    """Playing the card is cheating while `condition` holds. `NOT_FITTING` in it lets it go on anything."""

    called_by: Caller = Caller.ANYONE
    caught: WhenCaught = WhenCaught.GOES_BACK
    draws: Annotated[int, Key(least=0)] = 2
    caller_draws: Annotated[int, Key(least=0)] = 2  # for a wrong challenge
    condition: Condition = (NOT_FITTING,)
