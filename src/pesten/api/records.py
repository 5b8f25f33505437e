"""Routes about a record alone, with no table."""

from collections.abc import Callable

from pesten.api.rules import Question

# By method and path. Each gives JSON.
RECORD_ROUTES: dict[tuple[str, str], Callable[[Question], bytes]] = {}
