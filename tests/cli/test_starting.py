"""A command imports only what it needs before it first speaks."""

import subprocess
import sys

import pytest

import undercroft

SLOW = ("generator", "content", "region", "api.understanding", "web", "render.print", "formats")
SCRIPT = """
import sys
from undercroft import cli
status = cli.run(sys.argv[1:])
print(*sys.modules, file=sys.stderr)
sys.exit(status)
"""


@pytest.mark.parametrize("command", ["show", "play"])
def test_an_adventure_is_opened_without_the_generator_or_the_vocabulary(command, tmp_path):
    path = undercroft.generate(seed=1, rooms=5).save(tmp_path / "crypt.json")
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT, command, path], input="", capture_output=True, text=True
    )
    modules = set(done.stderr.split())
    assert (done.returncode, "undercroft.rulesets.realms" in modules) == (0, True)
    assert not modules & {f"undercroft.{name}" for name in SLOW}
