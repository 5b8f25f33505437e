"""Settling how long the table plays, and whether it goes on."""

from msgspec import UNSET, structs

from pesten.engine.turn.dealing import check_players
from pesten.protocol import commands
from pesten.protocol.messages import Missing, Settings, Stage
from pesten.table.commands.context import Context
from pesten.table.refusal import Refusal
from pesten.table.state import rounds, waiting


def ready(context: Context, command: commands.Ready) -> None:
    context.require(Stage.BETWEEN)
    _check_round(context, command.round)
    context.speaker().ready = True


def one_more(context: Context, command: commands.OneMore) -> None:
    context.require(Stage.TIED)
    _check_round(context, command.round)
    member = context.speaker()
    if member.id not in context.change.match.score.wins:
        raise Refusal("table.not-in-round")
    if command.wanted:
        member.ready = True
    else:
        rounds.stop(context.change)


def rematch(context: Context, command: commands.Rematch) -> None:
    member, match = context.speaker(), context.change.edit()
    if match.stage is not Stage.LOBBY or match.number == 1:
        context.require(Stage.FINISHED)
        rounds.back_to_lobby(context.change)
        for other in match.people:
            other.stand_in &= not context.presence.has(other)
        absent = [other for other in match.people if not context.presence.has(other)]
        if absent and match.plays_with_whoever_is_there:
            for other in absent:
                other.stand_in = True
            return  # the sender says when everyone has come
    member.ready = True


def configure(context: Context, command: commands.Configure) -> None:
    changes = {name: value for name, value in structs.asdict(command).items() if value is not UNSET}
    del changes["id"]
    if changes.get("oldest") is not None:
        context.member(changes["oldest"])
    match = context.change.edit()
    if changes.get("slow", match.settings.slow):
        if changes.get("grace") or changes.get("turn_seconds"):
            raise Refusal("table.slow")
        changes |= {"grace": None, "turn_seconds": None}
        for member in () if match.settings.slow else match.people:
            member.stand_in &= context.presence.has(member)  # from now on the table waits for the absent too
    elif match.settings.slow:
        changes.setdefault("grace", Settings().grace)
    match.settings = structs.replace(match.settings, **changes)
    if "rounds" in changes:
        rounds.finish_if_decided(context.change)


def stop(context: Context, command: commands.Stop) -> None:
    context.require(Stage.PLAYING, Stage.BETWEEN, Stage.TIED)
    rounds.stop(context.change)


def ask_the_absent_again(context: Context) -> None:
    """Their word may be from last night."""
    match = context.change.match
    if match.stage is Stage.LOBBY and match.plays_with_whoever_is_there:
        for member in match.people:
            if member.ready and not context.presence.has(member):
                context.change.edit_member(member).ready = False


def check_enough_cards(context: Context) -> None:
    """Says why nothing would happen, if this was the last word that the table waited for."""
    match, rules = context.change.match, context.change.in_force
    if not waiting.awaited(match, None) and waiting.missing(match, rules) is Missing.CARDS:
        check_players(rules.rules, len(waiting.next_players(match)))


def _check_round(context: Context, number: int) -> None:
    if number != context.change.match.round:
        raise Refusal("table.stale")
