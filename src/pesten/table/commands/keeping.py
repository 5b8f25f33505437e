"""Keeping a table, by giving it a name, and deleting it."""

from pesten.protocol import commands
from pesten.rules.text import is_printable
from pesten.table.commands.context import Context
from pesten.table.names import shows_something, tidied
from pesten.table.refusal import Refusal
from pesten.table.state.match import MatchState

LONGEST_NAME = 40


def rename(context: Context, command: commands.Rename) -> None:
    name = tidied(command.name)
    if name and not (len(name) <= LONGEST_NAME and is_printable(name) and shows_something(name)):
        raise Refusal("table.bad-name", most=LONGEST_NAME)
    if context.change.match.name and not name:
        require_owner(context.change.match)
    context.change.edit().name = name


def delete(context: Context, command: commands.Delete) -> None:
    require_owner(context.change.match)
    context.change.deletes = True


def require_owner(match: MatchState) -> None:
    """Of the host. Whoever has the link is host after a while at an empty table, so that is not enough."""
    if (owner := match.member(match.owner)) is not None and owner.id != match.host:
        raise Refusal("table.owner-only", name=owner.name)
