"""Many rounds and their statistics."""

from pesten.lab.chart import save_chart
from pesten.lab.export import as_csv, as_json
from pesten.lab.intervals import Estimate
from pesten.lab.report import Report
from pesten.lab.runner import LabError
from pesten.lab.studies import Interrupted, compare, simulate
from pesten.lab.table import as_table
from pesten.lab.tasks import BotFailure
from pesten.lab.tournaments.results import Tournament
from pesten.lab.tournaments.running import TournamentInterrupted, tournament
from pesten.lab.workers import worker_pool

__all__ = [
    "BotFailure",
    "Estimate",
    "Interrupted",
    "LabError",
    "Report",
    "Tournament",
    "TournamentInterrupted",
    "as_csv",
    "as_json",
    "as_table",
    "compare",
    "save_chart",
    "simulate",
    "tournament",
    "worker_pool",
]
