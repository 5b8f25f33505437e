"""`PESTEN_THOROUGH=100 pytest -m hypothesis` gives every property test a hundred times its examples."""

import os

import pytest
from hypothesis import is_hypothesis_test, settings

TIMES = int(os.environ.get("PESTEN_THOROUGH", "1"))


def pytest_collection_modifyitems(items):
    if TIMES == 1:
        return
    chosen = [item for item in items if is_hypothesis_test(getattr(item, "obj", None))]
    for item in chosen:
        item.add_marker(pytest.mark.timeout(0), append=False)
    # A profile would not do, since a test's own `max_examples` goes before it.
    for test in {item.function for item in chosen}:
        usual = test._hypothesis_internal_use_settings
        test._hypothesis_internal_use_settings = settings(usual, max_examples=usual.max_examples * TIMES)
