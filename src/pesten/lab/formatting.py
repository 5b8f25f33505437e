"""What the table, the chart and the short answer all need to show a figure."""

import os
import re
import shlex
from collections.abc import Collection, Mapping, Sequence
from itertools import count, takewhile

from pesten.engine.views.view import View
from pesten.lab.intervals import Estimate
from pesten.lab.report import Report
from pesten.language.catalogue import LANGUAGES, Words
from pesten.language.errors import harmless


def number(words: Words, value: float, decimals: int = 0) -> str:
    from babel.numbers import format_decimal  # not at the top: no worker needs it

    pattern = "#,##0." + "0" * decimals if decimals else "#,##0"
    return format_decimal(value, pattern, LANGUAGES[words.lang])


def percent_range(words: Words, share: Estimate) -> str:
    return f"{number(words, 100 * share.low, 1)}–{number(words, 100 * (share.high or 0), 1)}"


def position_of(view: View) -> dict[str, str]:
    """What a bot's author needs to see of the view that it failed on."""
    parts = {
        "hand": view.hand,
        "top": view.discard[-1:],
        "counts": view.counts,
        "phase": [view.phase.value],
        "legal": view.legal_moves,
        "interruptions": view.interruptions,
    }
    return {key: " ".join(map(str, items)) for key, items in parts.items() if items}


def position_lines(words: Words, position: Mapping[str, str]) -> list[str]:
    lines = [f"  {words(f'lab.failure.{key}')}: {text}" for key, text in position.items()]
    return [words("lab.failure.position"), *lines]


def typed(command: Sequence[str]) -> str:
    """As it is typed in this system's shell."""
    if os.name != "nt":
        return shlex.join(command)
    return " ".join(part if re.fullmatch(r"[\w.:=+/\\-]+", part) else f'"{part}"' for part in command)


def equal_percents(reports: Sequence[Report]) -> list[float]:
    """What each seat would win by luck alone. There are several if only some of the rules have teams."""
    equal = [r.seats[0].share.value - r.seats[0].advantage.value for r in reports if r.seats]
    return list(dict.fromkeys(round(100 * part, 6) for part in equal)) or [100 / len(reports[0].bots)]


def seats_heading(words: Words, reports: Sequence[Report]) -> str:
    equal = [f"{number(words, percent, 1)}%" for percent in equal_percents(reports)]
    return words("lab.heading.seats", equal=words.join(equal, "or"))


def seat_name(words: Words, after_dealer: int) -> str:
    return words(f"lab.seat.{min(after_dealer, 2)}", place=after_dealer)


def shortened(text: str, most: int, keep_end: bool = False) -> str:
    """Someone's text, made safe to print. Of a path it is the end that tells most."""
    text = harmless(text)
    if len(text) <= most:
        return text
    return "…" + text[1 - most :] if keep_end else text[: most - 1] + "…"


def fitted(names: Collection[str], most: int) -> dict[str, str]:
    """Each name, shortened. Paths that are too long first lose the folder that they all share."""
    paths = [parts for name in names if (parts := re.findall(r"[^/\\]*[/\\]", name))]
    shared = takewhile(lambda level: len(set(level)) == 1, zip(*paths, strict=False))
    folder = "".join(level[0] for level in shared)
    return {name: shortened(name if len(name) <= most else name.removeprefix(folder), most) for name in names}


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
