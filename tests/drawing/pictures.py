"""Floors as text. A digit is a room, `#` a corridor, `.` rock, `*` furniture and `<` the way in."""

from textwrap import dedent

from pydantic import TypeAdapter

from tests.drawing.doodling import assert_map_is_sound
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Area, Floor, Mouth
from undercroft.api import drawing
from undercroft.drawing.steps import Step

STEP = TypeAdapter(Step)
MARKS = {"door": "+", "opening": "'", "locked": "L", "secret": "S", "sealed": "X", "one-way": "W"}


def rooms(text):
    """Rooms that nothing joins yet. The way in is west of the top left square."""
    cells = {}
    for y, row in enumerate(dedent(text).strip().splitlines()):
        for x, mark in enumerate(row):
            cells.setdefault(mark, []).append((x, y))
    return Adventure(
        title="The Doodle",
        rules="realms",
        entrance="1",
        goal="1",
        floors=[Floor(mouths=[Mouth(area="1", cell=(-1, 0), direction="west")])],
        areas=[Area(id=mark, cells=cells[mark]) for mark in sorted(cells) if mark != "."],
        party=[{"name": "Ada"}],
    )


def outcome(adventure, do, **fields):
    result = drawing.draw(adventure, STEP.validate_python({"do": do, **fields}), seed="test")
    assert_map_is_sound(result.adventure)
    return result


def after(adventure, do, **fields):
    return outcome(adventure, do, **fields).adventure


def assert_shows(adventure, text, floor=1):
    """From square (0, 0) to the last that has anything in it."""
    areas = {area.id: area for area in adventure.areas if area.floor == floor}
    marks = {c: a.id if a.kind == "room" else "#" for a in areas.values() for c in a.cells}
    marks |= {k.cell: MARKS[k.kind] for k in adventure.links if k.cell and k.a in areas}
    marks |= {f.cell: "*" for area in areas.values() for f in area.features if f.cell}
    marks |= {m.cell: "<" for f in adventure.floors if f.number == floor for m in f.mouths}
    wide, deep = (max(axis) + 1 for axis in zip(*marks, strict=True))
    rows = ("".join(marks.get((x, y), ".") for x in range(wide)) for y in range(deep))
    assert "\n".join(rows) == dedent(text).strip()


ONE = rooms("111\n111\n111")
NEIGHBOURS = rooms("111.222\n111.222\n111.222")
APART = rooms("111.....222\n111.....222\n111.....222")
