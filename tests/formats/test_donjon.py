import json
from pathlib import Path

import pytest

from tests.generator.layouts.geometry import assert_drawing_matches_links, floor_cells, rooms
from undercroft import files
from undercroft.errors import FileError, LimitError
from undercroft.formats.importers.maps import read_map

FIXTURES = Path(__file__).parent / "fixtures"
JSON = (FIXTURES / "donjon.json").read_text()
TSV = (FIXTURES / "donjon.txt").read_text()


def at(plan, cell):
    return next(area for area in plan.areas if cell in area.cells)


def test_json_keeps_rooms_names_and_notes():
    plan = read_map(JSON, "works.json")
    assert_drawing_matches_links(plan)
    assert (len(floor_cells(plan)), len(rooms(plan))) == (47, 4)
    assert (plan.title, plan.story) == ("The Tallow Works", "Candlemakers dug it.")
    assert plan.floor.notes == "Floor: Flagstones\nWandering monsters: A moth"
    assert at(plan, (3, 3)).map_note == "Wicks hang from the rafters"
    assert at(plan, (7, 3)).map_note == "Monster: 3 x Rat; Treasure: 4 cp"
    assert at(plan, (7, 3)).shape == "round"
    assert at(plan, (11, 3)).map_note == "Grease coats the floor"


def test_json_doors_take_their_kind_from_bits_and_from_descriptions_beyond_the_bleed():
    doors = {link.cell: link for link in read_map(JSON, "works.json").links}
    assert {cell: door.kind for cell, door in doors.items()} == {
        (5, 3): "stuck",
        (9, 3): "locked",
        (3, 5): "opening",
        (7, 5): "secret",
        (9, 6): "portcullis",
        (7, 9): "door",
    }
    assert (doors[5, 3].name, doors[5, 3].band) == ("a simple wooden door", "easy")
    assert "Trapped" in doors[7, 9].notes


def test_json_stairs_and_exits_are_mouths_and_the_goal_needs_no_secret_door():
    plan = read_map(JSON, "works.json")
    assert {(mouth.cell, mouth.direction, mouth.kind) for mouth in plan.floor.mouths} == {
        ((2, 6), "west", "entrance"),
        ((13, 3), "east", "entrance"),
        ((8, 10), "east", "descent"),
    }
    assert (plan.entrance, plan.goal) == (at(plan, (3, 6)).id, at(plan, (7, 3)).id)


def test_json_with_nothing_but_its_grid_is_enough():
    data = json.loads(JSON)
    plan = read_map(json.dumps({key: data[key] for key in ("cells", "cell_bit")}), "bare.json")
    assert (len(floor_cells(plan)), len(rooms(plan))) == (47, 4)


def test_a_bad_cell_in_json_is_named():
    data = json.loads(JSON)
    data["cells"][3][4] = "room"
    with pytest.raises(FileError, match=r"works.json, at cells\[3\]\[4\]"):
        read_map(json.dumps(data), "works.json")


def test_tsv_rooms_are_inferred_and_a_pair_of_cells_is_one_staircase():
    plan = read_map(TSV, "The Tallow Works 01 (tsv).txt")
    assert_drawing_matches_links(plan)
    assert plan.title == "The Tallow Works"
    assert len(floor_cells(plan)) == len(TSV.split())
    assert sorted(len(area.cells) for area in plan.areas if area.kind == "room") == [4, 6, 9, 9]
    assert {link.cell: link.kind for link in plan.links if link.cell} == {
        (4, 1): "door",
        (8, 1): "secret",
        (6, 3): "portcullis",
    }
    assert [(m.cell, m.kind) for m in plan.floor.mouths] == [
        ((0, 4), "entrance"),
        ((10, 5), "descent"),
    ]


@pytest.mark.parametrize(
    "saved",
    [
        TSV.replace("\t", ","),
        TSV.replace("\t", ";"),
        "sep=;\n" + TSV.replace("\t", ";"),
        TSV.replace("\t", ", "),
        "\n".join(",".join(f'"{c}"' for c in row.split("\t")) for row in TSV.split("\n")),
        "\n".join(row.rstrip() for row in TSV.split("\n")[1:]),
        TSV.replace("\n", "\t\t\n") + "\t\t\t\n" * 5000,
        TSV.replace("\n", "\r\r\n"),
        TSV.lower(),
    ],
    ids=range(9),
)
def test_tsv_reads_the_same_as_a_spreadsheet_saves_it(saved):
    assert read_map(files.decode(saved.encode(), "map.csv"), "map.csv") == read_map(TSV, "map.txt")


def test_a_heading_above_a_tsv_is_its_title():
    plan = read_map("Under the Mill,,,\n,,,\n" + TSV.replace("\t", ","), "map.csv")
    assert (plan.title, plan.areas) == ("Under the Mill", read_map(TSV, "map.txt").areas)


def test_an_unknown_tsv_code_is_floor_with_a_warning():
    plan = read_map(TSV.replace("DL", "XX"), "map.txt")
    assert len(floor_cells(plan)) == len(TSV.split())
    assert "'XX'" in plan.warnings[0]


def test_a_table_of_something_else_is_refused():
    with pytest.raises(FileError, match="more than a map's codes"):
        read_map("name,maths,art\nAda,F,F\nBo,A,C\n", "marks.csv")


@pytest.mark.parametrize("text", ["F\t" * 1001, "F\tF\n" * 1001, "F\tF\n" * 5000], ids=range(3))
def test_a_tsv_past_the_limit_is_refused(text):
    with pytest.raises(LimitError, match="1,000"):
        read_map(text, "huge.txt")
