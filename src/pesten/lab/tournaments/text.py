"""A tournament in words and columns. The page says the same with these sentences."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pesten.lab.formatting import fitted, number, percent_range, position_lines, shortened
from pesten.language.catalogue import Words
from pesten.language.errors import harmless

if TYPE_CHECKING:
    from pesten.lab.tournaments.results import Forfeit, Standing, Tournament

_LONGEST_NAME = 40
_NAME_IN_GRID = 16


def as_text(result: "Tournament", words: Words, width: int) -> str:
    """The ranking comes last, where it stays on the screen."""
    blocks = [
        "\n".join([forfeit_heading(words, result, standing, forfeit), *_details(words, forfeit)])
        for standing in result.ranking
        for forfeit in standing.faults
    ]
    if result.head_to_head and result.rounds > 1:
        blocks += [textwrap.fill(grid_caption(words, result), width), *_grids(result, width)]
    blocks += [textwrap.fill(opening(words, result), width), "\n".join(_ranking(words, result, width))]
    return "\n\n".join([*blocks, *[textwrap.fill(note, width) for note in notes(words, result)]])


def opening(words: Words, result: "Tournament") -> str:
    said = words(
        "tournament.opening",
        count=result.rounds,
        rounds=number(words, result.rounds),
        players=result.players,
        rules=harmless(result.rules),
        seed=result.seed,
        equal=number(words, 100 * result.equal_share),
    )
    return f"{words('lab.interrupted')} {said}" if result.interrupted else said


def grid_caption(words: Words, result: "Tournament") -> str:
    rounds = [meeting.wins + meeting.losses for meeting in result.head_to_head]
    return words("tournament.head-to-head.about", rounds=number(words, sum(rounds) / max(len(rounds), 1)))


def notes(words: Words, result: "Tournament") -> Iterator[str]:
    first, second = result.ranking[:2]
    if result.rounds > 1 and not first.share.exceeds(second.share):
        yield words("tournament.close", first=harmless(first.bot), second=harmless(second.bot))
    if any(standing.out for standing in result.ranking):
        yield words("tournament.out-means")
    if result.skipped:
        yield words("tournament.skipped", files=harmless(", ".join(result.skipped)))


def forfeit_heading(words: Words, result: "Tournament", standing: "Standing", forfeit: "Forfeit") -> str:
    return f"{harmless(standing.bot)}: {forfeit_text(words, result, forfeit)}"


def forfeit_text(words: Words, result: "Tournament", forfeit: "Forfeit") -> str:
    what = words(
        f"tournament.fault.{forfeit.reason}",
        detail=harmless(forfeit.detail),
        megabytes=number(words, result.megabytes),
    )
    when = "loading" if forfeit.game is None else "move" if forfeit.move else "making"
    said = words(f"tournament.when.{when}", what=what, move=forfeit.move, count=forfeit.times)
    if forfeit.game is None and (forfeit.reason in ("time", "exit") or forfeit.detail.startswith("EOFError")):
        return f"{said} {words('tournament.hint.guard')}"
    return f"{said} {words('tournament.hint.input')}" if forfeit.detail.startswith("EOFError") else said


def forfeit_lines(words: Words, forfeit: "Forfeit") -> list[str]:
    lines = forfeit.trace.splitlines()
    if forfeit.printed:
        lines += [
            words("tournament.printed"),
            *[f"  {shortened(x, 100)}" for x in forfeit.printed.split("\n")],
        ]
    if forfeit.position:
        lines += position_lines(words, forfeit.position)
    return [harmless(line.expandtabs(4)) for line in lines]


def _details(words: Words, forfeit: "Forfeit") -> list[str]:
    again = [words("tournament.again"), f"  {harmless(forfeit.command)}"] if forfeit.command else []
    return [f"  {line}" for line in [*forfeit_lines(words, forfeit), *again]]


def _ranking(words: Words, result: "Tournament", width: int) -> list[str]:
    names = fitted([standing.bot for standing in result.ranking], min(width - 38, _LONGEST_NAME))
    rows = [["", *[words(f"tournament.column.{key}") for key in ("bot", "share", "range", "forfeits")]]]
    for standing in result.ranking:
        figures = [f"{number(words, 100 * standing.share.value, 1)}%", percent_range(words, standing.share)]
        rows.append(
            [
                str(standing.place),
                names[standing.bot],
                *([words("tournament.out"), ""] if standing.out else figures),
                number(words, standing.forfeits) if standing.forfeits else "",
            ]
        )
    return _aligned(rows, "  ")


def _grids(result: "Tournament", width: int) -> Iterator[str]:
    """Columns that do not fit go in a grid below."""
    playing = [standing.bot for standing in result.ranking if not standing.out]
    met = {bot: result.against(bot) for bot in playing}
    names, fitting = fitted(playing, _NAME_IN_GRID), (width - _NAME_IN_GRID - 4) // 4
    for start in range(0, len(playing), fitting):
        rivals = playing[start : start + fitting]
        rows = [["", "", *[f"{start + at + 1:3}" for at in range(len(rivals))]]]
        for at, bot in enumerate(playing):
            cells = [f"{100 * met[bot][x].share.value:.0f}" if x in met[bot] else "·" for x in rivals]
            rows.append([str(at + 1), names[bot], *cells])
        yield "\n".join(_aligned(rows, " "))


def _aligned(rows: Sequence[Sequence[str]], gap: str) -> list[str]:
    """The second column, of names, to the left, and the others to the right."""
    from rich.cells import cell_len  # not at the top: no bot's process needs it

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(column: int, cell: str) -> str:
        room = " " * (widths[column] - cell_len(cell))
        return cell + room if column == 1 else room + cell

    return [gap.join(padded(*cell) for cell in enumerate(row)).rstrip() for row in rows]
