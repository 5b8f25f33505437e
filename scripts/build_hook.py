"""Puts the compiled engine in a wheel where a C compiler works, and plain Python where none does.

PESTEN_BUILD=interpreted skips compiling. PESTEN_BUILD=compiled makes a failure fatal, since pip hides
the warning. PESTEN_OPTIMISE sets the C compiler's level.
"""

import os
import subprocess
import sys
import tempfile
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileEngine(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        wanted = os.environ.get("PESTEN_BUILD", "")
        if wanted not in ("", "compiled", "interpreted"):
            raise ValueError(f"PESTEN_BUILD must be compiled or interpreted, not {wanted!r}")
        self._scratch = tempfile.TemporaryDirectory()
        # In an editable install, a stale extension would hide edits.
        if version == "editable" or wanted == "interpreted":
            return

        folder, level = Path(self._scratch.name), os.environ.get("PESTEN_OPTIMISE", "3")
        command = [sys.executable, Path(self.root, "scripts", "compile.py"), folder, f"--optimise={level}"]
        if subprocess.run(command, check=wanted == "compiled").returncode:
            self.app.display_warning("The engine could not be compiled, and is installed as plain Python.")
            return
        for path in folder.rglob("*"):
            if path.name.endswith(tuple(EXTENSION_SUFFIXES)):
                build_data["force_include"][str(path)] = path.relative_to(folder).as_posix()
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
