import json
import os
import re
import shlex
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
    assert done.returncode == 0, done.stdout + done.stderr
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


def test_the_plug_in_page_works_as_written(tmp_path):
    """Pluck is built, found through its entry point, and put through the shared suite."""
    for folder in ("examples/pluck", "tests/conformance"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for file in ("tests/__init__.py", "tests/conftest.py"):
        shutil.copy(ROOT / file, tmp_path / file)
    # uv lays the plug-in over this environment, and leaves it as it is.
    env = os.environ | {
        "UV_PROJECT": str(ROOT),
        "UV_PROJECT_ENVIRONMENT": sys.prefix,
        "UV_NO_SYNC": "1",
    }
    page = (ROOT / "docs/plugins.md").read_text("utf-8")
    lines = re.findall(r"^uv (run --with .*)", page, re.MULTILINE)
    *_, suite = [call(UV, *shlex.split(line), cwd=tmp_path, env=env) for line in lines]
    assert json.loads((tmp_path / "plucky.json").read_bytes())["rules"] == "pluck"
    assert int(re.search(r"(\d+) passed", suite)[1]) > 20
