"""The adventures in examples/ stay sound, and can still be remade from the installed scenes."""

from pathlib import Path

import pytest

import undercroft
from undercroft.api import making, reading

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.json"))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_passes_check_and_can_be_rerolled(path):
    assert reading.check(path).faults == ()
    adventure = undercroft.load(path)
    assert making.reroll(adventure, "2", seed=1).areas != adventure.areas
