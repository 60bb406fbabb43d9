"""The keys of a few seeds are kept as text, so that a change to the generator shows as a diff."""

import io
import os
from pathlib import Path

import pytest
from rich.console import Console

import undercroft
from undercroft.api import reading
from undercroft.render.key.terminal import key_lines

CATALOGUE = Path(__file__).parent / "catalogue"
WIDTH = 100
SEEDS = {
    "realms-otter": {},
    "realms-heron": {"floors": 2, "rooms": 7, "level": 5, "layout": "caves"},
    "diceless-badger": {},
    "diceless-wren": {"hours": 2, "party_size": 2, "layout": "maze", "difficulty": "hard"},
    "d6-stoat": {"rooms": 16},
    "d6-pike": {"rooms": 8, "level": 3, "party_size": 6, "layout": "rooms", "finale": "combat"},
}


def key_text(adventure):
    console = Console(file=io.StringIO(), force_terminal=False)
    return [line.plain.rstrip() for line in key_lines(reading.key(adventure), console, WIDTH)]


@pytest.mark.parametrize("name", SEEDS)
def test_the_key_in_the_catalogue_is_current(name):
    """After a change to the generator, run it with UPDATE_CATALOGUE=1 and read the difference."""
    rules, seed = name.split("-")
    lines = key_text(undercroft.generate(rules=rules, seed=seed, **SEEDS[name]))
    path = CATALOGUE / f"{name}.txt"
    if os.environ.get("UPDATE_CATALOGUE"):
        path.write_text("\n".join(lines) + "\n", "utf-8")
    assert lines == path.read_text("utf-8").splitlines()


def test_the_catalogue_holds_no_key_that_is_not_checked():
    assert {path.stem for path in CATALOGUE.iterdir()} == set(SEEDS)
