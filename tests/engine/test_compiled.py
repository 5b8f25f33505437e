"""The build hook, on a package of one small module. The real one takes a minute, and CI builds that."""

import ast
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
COMPILER = (sysconfig.get_config_var("CC") or "cl").split()[0]
HEADERS = Path(sysconfig.get_path("include"), "Python.h")


@pytest.fixture
def project(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "scripts" / "compiled_modules.txt").write_text("pesten/engine/turn/flow.py")
    engine = tmp_path / "src" / "pesten" / "engine"
    (engine / "turn").mkdir(parents=True)
    shutil.copy(ROOT / "src" / "pesten" / "engine" / "build.py", engine)
    (engine / "turn" / "flow.py").write_text("MOST_MOVES = 1")
    (engine / "__init__.py").touch()
    (engine / "turn" / "__init__.py").touch()
    (engine.parent / "__init__.py").write_text('__version__ = "1"')
    return tmp_path


def build(project, **variables):
    """The wheel's name, and the kind of build that it says it is."""
    command = [sys.executable, "-m", "hatchling", "build", "--target=wheel"]
    subprocess.run(command, cwd=project, env=os.environ | variables, check=True)
    [wheel] = project.glob("dist/*.whl")
    shutil.unpack_archive(wheel, wheel.parent, "zip")
    ask = [sys.executable, "-c", "from pesten.engine.build import BUILD; print(BUILD)"]
    return wheel.name, subprocess.check_output(ask, cwd=wheel.parent, text=True).strip()


def test_only_compiled_classes_inherit_from_compiled_ones():
    def classes(paths):
        nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8")))]
        return [node for node in nodes if isinstance(node, ast.ClassDef)]

    listed = (ROOT / "scripts/compiled_modules.txt").read_text().splitlines()
    compiled = {ROOT / "src" / line for line in listed if not line.startswith("#")}
    closed = {one.name for one in classes(compiled)}
    others = classes(set((ROOT / "src").rglob("*.py")) - compiled)
    assert "Shuffler" in closed
    assert [one.name for one in others if closed & {ast.unparse(base) for base in one.bases}] == []


def test_without_a_c_compiler_the_wheel_is_plain_python(project):
    built = build(project, PESTEN_BUILD="", CC=str(project / "no-compiler"))
    assert built == ("pesten-1-py3-none-any.whl", "interpreted")


@pytest.mark.slow
@pytest.mark.skipif(
    not (shutil.which(COMPILER) and HEADERS.exists()), reason="needs a C compiler and Python.h"
)
def test_with_a_c_compiler_the_wheel_is_compiled(project):
    name, kind = build(project, PESTEN_BUILD="", PESTEN_OPTIMISE="0")
    assert kind == "compiled"
    assert "none-any" not in name
