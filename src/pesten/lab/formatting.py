"""What the table, the chart and the short answer all need to show a figure."""

from collections.abc import Sequence
from itertools import count

from pesten.lab.report import Report
from pesten.language.catalogue import LANGUAGES, Words
from pesten.language.errors import harmless


def number(words: Words, value: float, decimals: int = 0) -> str:
    from babel.numbers import format_decimal  # not at the top: no worker needs it

    pattern = "#,##0." + "0" * decimals if decimals else "#,##0"
    return format_decimal(value, pattern, LANGUAGES[words.lang])


def seat_name(words: Words, after_dealer: int) -> str:
    return words(f"lab.seat.{min(after_dealer, 2)}", place=after_dealer)


def shortened(text: str, most: int, keep_end: bool = False) -> str:
    """Someone's text, made safe to print. Of a path it is the end that tells most."""
    text = harmless(text)
    if len(text) <= most:
        return text
    return "…" + text[1 - most :] if keep_end else text[: most - 1] + "…"


def length_bins(reports: Sequence[Report], most_bins: int) -> tuple[int, list[list[float]]]:
    """A round width, and each report's share of rounds in each bin. The last bin takes the whole tail."""
    reach = max(report.length.p99.value for report in reports) + 1
    width = next(w for power in count() for step in (1, 2, 5) if (w := step * 10**power) * most_bins >= reach)
    last = int(-(-reach // width))
    shares = [[0.0] * (last + 1) for _ in reports]
    for bins, report in zip(shares, reports, strict=True):
        for length, rounds in report.length.histogram.items():
            bins[min(length // width, last)] += rounds / report.rounds
    return width, shares
