"""Reports as text: a column for each rule set, and histograms of a round's length."""

import textwrap
from collections.abc import Iterator, Sequence

from pesten.lab.formatting import length_bins, number, seat_name, seats_heading, shortened
from pesten.lab.intervals import Estimate
from pesten.lab.report import Report, Spread
from pesten.language.catalogue import Words

_LONGEST_LABEL = 30
_LONGEST_NAME = 20
_LONGEST_BAR = 40
_BINS = 16
_GAP = "  "

Cell = tuple[str, str]  # a value and its interval
Column = dict[str, dict[str, Cell]]  # by heading, and then by label


def as_table(reports: Sequence[Report], lang: str | None = None, width: int = 80) -> str:
    """For the reports of one `simulate` or `compare`. Columns that do not fit go in a table below."""
    words, width = Words(lang), max(width, 40)
    return "\n\n".join(_one_size(words, same, width) for same in by_table_size(reports).values())


def by_table_size(reports: Sequence[Report]) -> dict[int, list[Report]]:
    sizes = dict.fromkeys(len(report.bots) for report in reports)
    return {size: [report for report in reports if len(report.bots) == size] for size in sizes}


def _one_size(words: Words, reports: Sequence[Report], width: int) -> str:
    first = reports[0]
    opening = words("lab.opening", players=len(first.bots), seed=first.seed)
    if first.interrupted:
        opening = f"{words('lab.interrupted')} {opening}"
    blocks = [textwrap.fill(opening, width)]
    beside: list[Report] = []
    for report in reports:
        if beside and max(map(_cells, _grid(words, [*beside, report]))) > width:
            blocks.append("\n".join(_grid(words, beside)))
            beside = []
        beside.append(report)
    blocks.append("\n".join(_grid(words, beside)))
    if any(report.skill for report in reports):
        blocks.append(textwrap.fill(words("lab.skill-note"), width))
    return "\n\n".join([*blocks, *_histograms(words, reports, width)])


def _grid(words: Words, reports: Sequence[Report]) -> list[str]:
    columns = [_column(words, report, seats_heading(words, reports)) for report in reports]
    rows = {
        heading: list(dict.fromkeys(label for column in columns for label in column[heading]))
        for heading in columns[0]
    }
    places = [(heading, label) for heading, labels in rows.items() for label in labels]
    texts = [["", *(_GAP + shortened(label, _LONGEST_LABEL) for _, label in places)]]
    for report, column in zip(reports, columns, strict=True):
        cells = [column[heading].get(label, ("–", "")) for heading, label in places]
        widest = max(len(value) for value, _ in cells)
        name = shortened(report.rules, _LONGEST_NAME, keep_end=True)
        texts.append([name, *(f"{value:>{widest}} {interval}".rstrip() for value, interval in cells)])

    widths = [max(map(_cells, column_texts)) for column_texts in texts]
    lines = (
        _GAP.join(text + " " * (wide - _cells(text)) for text, wide in zip(row, widths, strict=True)).rstrip()
        for row in zip(*texts, strict=True)
    )
    grid = [next(lines)]
    for heading, labels in rows.items():
        if labels:
            grid += ["", heading] if heading else []
            grid += [next(lines) for _ in labels]
    return grid


def _column(words: Words, report: Report, by_seat: str) -> Column:
    def count(value: float) -> Cell:
        return number(words, value), ""

    def estimate(figure: Estimate, decimals: int = 0, unit: str = "") -> Cell:
        high = "?" if figure.high is None else number(words, figure.high, decimals)
        return number(words, figure.value, decimals) + unit, f"({number(words, figure.low, decimals)}–{high})"

    def percent(figure: Estimate, decimals: int = 1) -> Cell:
        return estimate(figure.times(100), decimals, "%")

    def spread(figures: Spread) -> dict[str, Cell]:
        cells = {part: estimate(getattr(figures, part)) for part in ("median", "p95", "p99")}
        return {
            words(f"lab.row.{key}"): cell for key, cell in (cells | {"most": count(figures.most)}).items()
        }

    def row(key: str) -> str:
        return words(f"lab.row.{key}")

    skill = report.skill
    # Enough decimals for a single round to show.
    rare = max(len(str(report.rounds - 1)) - 2, 1)
    return {
        "": {
            row("rounds"): count(report.rounds),
            row("decisions"): count(report.decisions),
            row("cpu"): (number(words, report.cpu_seconds, 2), ""),
        },
        words("lab.heading.wins"): {
            f"{seat} {shortened(bot, _LONGEST_LABEL - 2, keep_end=True)}": percent(report.win_shares[seat])
            for seat, bot in enumerate(report.bots)
        },
        words("lab.heading.length"): spread(report.length),
        words("lab.heading.never"): {
            row("never"): percent(report.never_ends, rare if report.never_ends.value < 0.01 else 1),
            row("blocked"): count(report.blocked),
            row("too-long"): count(report.too_long),
        },
        words("lab.heading.hand"): spread(report.largest_hand),
        by_seat: {seat_name(words, seat.after_dealer): percent(seat.share) for seat in report.seats},
        words("lab.heading.fires"): {firing.label: estimate(firing.per_round, 2) for firing in report.fires},
        words("lab.heading.skill"): {}
        if skill is None
        else {
            row("skill-rounds"): count(skill.rounds),
            row("skill"): percent(skill.share),
            row("ratio"): estimate(skill.ratio, 2, "×"),
        },
    }


def _histograms(words: Words, reports: Sequence[Report], width: int) -> Iterator[str]:
    step, shares = length_bins(reports, _BINS)
    starts = range(0, step * len(shares[0]), step)
    labels = [f"{start}–{start + step - 1}" if step > 1 else str(start) for start in starts]
    labels[-1] = f"{starts[-1]}+"
    widest = max(map(len, labels))
    scale = min(width - widest - 12, _LONGEST_BAR) / max(map(max, shares))
    for report, bins in zip(reports, shares, strict=True):
        lines = [f"{words('lab.heading.length')}: {shortened(report.rules, _LONGEST_LABEL, keep_end=True)}"]
        for label, part in zip(labels, bins, strict=True):
            whole, eighths = divmod(max(round(part * scale * 8), part > 0), 8)
            bar = "█" * whole + " ▏▎▍▌▋▊▉"[eighths]
            lines.append(f"{_GAP}{label:>{widest}} {number(words, part * 100, 1):>5}% {bar}".rstrip())
        yield "\n".join(lines)


def _cells(text: str) -> int:
    from rich.cells import cell_len  # not at the top: no worker needs it

    return cell_len(text)
