"""How many examples the property tests get: a quarter among the quick tests, and otherwise all.

`PESTEN_THOROUGH=100 ./check -m hypothesis` gives each a hundred times its examples.
"""

import gc
import math
import os

import pytest
from hypothesis import is_hypothesis_test, settings

from tests.choosing import QUICK

THOROUGH = os.environ.get("PESTEN_THOROUGH")


def pytest_collection_modifyitems(config, items):
    times = float(THOROUGH or (0.25 if config.option.markexpr == QUICK else 1))
    chosen = [item for item in items if is_hypothesis_test(getattr(item, "obj", None))]
    if times > 1:
        for item in chosen:
            item.add_marker(pytest.mark.timeout(0), append=False)
    # A profile would not do, since a test's own `max_examples` goes before it.
    for test in {item.function for item in chosen}:
        usual = test._hypothesis_internal_use_settings
        examples = math.ceil(usual.max_examples * times)
        test._hypothesis_internal_use_settings = settings(usual, max_examples=examples)


def pytest_collection_finish():
    # Or every full collection would walk through all tests and all that they import.
    gc.freeze()
