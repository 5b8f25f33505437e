import sys

import pytest

from pesten.table.bots.seeds import seed_for


@pytest.mark.skipif(sys.hash_info.width != 64, reason="it compares with the hash on 64 bits")
@pytest.mark.parametrize("seed", [0, 1, 7, -1, -12345, 2**31, 2**61 - 1, 2**70 + 3])
def test_a_seed_gives_the_choices_that_it_always_gave(seed):
    steps = range(100_000, 100_050)
    assert [seed_for(seed, step) for step in steps] == [hash((seed, step)) for step in steps]
