import textwrap

import pytest


@pytest.fixture
def bot_file(tmp_path):
    """Saves the source of a class called Mine, and gives its name as a bot."""

    def save(source):
        (tmp_path / "mine.py").write_text(textwrap.dedent(source), encoding="utf-8")
        return f"{tmp_path / 'mine.py'}:Mine"

    return save
