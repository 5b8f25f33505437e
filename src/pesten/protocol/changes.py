"""From two states of a round to what has changed between them, and back."""

from typing import Any, Final

import msgspec
from msgspec.structs import asdict, astuple

from pesten.protocol.messages import Changes, RoundInfo, Update

_FIELDS: Final[tuple[str, ...]] = RoundInfo.__struct_fields__


def round_changes(before: RoundInfo, now: RoundInfo) -> tuple[dict[str, Any], list[str]]:
    """The fields that differ, and the cards that were laid."""
    old, new = astuple(before), astuple(now)
    changed = {_FIELDS[at]: new[at] for at in range(len(new)) if old[at] != new[at]}
    kept = len(before.discard)
    if "discard" in changed and now.discard[:kept] == before.discard:
        return changed, changed.pop("discard")[kept:]
    return changed, []


def as_update(changes: Changes, last: Update) -> Update:
    """What a client that had not asked for changes would have got after `last`."""
    assert last.round is not None
    fields = asdict(last.round) | changes.round
    fields["discard"] = fields["discard"] + changes.laid
    return Update(
        changes.seq,
        round=msgspec.convert(fields, RoundInfo),
        waiting=changes.waiting,
        hand=changes.hand or last.hand,
        asked=changes.asked or last.asked,
        events=changes.events,
        story=changes.story,
    )
