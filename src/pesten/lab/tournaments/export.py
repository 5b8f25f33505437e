"""A tournament for other programs."""

import csv
import io
import json
from dataclasses import asdict, replace
from typing import TYPE_CHECKING

from pesten.language.spreadsheet import text_cell

if TYPE_CHECKING:
    from pesten.lab.tournaments.results import Tournament


def as_json(result: "Tournament") -> str:
    def without_records(fields: list[tuple[str, object]]) -> dict[str, object]:
        return {name: value for name, value in fields if name not in ("games", "record")}

    return json.dumps(asdict(replace(result, games={}), dict_factory=without_records))


def as_csv(result: "Tournament") -> str:
    """A row for each bot, with a column for its share against each other."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    rivals = [standing.bot for standing in result.ranking if not standing.out]
    heads = ["place", "bot", "share", "low", "high", "wins", "rounds", "forfeits", "out"]
    writer.writerow([*heads, *[text_cell(f"against {bot}") for bot in rivals]])
    for standing in result.ranking:
        share, met = standing.share, result.against(standing.bot)
        writer.writerow(
            [
                standing.place,
                text_cell(standing.bot),
                *[round(number or 0, 4) for number in (share.value, share.low, share.high)],
                *[standing.wins, standing.rounds, standing.forfeits, int(standing.out)],
                *[round(met[bot].share.value, 4) if bot in met else "" for bot in rivals],
            ]
        )
    return text.getvalue()
