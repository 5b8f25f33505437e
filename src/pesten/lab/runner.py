"""Spreading series over an executor, with a result that does not depend on how they were spread."""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future

from pesten.errors import PestenError
from pesten.lab.tasks import Counts, Series, play

_TASK_SECONDS = 0.2  # long enough to dwarf the sending, and short enough to lose little at Ctrl-C
_MOST_ROUNDS_A_TASK = 100_000
_TASKS_A_WORKER = 3

Progress = Callable[[int, int], None]


class LabError(PestenError):
    """A run that cannot start or go on."""


class RunningSeries:
    """A series under way. `counts` always covers its first rounds, without gaps."""

    def __init__(self, series: Series) -> None:
        self.series = series
        self.counts = Counts()
        self.sent = 0

    def next_task(self, workers: int) -> tuple[Series, int, int]:
        done, left = self.counts.tally.rounds, self.series.rounds - self.sent
        in_time = int(_TASK_SECONDS * done / max(self.counts.cpu_seconds, 1e-9))
        # Small while little is known of the pace, and again at the end, so that all workers finish together.
        count = max(min(in_time, 4 * done, -(-left // workers), _MOST_ROUNDS_A_TASK), 1)
        self.sent += count
        return self.series, self.sent - count, count


def run_all(
    runs: Sequence[RunningSeries], executor: Executor | None, workers: int, progress: Progress | None
) -> None:
    """The runs advance together, so that each has something to show if this is interrupted.

    Results are taken in the order of sending. Taking whichever came first would favour short rounds in
    a run that is cut short, and would make it a matter of luck which failure of a bot is reported.
    """
    total = sum(run.series.rounds for run in runs)
    waiting: deque[tuple[RunningSeries, Future[Counts]]] = deque()
    try:
        while (unsent := [run for run in runs if run.sent < run.series.rounds]) or waiting:
            if unsent and len(waiting) < _TASKS_A_WORKER * workers:
                run = min(unsent, key=lambda run: run.sent / run.series.rounds)
                if executor is not None:
                    waiting.append((run, executor.submit(play, *run.next_task(workers))))
                    continue
                counts = play(*run.next_task(1))
            else:
                run, future = waiting[0]
                counts = future.result()
                waiting.popleft()
            run.counts = run.counts + counts  # one assignment, which Ctrl-C cannot catch halfway
            if progress is not None:
                progress(sum(run.counts.tally.rounds for run in runs), total)
    except BrokenExecutor as error:
        raise LabError("lab.error.worker-died") from error
    finally:
        for _, future in waiting:
            future.cancel()
