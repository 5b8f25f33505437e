"""Where a table's shuffles come from."""

from pesten.engine.chance import Shuffler, seeded
from pesten.table.lesson import FixedDeal
from pesten.table.state.match import MatchState

_BY_CHANCE = Shuffler()


def shuffler_at(match: MatchState, *moment: int) -> Shuffler:
    """A seeded table derives each shuffle from where it stands, so resuming changes none of them."""
    if match.teaching:
        return FixedDeal()
    return _BY_CHANCE if match.seed is None else seeded(match.seed, match.deals, *moment)
