"""What the lab's commands share: their options, the progress bar and the output."""

import secrets
import shutil
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pesten.language.catalogue import Words

if TYPE_CHECKING:
    from pesten.lab import BotFailure, Report

STOPPED = 130  # what a shell reports for Ctrl-C

RuleSet = Annotated[
    str, typer.Option(metavar="R", help="A preset, such as standaard or standaard+10, or a rule file.")
]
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
    tables: list[list[str]]  # the bots at each size of table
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


def check_format(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise typer.BadParameter("choose either --json or --csv", param_hint="--csv")


def warn_if_slow(bots: list[str], words: Words) -> None:
    from pesten.engine.build import COMPILED

    if not COMPILED and "hard" in map(str.lower, bots) and sys.stderr.isatty():
        print(words("lab.slow"), file=sys.stderr)


def ignore_ctrl_c() -> None:
    """After the first, or an impatient second press loses what has been played."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def conduct(experiment: Experiment, words: Words) -> None:
    from pesten import lab
    from pesten.engine.turn.dealing import check_players
    from pesten.lab.chart import check_chart
    from pesten.rulefile import load_rules

    check_format(experiment.as_json, experiment.as_csv)
    if experiment.chart is not None:
        check_chart(experiment.chart)
    if len(experiment.tables) > 1:  # now, and not after the smaller tables have been played
        for rules in map(load_rules, experiment.rule_sets):
            for bots in experiment.tables:
                check_players(rules, len(bots))
    warn_if_slow(experiment.tables[0], words)
    try:
        reports = _play(experiment, words)
    except lab.BotFailure as failure:
        sys.exit(_account(failure, experiment.tables[0], words))
    if not reports:
        print(words("lab.nothing-yet"), file=sys.stderr)
        raise typer.Exit(STOPPED)

    if experiment.as_json:
        print(lab.as_json(reports if len(experiment.rule_sets) > 1 else reports[0]))
    elif experiment.as_csv:
        print(lab.as_csv(reports), end="")
    else:
        _print_table(reports, experiment, words)
    if experiment.chart is not None:
        _save_charts(reports, experiment.chart, len(experiment.tables) > 1, words)
    if reports[0].interrupted:
        raise typer.Exit(STOPPED)


def _play(experiment: Experiment, words: Words) -> "list[Report]":
    from pesten import lab
    from pesten.lab.workers import cores

    jobs, tables = experiment.jobs or cores(), experiment.tables
    seed = secrets.randbelow(10**9) if experiment.seed is None else experiment.seed
    reports: list[Report] = []
    with ExitStack() as stack:
        executor = stack.enter_context(lab.worker_pool(jobs)) if jobs > 1 else None
        show = stack.enter_context(progress_bar(words))

        def progress(done: int, total: int) -> None:
            show(len(reports) // len(experiment.rule_sets) * total + done, len(tables) * total)

        try:
            for bots in tables:
                reports += lab.compare(
                    experiment.rule_sets,
                    bots,
                    experiment.rounds,
                    seed,
                    first=experiment.first,
                    skill_rounds=experiment.skill_rounds,
                    executor=executor,
                    jobs=jobs,
                    progress=progress,
                    lang=words.lang,
                )
        except lab.Interrupted as stop:
            ignore_ctrl_c()
            return [replace(report, interrupted=True) for report in reports] + stop.reports
    return reports


@contextmanager
def progress_bar(words: Words, before: str | None = None) -> Iterator[Callable[[int, int], None]]:
    """It shows only on a terminal. `before` is its text until the first round is over."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    playing = words("lab.progress")
    with Progress(
        console=Console(file=sys.stderr), transient=True, refresh_per_second=4, redirect_stdout=False
    ) as bar:
        task = bar.add_task(before or playing, total=None)
        yield lambda done, total: bar.update(task, description=playing, completed=done, total=total)


def _print_table(reports: "list[Report]", experiment: Experiment, words: Words) -> None:
    from pesten import lab
    from pesten.lab.fun_check.comparison import verdicts
    from pesten.rulefile import load_rules

    width = max(shutil.get_terminal_size().columns, 40)
    if len(experiment.rule_sets) > 1:
        rule_sets = {source: load_rules(source) for source in experiment.rule_sets}
        for verdict in verdicts(reports, rule_sets, words, width):
            print(verdict, end="\n\n")
    print(lab.as_table(reports, words.lang, width))


def _save_charts(reports: "list[Report]", path: Path, numbered: bool, words: Words) -> None:
    from pesten import lab
    from pesten.lab.table import by_table_size

    for size, same in by_table_size(reports).items():
        lab.save_chart(same, path.with_stem(f"{path.stem}-{size}") if numbered else path, words.lang)


def _account(failure: "BotFailure", bots: list[str], words: Words) -> str:
    """What went wrong, in which position, and the command that shows it again."""
    from pesten.lab.formatting import position_lines, position_of, typed
    from pesten.language.errors import harmless

    values = failure.values
    command = ["pesten", "simulate", f"--rules={values['rules']}", f"--bots={','.join(bots)}"]
    command += [f"--seed={values['seed']}", f"--first={values['round']}", "--rounds=1", "--jobs=1"]
    lines = [failure.explain(words.lang), *failure.trace.splitlines()]
    lines += position_lines(words, position_of(failure.view))
    return "\n".join(map(harmless, [*lines, words("lab.failure.again"), f"  {typed(command)}"]))
