"""A seed gives the observations, masks and rewards that it gave in the first release."""

import json

import pytest

from tests.released import seeded_episodes
from tests.released.seeded_games import RULES


@pytest.fixture(scope="module")
def then(first_release):
    return json.loads(first_release.python(seeded_episodes.__file__, *RULES.values()))


@pytest.mark.parametrize("title", RULES)
def test_the_same_seeds_give_the_same_episodes(title, then):
    for now, expected in zip(seeded_episodes.episodes(RULES[title]), then[str(RULES[title])], strict=True):
        unwon = [step for step in expected[1:] if step[1:3] == [0, True]]
        if title == "crazy-eights" and unwon:  # a blocked round now goes to the fewest points
            now, expected = now[: -len(unwon)], expected[: -len(unwon)]
        assert now == expected
