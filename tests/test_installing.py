import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

ROOT = Path(__file__).parents[1]
UV = os.environ.get("UV") or shutil.which("uv")

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not UV, reason="needs uv")]


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(venv, *what):
    """In an environment of its own, which leaves uv.lock alone. Returns the command."""
    call(UV, "venv", "--python", sys.executable, venv)
    call(UV, "pip", "install", "--python", venv, *what)
    return venv / ("Scripts" if os.name == "nt" else "bin") / "undercroft"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_works_when_installed_outside_the_checkout(source, tmp_path):
    if source == "wheel":
        call(UV, "build", "--wheel", "--out-dir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("not a git checkout")
    command = install(tmp_path / "venv", package)
    work = tmp_path / "work"
    work.mkdir()
    call(command, "new", "--seed", "1", cwd=work)
    (adventure,) = work.glob("*/*.json")
    lines = call(command, "play", adventure, "--json", input="withdraw\n", cwd=work).splitlines()
    assert json.loads(lines[-1])["over"] == "withdrew"


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="the oldest releases have no wheels for it")
def test_it_works_with_the_oldest_libraries_that_it_allows(tmp_path):
    oldest = ("--resolution", "lowest-direct", "-r", ROOT / "pyproject.toml", "-e", ROOT)
    command = install(tmp_path / "venv", *oldest)
    call(command, "new", "--seed", "1", "--rooms", "3", cwd=tmp_path)
    (module,) = tmp_path.glob("*/*.pdf")
    assert module.read_bytes().startswith(b"%PDF")
    assert "Mean: 12.24" in call(command, "odds", "{4d6d1,0,0}kh2")
    assert call(command, "roll", "-1+1d1").startswith("0")

    serve = [command, "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = next(found[0] for line in server.stdout if (found := re.search("http\\S+", line)))
            with httpx.Client(follow_redirects=True, trust_env=False, timeout=60) as browser:
                front = browser.get(url)
                assert "Play now" in front.text
                typed = {"map": ("map.txt", "#######\n#<.+..#\n#..#..#\n#######".encode("utf-16"))}
                made = browser.post(
                    front.url.join("/adventures"),
                    data={"seed": "1"},
                    files=typed,
                    headers={"Origin": f"http://{front.url.netloc.decode()}"},
                )
                assert "Export" in browser.get(front.url.join(made.json()["url"])).text
        finally:
            server.terminate()


def test_the_plug_in_page_works_as_written(tmp_path):
    """Pluck is built, found through its entry point, and put through the shared suite."""
    for folder in ("examples/pluck", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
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
