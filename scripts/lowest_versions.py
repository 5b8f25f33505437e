"""Prints each dependency, those of the extras included, pinned to the lowest version that Pesten allows."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
for requirements in (project["dependencies"], *project["optional-dependencies"].values()):
    for requirement in requirements:
        print(requirement.replace(">=", "==", 1))
