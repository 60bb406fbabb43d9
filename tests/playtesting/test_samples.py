import csv
from pathlib import Path

import pytest

import undercroft
from undercroft.cli import run

SAMPLES = Path(__file__).parents[3] / "shared" / "samples"


def sources():
    if not SAMPLES.exists():
        return []
    with (SAMPLES / "SOURCES.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        maps = (row for row in rows if row["file"].startswith(("watabou", "donjon")))
        return [(row["file"], row["floor_cells"]) for row in maps]


@pytest.mark.parametrize("rules", ["realms", "diceless", "d6", "bx"])
@pytest.mark.parametrize(("name", "cells"), sources())
def test_a_real_map_imports_whole_passes_the_check_and_can_be_won(name, cells, rules, tmp_path):
    path = str(tmp_path / "adventure.json")
    options = ["--rules", rules, "--seed", "1", "-o", path]
    # Tuning is most of the time, so each rule set does it on one map.
    options += ["--no-tune"] * (name != sources()[0][0])
    assert run(["new", "--map", str(SAMPLES / name), *options]) == 0
    assert run(["check", path]) == 0
    adventure = undercroft.load(path)
    assert undercroft.outline(adventure)["floors"][0]["floor_cells"] == int(cells)
    assert any(
        undercroft.playtest(adventure, runs=1, seed=seed).summary()["won"] for seed in range(10)
    )
