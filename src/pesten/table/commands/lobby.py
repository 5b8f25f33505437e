"""Settling how the table plays, and whether it goes on."""

from msgspec import UNSET, structs

from pesten.engine.turn.dealing import check_players
from pesten.protocol import commands
from pesten.protocol.messages import Stage
from pesten.rulefile import parse_rules, preset
from pesten.rules.ruleset import MIN_PLAYERS
from pesten.table.commands.context import Context
from pesten.table.refusal import Refusal
from pesten.table.rule_limits import check_effects_a_card
from pesten.table.state import rounds
from pesten.table.state.match import Member


def agree(context: Context, command: commands.Agree) -> None:
    if command.rules_number != context.change.match.rules_number:
        raise Refusal("table.rules-changed")
    _speaker(context).agreed = True
    _check_enough_cards(context)


def ready(context: Context, command: commands.Ready) -> None:
    context.require(Stage.BETWEEN)
    _check_round(context, command.round)
    _speaker(context).ready = True
    _check_enough_cards(context)


def one_more(context: Context, command: commands.OneMore) -> None:
    context.require(Stage.TIED)
    _check_round(context, command.round)
    member = _speaker(context)
    if member.id not in context.change.match.seats:
        raise Refusal("table.not-in-round")
    if (
        command.wanted
        and len(rounds.next_players(context.change.match)) in context.change.rules.player_counts()
    ):
        member.ready = member.agreed = True
    else:
        rounds.stop(context.change)


def rematch(context: Context, command: commands.Rematch) -> None:
    context.sender()
    if context.change.match.stage is not Stage.LOBBY or context.change.match.number == 1:
        context.require(Stage.FINISHED)
        rounds.back_to_lobby(context.change)
    _speaker(context).agreed = True


def set_rules(context: Context, command: commands.SetRules) -> None:
    context.require(Stage.LOBBY, Stage.BETWEEN)
    if command.preset is not None and command.text is None:
        rules = preset(command.preset)
    elif command.text is not None and command.preset is None:
        rules = parse_rules(command.text)
        check_effects_a_card(rules)
    else:
        raise Refusal("table.preset-or-text")
    if rules == context.change.rules:
        return
    match = context.change.edit()
    if len(match.members) >= MIN_PLAYERS:
        check_players(rules, len(match.members))
    context.change.set_rules(rules)
    match.rules_number += 1
    for member in match.members:
        member.agreed, member.ready = member.bot is not None, False


def configure(context: Context, command: commands.Configure) -> None:
    changes = {name: value for name, value in structs.asdict(command).items() if value is not UNSET}
    del changes["id"]
    if changes.get("oldest") is not None:
        context.member(changes["oldest"])
    match = context.change.edit()
    match.settings = structs.replace(match.settings, **changes)
    if "rounds" in changes:
        rounds.finish_if_decided(context.change)


def stop(context: Context, command: commands.Stop) -> None:
    context.require(Stage.PLAYING, Stage.BETWEEN, Stage.TIED)
    rounds.stop(context.change)


def _speaker(context: Context) -> Member:
    """The sender, who by speaking up takes the seat back from any stand-in."""
    member = context.change.edit_member(context.sender())
    member.stand_in = False
    return member


def _check_round(context: Context, number: int) -> None:
    if number != context.change.match.round:
        raise Refusal("table.stale")


def _check_enough_cards(context: Context) -> None:
    """Says why nothing would happen, if this was the last word that the table waited for."""
    match = context.change.match
    players = len(rounds.next_players(match))
    least = (match.stage is Stage.LOBBY and match.settings.start_at) or MIN_PLAYERS
    if match.stage in (Stage.LOBBY, Stage.BETWEEN) and not rounds.awaited(match) and players >= least:
        check_players(context.change.rules, players)
