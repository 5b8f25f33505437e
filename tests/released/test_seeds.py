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
    expected = then["games"][title]
    if title == "crazy-eights":  # a blocked round, which nobody won then, goes to the fewest points
        assert expected["random random"]["winner"] is None
        expected = expected | {"random random": expected["random random"] | {"winner": 0}}
    assert seeded_games.games(title) == expected


def test_the_same_seed_gives_the_same_study(then):
    now = seeded_games.study()
    assert holds(now, then["study"]), now
