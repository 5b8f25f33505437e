"""Leaves the slow tests out, unless `--all`, a path or `-m` asks for them."""

import pytest

QUICK = "not slow"
# Whatever needs one of these is slow without saying so. A page costs a browser a second, so of the tests
# that open one, a few of each subject are marked quick.
SLOW_FIXTURES = {"browser", "postgres", "own_postgres", "nginx_installed", "site"}


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the tests that are marked slow")


def pytest_configure(config):
    named = config.args_source is pytest.Config.ArgsSource.ARGS
    if not (config.option.all or named or config.option.markexpr):
        config.option.markexpr = QUICK


def pytest_itemcollected(item):
    if SLOW_FIXTURES.intersection(item.fixturenames) and not item.get_closest_marker("quick"):
        item.add_marker(pytest.mark.slow)
