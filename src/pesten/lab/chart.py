"""Reports as a picture. It needs the extra `plot`."""

import os
import warnings
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from pesten.errors import MissingExtra
from pesten.lab.formatting import equal_percents, length_bins, number, seat_name, seats_heading, shortened
from pesten.lab.intervals import Estimate
from pesten.lab.report import Report
from pesten.lab.runner import LabError
from pesten.language.catalogue import Words

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_FORMATS = (".png", ".svg", ".pdf")
# Okabe and Ito's, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_MOST_RULES = 12
_STYLE = {
    "text.parse_math": False,  # a dollar sign in a name is a dollar sign
    "text.usetex": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "font.size": 9,
}


def check_chart(path: str | os.PathLike[str]) -> None:
    """Raises now what `save_chart` would raise after a long run."""
    if find_spec("matplotlib") is None:
        raise MissingExtra("lab.error.no-plot")
    if Path(path).suffix.lower() not in _FORMATS:
        raise LabError("lab.error.chart-format", path=os.fspath(path), known=", ".join(_FORMATS))
    if not os.path.isdir(Path(path).parent) or os.path.isdir(path):  # noqa: PTH112 (it never raises)
        raise LabError("lab.error.chart-place", path=os.fspath(path))


def save_chart(reports: Sequence[Report], path: str | os.PathLike[str], lang: str | None = None) -> None:
    """As PNG, SVG or PDF, by the file's ending."""
    check_chart(path)
    import matplotlib
    from matplotlib.figure import Figure

    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")  # an emoji in a rule's name
        figure = Figure(figsize=(13, 7.5), layout="constrained")
        _draw(figure, reports, Words(lang))
        try:
            figure.savefig(path, dpi=110)
        except OSError as error:
            raise LabError("lab.error.chart-failed", path=os.fspath(path), cause=error.strerror) from None


def _draw(figure: "Figure", reports: Sequence[Report], words: Words) -> None:
    (length, hand, never), (seats, fires, skill) = figure.subplots(2, 3)
    players = len(reports[0].bots)
    names = [shortened(report.rules, 24, keep_end=True) for report in reports]
    figure.suptitle(words("lab.chart.title", players=players, seed=reports[0].seed))

    step, shares = length_bins(reports, 40)
    for index, bins in enumerate(shares):
        edges = range(0, step * len(bins), step)  # without the bin that holds the tail
        length.stairs([100 * part for part in bins[:-1]], edges, color=_colour(index), linewidth=1.8)
    length.set(title=words("lab.heading.length"), ylabel=words("lab.chart.share"))
    # The space keeps a name that begins with an underscore from being left out.
    labels = [
        " " + words("lab.chart.legend", name=name, rounds=number(words, report.rounds))
        for name, report in zip(names, reports, strict=True)
    ]
    figure.legend(length.patches, labels, loc="outside lower center", ncols=4, frameon=False)

    parts = ("median", "p95", "p99")
    hands = [{words(f"lab.row.{part}"): getattr(r.largest_hand, part) for part in parts} for r in reports]
    _dots(hand, words("lab.heading.hand"), hands)
    _dots(never, words("lab.heading.never") + " (%)", [{"": r.never_ends.times(100)} for r in reports])

    places = [{seat_name(words, s.after_dealer): s.share.times(100) for s in r.seats} for r in reports]
    _dots(seats, seats_heading(words, reports), places, equal_percents(reports))

    commonest = [sorted(r.fires, key=lambda firing: -firing.times)[:_MOST_RULES] for r in reports]
    rates = [{firing.label: firing.per_round for firing in firings} for firings in commonest]
    _dots(fires, words("lab.heading.fires"), rates)

    skills = [{"": r.skill.share.times(100)} if r.skill else {} for r in reports]
    _dots(skill, words("lab.chart.skill"), skills, equal_percents(reports))
    skill.set_xlabel(words("lab.chart.skill-share"))

    for axes in figure.axes:
        for axis in (axes.xaxis, axes.yaxis) if axes is length else (axes.xaxis,):
            axis.set_major_formatter(lambda value, _: number(words, value, _decimals(value)))


def _dots(axes: "Axes", title: str, rows: list[dict[str, Estimate]], equal: Sequence[float] = ()) -> None:
    """A line for each label, with each rule set's dot and interval. An open interval ends in an arrow."""
    labels = list(dict.fromkeys(label for figures in rows for label in figures))[: 2 * _MOST_RULES]
    for index, figures in enumerate(rows):
        offset = (index - (len(rows) - 1) / 2) * 0.6 / len(rows)
        for line, label in enumerate(labels):
            if (found := figures.get(label)) is not None:
                high, mark = (found.value, ">") if found.high is None else (found.high, "o")
                axes.plot([found.low, high], [line + offset] * 2, color=_colour(index))
                axes.plot(found.value, line + offset, mark, color=_colour(index), markersize=4, clip_on=False)
    if not equal:
        axes.set_xlim(left=0)
    for percent in equal:
        axes.axvline(percent, color="grey", linestyle=":")
    axes.set_yticks(range(len(labels)), [shortened(label, 28) for label in labels])
    axes.set(title=title, ylim=(max(len(labels), 1) - 0.5, -0.5))
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x", alpha=0.25)


def _colour(index: int) -> str:
    return _COLOURS[index % len(_COLOURS)]


def _decimals(value: float) -> int:
    return len(f"{value:.6f}".rstrip("0").partition(".")[2])
