"""A seed gives the game that it gave in the first release."""

import json

import pytest

from tests.released import seeded_games
from tests.released.test_databases import holds


@pytest.fixture(scope="module")
def then(first_release):
    return json.loads(first_release.python(seeded_games.__file__))


@pytest.mark.parametrize("title", seeded_games.RULES)
def test_the_same_seeds_give_the_same_games(title, then):
    assert seeded_games.games(title) == then["games"][title]


def test_the_same_seed_gives_the_same_study(then):
    now = seeded_games.study()
    assert holds(now, then["study"]), now
