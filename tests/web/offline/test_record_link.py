"""A link to a game, on the static site."""

import pytest

from pesten.lab.tournaments.record_link import record_fragment
from tests.look_back.records import blunder
from tests.web.looking_back import open_hands

pytestmark = pytest.mark.slow


def test_a_link_opens_its_game_with_the_host_stopped(phone):
    phone.goto("./" + record_fragment(blunder()))
    assert open_hands(phone) == [["7H", "5S", "7S"], ["9S", "7C", "9C"]]
