"""Which knocks the `easy` bot forgets."""

from pesten.bots.easy import forgets_to_knock
from pesten.engine.events import KnockOwed
from pesten.engine.round import Round
from pesten.table.state.match import MatchState


def forgets(match: MatchState, game: Round, seat: int) -> bool:
    """For the knock that this seat owes. It follows from the log, so a restart does not change it."""
    if match.at(seat).bot != "easy":
        return False
    return forgets_to_knock(match.seed, match.deals, seat, game.events.count(KnockOwed(seat)))
