"""Reports for other programs."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from pesten.lab.intervals import Estimate
from pesten.lab.report import Report
from pesten.language.spreadsheet import without_formulas


def as_json(reports: Report | Sequence[Report]) -> str:
    """An object for one report, and an array for a list of them."""
    return json.dumps(asdict(reports) if isinstance(reports, Report) else [asdict(each) for each in reports])


def as_csv(reports: Sequence[Report]) -> str:
    """One figure a row. `low` and `high` are empty for a plain count.

    Reports of several table sizes get a last column that tells them apart.
    """
    several = len({len(report.bots) for report in reports}) > 1
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["rules", "measure", "subject", "value", "low", "high", *["players"] * several])
    for report in reports:
        for measure, subject, figure in _figures(report):
            numbers = [figure.value, figure.low, figure.high] if isinstance(figure, Estimate) else [figure]
            cells = [round(number, 9) if number else number for number in [*numbers, None, None][:3]]
            cells += [len(report.bots)] * several
            writer.writerow([without_formulas(report.rules), measure, without_formulas(subject), *cells])
    return text.getvalue()


def _figures(report: Report) -> Iterator[tuple[str, str, Estimate | float]]:
    for name in ("seed", "first", "rounds", "decisions", "cpu_seconds", "blocked", "too_long", "never_ends"):
        yield name, "", getattr(report, name)
    yield "interrupted", "", int(report.interrupted)
    for seat, bot in enumerate(report.bots):
        yield "wins", f"{seat} {bot}", report.wins[seat]
        yield "win_share", f"{seat} {bot}", report.win_shares[seat]
    spreads = {"length": report.length, "largest_hand": report.largest_hand}
    for name, spread in spreads.items():
        for part in ("mean", "median", "p95", "p99", "most"):
            yield name, part, getattr(spread, part)
    for place in report.seats:
        yield "seat_share", str(place.after_dealer), place.share
        yield "seat_advantage", str(place.after_dealer), place.advantage
    for firing in report.fires:
        yield "fires_per_round", firing.label, firing.per_round
    if report.skill is not None:
        for part in ("rounds", "share", "ratio"):
            yield "skill", part, getattr(report.skill, part)
    for name, spread in spreads.items():
        for value, rounds in spread.histogram.items():
            yield f"{name}_histogram", str(value), rounds
