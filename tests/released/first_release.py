"""The code of the first release, from this repository's history, to run beside today's."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from tests.server.rig import PATIENCE, environment

COMMIT = "1ac4c23"
ROOT = Path(__file__).parents[2]


class Release:
    """With `variables`, any Python process imports this release: `Server(folder, variables=...)` too."""

    def __init__(self, folder):
        self.folder = folder
        self.variables = {"PYTHONPATH": str(folder / "src")}

    def python(self, *arguments):
        """What Python prints when it is run with these arguments."""
        variables = environment(self.folder / "data") | self.variables
        options = {"capture_output": True, "encoding": "utf-8", "timeout": PATIENCE}
        done = subprocess.run([sys.executable, *map(str, arguments)], env=variables, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout


def git(*arguments):
    """None if git is not installed, or refuses."""
    try:
        return subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return None


@pytest.fixture(scope="session")
def first_release(tmp_path_factory):
    archive = git("archive", COMMIT, "src")
    if archive is None:
        # In CI this must not pass for green, unless the checkout came without its history.
        has_history = git("rev-parse", "--is-shallow-repository") == b"false\n" and git("rev-parse", "HEAD^")
        excuse = pytest.fail if has_history and os.environ.get("PESTEN_SKIP_NOTHING") else pytest.skip
        excuse(f"git cannot give commit {COMMIT} here, so nothing is tested against the first release")
    release = Release(tmp_path_factory.mktemp("first-release"))
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extraction_filter = getattr(tarfile, "data_filter", None)  # Python has it from 3.11.4
        files.extractall(release.folder)
    imported = release.python("-c", "import pesten; print(pesten.__file__)")
    assert Path(imported.strip()).is_relative_to(release.folder)
    return release
