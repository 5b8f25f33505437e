"""What `pesten simulate` and `pesten compare` share: their options, the progress bar and the output."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pesten.language.catalogue import Words

if TYPE_CHECKING:
    from pesten.lab import BotFailure, Report

_STOPPED = 130  # what a shell reports for Ctrl-C

Rounds = Annotated[int, typer.Option(metavar="N", min=1, help="How many rounds to play.")]
First = Annotated[
    int, typer.Option(metavar="N", min=0, help="The number of the first round, to play one again.")
]
Seed = Annotated[
    int | None,
    typer.Option(metavar="S", help="By default a new one, which is shown."),
]
Jobs = Annotated[
    int | None,
    typer.Option(metavar="J", min=1, max=1024, help="Processes. By default, one for each core."),
]
SkillRounds = Annotated[
    int | None,
    typer.Option(metavar="N", min=0, help="Extra rounds that measure how much skill counts."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")]
AsCsv = Annotated[bool, typer.Option("--csv", help="Print CSV instead of a table.")]
Chart = Annotated[Path | None, typer.Option(metavar="FILE", help="Also draw a chart: .png, .svg or .pdf.")]


@dataclass(frozen=True)
class Experiment:
    rule_sets: list[str]
    bots: list[str]
    rounds: int
    seed: int | None
    first: int
    skill_rounds: int | None
    jobs: int | None
    as_json: bool
    as_csv: bool
    chart: Path | None


def bot_names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def conduct(experiment: Experiment, words: Words) -> None:
    from pesten import lab
    from pesten.engine.build import COMPILED
    from pesten.lab.chart import check_chart

    if experiment.as_json and experiment.as_csv:
        raise typer.BadParameter("choose either --json or --csv", param_hint="--csv")
    if experiment.chart is not None:
        check_chart(experiment.chart)
    if not COMPILED and "hard" in map(str.lower, experiment.bots) and sys.stderr.isatty():
        print(words("lab.slow"), file=sys.stderr)
    try:
        reports = _play(experiment, words)
    except lab.BotFailure as failure:
        sys.exit(_account(failure, experiment, words))
    if not reports:
        print(words("lab.nothing-yet"), file=sys.stderr)
        raise typer.Exit(_STOPPED)

    if experiment.as_json:
        print(lab.as_json(reports if len(experiment.rule_sets) > 1 else reports[0]))
    elif experiment.as_csv:
        print(lab.as_csv(reports), end="")
    else:
        print(lab.as_table(reports, words.lang, shutil.get_terminal_size().columns))
    if experiment.chart is not None:
        lab.save_chart(reports, experiment.chart, words.lang)
    if reports[0].interrupted:
        raise typer.Exit(_STOPPED)


def _play(experiment: Experiment, words: Words) -> "list[Report]":
    from pesten import lab
    from pesten.lab.workers import cores

    jobs = experiment.jobs or cores()
    with ExitStack() as stack:
        executor = stack.enter_context(lab.worker_pool(jobs)) if jobs > 1 else None
        try:
            return lab.compare(
                experiment.rule_sets,
                experiment.bots,
                experiment.rounds,
                experiment.seed,
                first=experiment.first,
                skill_rounds=experiment.skill_rounds,
                executor=executor,
                jobs=jobs,
                progress=stack.enter_context(_progress_bar(words)) if sys.stderr.isatty() else None,
                lang=words.lang,
            )
        except lab.Interrupted as stop:
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # or an impatient second press loses it all
            return stop.reports


@contextmanager
def _progress_bar(words: Words) -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(
        console=Console(file=sys.stderr), transient=True, refresh_per_second=4, redirect_stdout=False
    ) as bar:
        task = bar.add_task(words("lab.progress"), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _account(failure: "BotFailure", experiment: Experiment, words: Words) -> str:
    """What went wrong, in which position, and the command that shows it again."""
    from pesten.language.errors import harmless

    view = failure.view
    position = {
        "hand": view.hand,
        "top": view.discard[-1:],
        "counts": view.counts,
        "phase": [view.phase.value],
        "legal": view.legal_moves,
    }
    command = [
        "pesten",
        "simulate",
        f"--rules={failure.values['rules']}",
        f"--bots={','.join(experiment.bots)}",
    ]
    command += [
        f"--seed={failure.values['seed']}",
        f"--first={failure.values['round']}",
        "--rounds=1",
        "--jobs=1",
    ]
    typed = subprocess.list2cmdline(command) if os.name == "nt" else shlex.join(command)
    lines = [failure.explain(words.lang), *failure.trace.splitlines(), words("lab.failure.position")]
    lines += [
        f"  {words(f'lab.failure.{key}')}: {' '.join(map(str, items))}" for key, items in position.items()
    ]
    return "\n".join(map(harmless, [*lines, words("lab.failure.again"), f"  {typed}"]))
