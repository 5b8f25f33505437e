"""Settling how the table plays, and whether it goes on."""

from msgspec import UNSET, structs

from pesten.engine.turn.dealing import check_players
from pesten.protocol import commands
from pesten.protocol.messages import Stage
from pesten.rulefile import parse_rules, preset
from pesten.rules.ruleset import MIN_PLAYERS
from pesten.table import rounds
from pesten.table.desk import Desk
from pesten.table.refusal import Refusal
from pesten.table.sitting import Member
from pesten.table.weight import check_weight


def agree(desk: Desk, command: commands.Agree) -> None:
    if command.rules_number != desk.draft.sitting.rules_number:
        raise Refusal("table.rules-changed")
    _speaker(desk).agreed = True
    _check_enough_cards(desk)


def ready(desk: Desk, command: commands.Ready) -> None:
    desk.require(Stage.BETWEEN)
    _check_round(desk, command.round)
    _speaker(desk).ready = True
    _check_enough_cards(desk)


def one_more(desk: Desk, command: commands.OneMore) -> None:
    desk.require(Stage.TIED)
    _check_round(desk, command.round)
    member = _speaker(desk)
    if member.id not in desk.draft.sitting.seats:
        raise Refusal("table.not-in-round")
    if command.wanted and len(rounds.next_players(desk.draft.sitting)) in desk.draft.rules.player_counts():
        member.ready = member.agreed = True
    else:
        rounds.stop(desk.draft)


def rematch(desk: Desk, command: commands.Rematch) -> None:
    desk.sender()
    if desk.draft.sitting.stage is not Stage.LOBBY or desk.draft.sitting.match == 1:
        desk.require(Stage.FINISHED)
        rounds.back_to_lobby(desk.draft)
    _speaker(desk).agreed = True


def set_rules(desk: Desk, command: commands.SetRules) -> None:
    desk.require(Stage.LOBBY, Stage.BETWEEN)
    if command.preset is not None and command.text is None:
        rules = preset(command.preset)
    elif command.text is not None and command.preset is None:
        rules = parse_rules(command.text)
        check_weight(rules)
    else:
        raise Refusal("table.preset-or-text")
    if rules == desk.draft.rules:
        return
    sitting = desk.draft.edit()
    if len(sitting.members) >= MIN_PLAYERS:
        check_players(rules, len(sitting.members))
    desk.draft.set_rules(rules)
    sitting.rules_number += 1
    for member in sitting.members:
        member.agreed, member.ready = member.bot is not None, False


def configure(desk: Desk, command: commands.Configure) -> None:
    changes = {name: value for name, value in structs.asdict(command).items() if value is not UNSET}
    del changes["id"]
    if changes.get("oldest") is not None:
        desk.member(changes["oldest"])
    sitting = desk.draft.edit()
    sitting.settings = structs.replace(sitting.settings, **changes)
    if "rounds" in changes:
        rounds.finish_if_decided(desk.draft)


def stop(desk: Desk, command: commands.Stop) -> None:
    desk.require(Stage.PLAYING, Stage.BETWEEN, Stage.TIED)
    rounds.stop(desk.draft)


def _speaker(desk: Desk) -> Member:
    """The sender, who by speaking up takes the seat back from any stand-in."""
    member = desk.draft.edit_member(desk.sender())
    member.stand_in = False
    return member


def _check_round(desk: Desk, number: int) -> None:
    if number != desk.draft.sitting.round:
        raise Refusal("table.stale")


def _check_enough_cards(desk: Desk) -> None:
    """Says why nothing would happen, if this was the last word that the table waited for."""
    sitting = desk.draft.sitting
    players = len(rounds.next_players(sitting))
    least = (sitting.stage is Stage.LOBBY and sitting.settings.start_at) or MIN_PLAYERS
    if sitting.stage in (Stage.LOBBY, Stage.BETWEEN) and not rounds.awaited(sitting) and players >= least:
        check_players(desk.draft.rules, players)
