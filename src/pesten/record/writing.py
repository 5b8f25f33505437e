"""From a match to its record."""

from collections.abc import Iterator

from pesten.engine.events import Reshuffled
from pesten.engine.match import Match
from pesten.engine.round import Round
from pesten.record.replaying import replay, sizes_dealt
from pesten.rulefile import export_rules
from pesten.rules.ruleset import Rules

VERSION = 1


def write_record(match: Match) -> str:
    """The text of the match so far. Its last round may be unfinished."""
    lines = [f"pesten record {VERSION}", ""]
    rules: Rules | None = None
    players: tuple[str, ...] = ()
    if not match.played:
        lines += [*_rules(match.rules), *_players(tuple(match.players))]
    for number, (names, game) in enumerate(match.played, 1):
        if game.rules != rules:
            lines += _rules(game.rules)
        if names != players:
            lines += _players(names)
        rules, players = game.rules, names
        lines += [f"round {number}", f"dealer {game.dealer}"]
        if rules.head_start.fewer:
            lines.append(" ".join(["hands", *map(str, sizes_dealt(game))]))
        lines += [*_play(game), outcome(game), ""]
    if match.played and tuple(match.players) != players:
        lines += _players(tuple(match.players))  # who is at the table in the end, and so can win
    return "\n".join([*lines, "end", ""])


def outcome(game: Round) -> str:
    if not game.over:
        return "unfinished"
    return f"winner {'none' if game.winner is None else game.winner}"


def _rules(rules: Rules) -> list[str]:
    return ["rules", *[f"| {line}".rstrip() for line in export_rules(rules).rstrip().split("\n")], ""]


def _players(names: tuple[str, ...]) -> list[str]:
    return [*[f"player {seat} {name}" for seat, name in enumerate(names)], ""]


def _play(game: Round) -> Iterator[str]:
    """Each move, followed by the shuffles that it caused."""
    shuffles = (" ".join(["shuffle", *map(str, cards)]) for cards in game.shuffles)
    for made, events, _ in replay(game):
        yield next(shuffles) if made is None else f"{made[0]} {made[1]}"
        yield from (next(shuffles) for event in events if isinstance(event, Reshuffled))
