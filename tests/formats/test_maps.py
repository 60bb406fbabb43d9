import csv
import json
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.bad_input.readers import READERS
from tests.generator.layouts.geometry import (
    assert_drawing_matches_links,
    floor_cells,
    graph,
    grid,
    rooms,
)
from undercroft import files
from undercroft.errors import FileError, UndercroftError
from undercroft.formats.importers.maps import read_map

FIXTURES = Path(__file__).parent / "fixtures"
NAMES = ["watabou.json", "donjon.json", "donjon.txt", "typed.txt", "universal.json", "scrawl.json"]
SAMPLES = Path(__file__).parents[3] / "shared" / "samples"
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)


def real_exports():
    if not SAMPLES.is_dir():
        return []
    rows = csv.DictReader((SAMPLES / "SOURCES.tsv").read_text().splitlines(), delimiter="\t")
    return [pytest.param(row, id=row["file"]) for row in rows if row["floor_cells"]]


def assert_playable(plan):
    assert plan.goal in rooms(plan)
    assert nx.has_path(graph(plan, without=["secret"]), plan.entrance, plan.goal)
    before_gate = graph(plan, without=["secret", "sealed"])
    for link in plan.links:
        if link.kind == "sealed":
            assert all(nx.has_path(before_gate, plan.entrance, plan.keys[key]) for key in link.keys)
    cut_off = any("Nothing joins" in warning for warning in plan.warnings)
    assert plan.below or nx.is_connected(graph(plan)) != cut_off


@pytest.mark.parametrize("facts", real_exports())
def test_real_exports_keep_their_floor_and_rooms(facts):
    plan = read_map(files.read_text(SAMPLES / facts["file"]), facts["file"])
    assert_drawing_matches_links(plan)
    assert_playable(plan)
    assert len(floor_cells(plan)) == int(facts["floor_cells"])
    assert len(rooms(plan)) == int(facts["rooms"])
    assert nx.number_connected_components(graph(plan)) == int(facts["components"])
    if facts["file"].startswith("watabou"):
        assert sum(bool(area.map_note) for area in plan.areas) == int(facts["notes"])
    elif facts["doors_by_type"] != "none":
        doors = sum(int(entry.split("=")[1]) for entry in facts["doors_by_type"].split())
        assert sum(bool(link.cell) for link in plan.links) == doors


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encoding_line_ends_and_extension_make_no_difference(tmp_path, name, encoding):
    text = (FIXTURES / name).read_text()
    saved = tmp_path / "map.dat"
    saved.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_map(files.read_text(saved), str(saved)) == read_map(text, name)


@pytest.mark.parametrize("name", NAMES)
def test_a_map_copied_from_a_chat_may_keep_its_fence(name):
    text = (FIXTURES / name).read_text()
    assert read_map(f"```text\n{text}```\n", name) == read_map(text, name)


@pytest.mark.parametrize("name", NAMES[:2])
@pytest.mark.parametrize("indent", [None, 4, "\t"])
def test_indentation_makes_no_difference(name, indent):
    text = (FIXTURES / name).read_text()
    assert read_map("\n " + json.dumps(json.loads(text), indent=indent), name) == read_map(
        text, name
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ((FIXTURES / "watabou.json").read_text()[:400], "cut off"),
        ('{"format": "undercroft-adventure"}', "finished adventure"),
        ('{"resolution": {}, "line_of_sight": []}', "no walls in this map enclose"),
        ('{"layerController": {}}', "first version of Dungeon Scrawl"),
        ('{"name": "shopping"}', "not a map"),
        ("[1, 2]", "not a map"),
        ('// my map\n{"rects": []}', "text before the JSON"),
        ('{"rects": []}', "doors: it is missing"),
        ("# Notes\n\nBring dice... and snacks.\n", "no map in this file"),
        ("<html><body>#.</body></html>", "no map in this file"),
        ("name,age\nAda,36\n", "no map in this file"),
    ],
    ids=range(11),
)
def test_the_wrong_kind_of_file_is_told_for_what_it_is(text, words):
    with pytest.raises(FileError, match=f"^thing.json.*{words}"):
        read_map(text, "thing.json")


def read_or_refuse(text):
    try:
        plan = read_map(text, "map")
    except UndercroftError as error:
        assert str(error).startswith("map")
        return None
    assert_playable(plan)
    return plan


@pytest.mark.parametrize(
    "reader", ["watabou", "donjon-json", "donjon-tsv", "typed-map", "universal-vtt"]
)
@seeded
@given(st.randoms(use_true_random=True))
def test_a_damaged_map_is_refused_or_has_a_way_to_its_goal(reader, random):
    read_or_refuse(READERS[reader].make(random).encode(errors="replace").decode())


def scribbles(signs):
    return st.lists(
        st.lists(st.sampled_from(signs), min_size=6, max_size=6), min_size=1, max_size=6
    )


def assert_nothing_lost(plan, cells):
    assert len(floor_cells(plan)) == cells
    assert sum(len(area.cells) for area in plan.areas) <= cells
    assert nx.number_connected_components(graph(plan)) >= nx.number_connected_components(
        grid(floor_cells(plan))
    )


@seeded
@given(scribbles("...###+S<>"))
def test_any_typed_scribble_keeps_all_its_floor(rows):
    text = "\n".join("#" + "".join(row) + ".#" for row in rows)
    assert_nothing_lost(read_or_refuse(text), sum(map(text.count, ".+S<>")))


@seeded
@given(scribbles(["F", "F", "F", "", "", "DT", "DSL", "DPB", "SU", "SUU", "SD", "SDD"]))
def test_any_tsv_scribble_keeps_all_its_floor(rows):
    text = "\n".join("\t".join(row) for row in [["F", "F"], *rows])
    assert_nothing_lost(read_or_refuse(text), len(text.split()))
