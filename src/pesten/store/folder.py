"""Where a user's games are kept."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    chosen = os.environ.get("PESTEN_DATA")
    return Path(chosen) if chosen else platformdirs.user_data_path("pesten", appauthor=False)
