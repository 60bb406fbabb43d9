import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
UV = os.environ.get("UV") or shutil.which("uv")

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not UV, reason="needs uv")]


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_works_when_installed_outside_the_checkout(source, tmp_path):
    if source == "wheel":
        call(UV, "build", "--wheel", "--out-dir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("not a git checkout")
    call(UV, "venv", "--python", sys.executable, tmp_path / "venv")
    call(UV, "pip", "install", "--python", tmp_path / "venv", package)
    command = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin") / "undercroft"
    work = tmp_path / "work"
    work.mkdir()
    call(command, "new", "--seed", "1", cwd=work)
    (adventure,) = work.glob("*/*.json")
    lines = call(command, "play", adventure, "--json", input="withdraw\n", cwd=work).splitlines()
    assert json.loads(lines[-1])["over"] == "withdrew"
