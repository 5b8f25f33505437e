"""The commands, options, routes and metrics that others may count on. Add freely, but take nothing away."""

import re
from types import SimpleNamespace

from typer.main import get_command

from pesten.cli import app
from pesten.server.app_state import AppState
from pesten.server.config import Config
from pesten.server.http.routes import application
from pesten.server.limits import Limits

COMMANDS = {
    "pesten": "--version --lang",
    "pesten play": """--bots --humans --rules --rounds --oldest --seed --resume --record --pace
        --plain --lang""",
    "pesten serve": """--port --host --lan --db --keep-days --public-url --trusted-proxy --limit
        --drain-seconds --metrics-port --metrics-host --log-format --log-level --lang --site
        --keep-named-days""",
    "pesten site": "folder --lang",
    "pesten join": "link --name --bot --plain --watch --lang",
    "pesten replay": "file --step --quiet --plain --lang",
    "pesten simulate": """--bots --rules --rounds --seed --jobs --json --csv --chart --first
        --skill-rounds --lang""",
    "pesten compare": """rules --players --bots --rounds --seed --jobs --json --csv --chart
        --skill-rounds --lang""",
    "pesten tournament": """bots --rules --players --rounds --move-seconds --megabytes --seed --jobs --json
        --csv --html --viewer --deal --lang""",
    "pesten rules": "",
    "pesten rules list": "--lang",
    "pesten rules show": "source --lang",
    "pesten rules check": "source --lang",
    "pesten rules export": "source --lang",
    "pesten db": "",
    "pesten db backup": "file --db --lang",
    "pesten db move": "url --db --lang",
}
ROUTES = {
    "GET /",
    "GET /t/{code}",
    "GET /healthz",
    "GET /api/schema",
    "POST /api/tables",
    "GET /api/tables/{code}",
    "GET /api/tables/{code}/history",
    "GET /api/tables/{code}/history.csv",
    "GET /api/tables/{code}/qr.svg",
    "GET /api/tables/{code}/record",
    "GET /api/tables/{code}/socket",
}
LIMITS = """messages refusals new_tables wrong_codes records rule_work fun_checks connections
connections_per_address connections_per_table addresses unread_bytes hello_seconds heartbeat_seconds
idle_seconds record_work jobs"""
METRICS = "healthy tables sockets command_seconds refusals_total requests_total"


def commands(command, name="pesten"):
    yield name, " ".join(option.opts[0] for option in command.params)
    for own, each in getattr(command, "commands", {}).items():
        yield from commands(each, f"{name} {own}")


def house(tmp_path):
    return AppState(SimpleNamespace(), Config(tmp_path))


def test_these_are_the_commands_and_their_options():
    assert dict(commands(get_command(app))) == {
        name: " ".join(text.split()) for name, text in COMMANDS.items()
    }


def test_these_routes_are_served(tmp_path):
    routes = application(house(tmp_path)).router.routes()
    assert {f"{route.method} {route.resource.canonical}" for route in routes} >= ROUTES


def test_these_are_the_limits_and_the_metrics(tmp_path):
    assert list(vars(Limits())) == LIMITS.split()
    assert set(re.findall(r"# TYPE pesten_(\w+)", house(tmp_path).metrics.page().text)) == set(
        METRICS.split()
    )
