import json
from pathlib import Path

import pytest

from tests.generator.layouts.geometry import assert_drawing_matches_links, floor_cells, rooms
from undercroft.errors import FileError, LimitError
from undercroft.formats.importers.maps import read_map


@pytest.fixture
def data():
    return json.loads((Path(__file__).parent / "fixtures" / "watabou.json").read_text())


def read(data):
    return read_map(json.dumps(data), "cellars.json")


def at(plan, cell):
    return next(area for area in plan.areas if cell in area.cells)


def gate(plan):
    return next(link for link in plan.links if link.cell == (10, 6))


def test_geometry_title_and_notes_are_kept(data):
    plan = read(data)
    assert_drawing_matches_links(plan)
    assert len(floor_cells(plan)) == sum(rect["w"] * rect["h"] for rect in data["rects"])
    assert (plan.title, plan.story) == (data["title"], data["story"])
    assert at(plan, (2, -4)).map_note == "A green key in a brine tub."
    assert plan.floor.columns == ((12.5, 5.5), (14.5, 7.5))
    assert plan.floor.water == ((1, 3),)
    assert (at(plan, (13, 6)).id, at(plan, (13, 6)).shape) == (plan.goal, "round")
    assert [(mouth.cell, mouth.direction, mouth.kind) for mouth in plan.floor.mouths] == [
        ((0, 0), "west", "entrance"),
        ((16, 6), "east", "descent"),
    ]
    assert not plan.warnings


def test_doors_keep_their_kind_style_and_direction(data):
    assert {link.cell: (link.kind, link.style, link.direction) for link in read(data).links} == {
        (4, 0): ("door", "plain", "east"),
        (8, 4): ("opening", "arch", "south"),
        (2, -2): ("stuck", "barred", "north"),
        (2, 2): ("secret", "plain", "south"),
        (10, 6): ("sealed", "double", "east"),
    }


def test_a_chain_of_corridor_pieces_is_one_passage(data):
    plan = read(data)
    assert len(rooms(plan)) == len(plan.areas) - 1 == 5
    assert at(plan, (5, 0)).cells == ((5, 0), (6, 0), (7, 0), (8, 0), (8, 1), (8, 2), (8, 3))


def test_the_gate_is_opened_by_the_key_in_the_notes(data):
    plan = read(data)
    assert (gate(plan).name, gate(plan).keys) == ("a crusted iron gate", ("gate-key",))
    assert plan.keys == {"gate-key": at(plan, (2, -4)).id}


def test_a_gate_with_two_keyholes_needs_two_keys(data):
    data["notes"][0]["text"] = "A gate with two keyholes."
    data["notes"].append({"text": "A key under the mat.", "pos": {"x": 2.5, "y": 0.5}})
    plan = read(data)
    assert gate(plan).kind == "sealed"
    assert {plan.keys[key] for key in gate(plan).keys} == {plan.entrance, at(plan, (2, -4)).id}


@pytest.mark.parametrize(
    ("place", "trouble"), [((2, 4), "behind a secret door"), ((13.5, 6.5), "cannot be had")]
)
def test_a_gate_whose_key_is_out_of_reach_can_be_forced(data, place, trouble):
    data["notes"][1]["pos"] = dict(zip("xy", place, strict=True))
    plan = read(data)
    assert gate(plan).forceable
    assert trouble in plan.warnings[0]


def test_a_gate_with_no_keyhole_is_a_door(data):
    data["notes"][0]["text"] = "A tall gate to the east."
    assert (gate(read(data)).kind, read(data).keys) == ("door", {})


def test_the_goal_is_never_behind_a_secret_door(data):
    data["rects"][7]["ending"], data["rects"][6]["ending"] = False, True
    plan = read(data)
    assert plan.goal == at(plan, (13, 6)).id
    assert "last room" in plan.warnings[0]


def test_a_door_is_kept_over_stairs_in_the_same_cell(data):
    before = read(data)
    data["doors"].append({"x": 2, "y": -2, "dir": {"x": 0, "y": 1}, "type": 8})
    data["rects"].append({"x": 2, "y": -2, "w": 1, "h": 1})
    assert read(data) == before


def test_an_unknown_door_is_an_opening_and_gets_a_warning(data):
    data["doors"][1]["type"] = 42
    plan = read(data)
    assert next(link.kind for link in plan.links if link.cell == (4, 0)) == "opening"
    assert "(42)" in plan.warnings[0]


@pytest.mark.parametrize(
    ("change", "error", "words"),
    [
        ({"w": 0}, FileError, r"rects\[0\].w: it should be greater"),
        ({"x": "left"}, FileError, r"rects\[0\].x: it should be a valid integer"),
        ({"h": 10**30}, FileError, r"rects\[0\].h"),
        ({"w": 40_000, "h": 40_000}, LimitError, "limit is 1,000 each way"),
    ],
)
def test_an_absurd_rectangle_is_named(data, change, error, words):
    data["rects"][0] |= change
    with pytest.raises(error, match=f"cellars.json.*{words}"):
        read(data)


def test_sizes_past_the_limits_are_refused(data):
    many = [{"x": n % 50 * 3, "y": n // 50 * 3, "w": 2, "h": 2} for n in range(2001)]
    with pytest.raises(LimitError, match="2,001 rooms"):
        read(data | {"rects": many})
    with pytest.raises(LimitError, match="cells of floor"):
        read(data | {"rects": [{"x": 0, "y": 0, "w": 900, "h": 900}] * 500})
    with pytest.raises(LimitError, match="characters"):
        read(data | {"story": "long " * 3000})
    with pytest.raises(FileError, match="no floor"):
        read(data | {"rects": []})


@pytest.mark.parametrize(("kind", "code"), [("door", 1), ("portcullis", 4)])
@pytest.mark.parametrize("row", [0, 1, 2], ids=["above", "same cell", "below"])
def test_a_door_beside_stairs_down_is_kept(kind, code, row):
    east = {"x": 1, "y": 0}
    boxes = [(0, 0, 3, 3), (4, 0, 3, 3), (3, 1, 1, 1), (3, row, 1, 1), (-1, 1, 1, 1)]
    doors = [(-1, 1, 3), (3, row, 8), (3, 1, code)]
    data = {
        "rects": [dict(zip("xywh", box, strict=True)) for box in boxes],
        "doors": [{"x": x, "y": y, "dir": east, "type": type_} for x, y, type_ in doors],
    }
    plan = read_map(json.dumps(data), "stairs.json")
    assert [(link.kind, link.cell) for link in plan.links] == [(kind, (3, 1))]
    descents = [mouth.area for mouth in plan.floor.mouths if mouth.kind == "descent"]
    assert descents == ([] if row == 1 else ["1"])
