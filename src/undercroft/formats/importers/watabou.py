"""The JSON that Watabou's One Page Dungeon exports.

Corridor pieces that openings or steps join become one passage, whose steps are not drawn. A gate
with no keyhole is a double door. Stairs in the wall beside a door move a cell into their room, and
stairs in the door's own cell are left out.
"""

import re
from dataclasses import replace
from math import floor
from typing import Annotated

from pydantic import Field

from undercroft import english, limits
from undercroft.adventure.places import Plan
from undercroft.adventure.vocabulary import Cell
from undercroft.formats.importers.entrance_and_goal import finish, orient
from undercroft.formats.importers.foreign import Few, Foreign, Point, Whole, checked
from undercroft.formats.importers.survey import Survey, SurveyedDoor, check_size, trace
from undercroft.generator.layouts.grid import across, ahead, beside, block, bounds, in_reading_order
from undercroft.generator.layouts.sketch import Sketch, Way, depths

_ENTRANCE, _GATE, _DESCENT = 3, 5, 8
_DOORS = {
    0: SurveyedDoor("opening"),
    1: SurveyedDoor("door"),
    2: SurveyedDoor("opening", "arch"),
    4: SurveyedDoor("portcullis"),
    _GATE: SurveyedDoor("door", "double"),
    6: SurveyedDoor("secret"),
    7: SurveyedDoor("stuck", "barred"),
    9: SurveyedDoor("opening", "steps"),
}
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_KEYHOLES = re.compile(r"(\w+) keyholes?\b", re.IGNORECASE)
_KEY = re.compile(r"\bkey\b", re.IGNORECASE)
_GATE_NAME = re.compile(r"\bAn? [\w ,'-]{0,80}?\b(?:door|gate)\b")


class _Spot(Foreign):
    x: Whole
    y: Whole

    @property
    def cell(self) -> Cell:
        return self.x, self.y


class _Rect(_Spot):
    w: Annotated[Whole, Field(ge=1)]
    h: Annotated[Whole, Field(ge=1)]
    rotunda: bool = False
    ending: bool = False


class _Door(_Spot):
    dir: _Spot | None = None
    type: Whole = 0


class _Note(Foreign):
    text: str
    pos: Point


class _Dungeon(Foreign):
    title: str | None = None
    story: str | None = None
    rects: Few[_Rect]
    doors: Few[_Door]
    notes: Few[_Note] | None = None
    columns: Few[Point] | None = None
    water: Few[_Spot] | None = None


def read(data: object, name: str) -> Plan:
    dungeon = checked(_Dungeon, data, name, "Watabou")
    survey = Survey(name)
    _survey_rects(dungeon.rects, survey)
    _survey_doors(dungeon.doors, survey)
    survey.notes = [((floor(n.pos.x), floor(n.pos.y)), n.text) for n in dungeon.notes or ()]
    sketch = trace(survey)
    sketch.title, sketch.story = dungeon.title or "", dungeon.story or ""
    sketch.columns = [(point.x, point.y) for point in dungeon.columns or ()]
    # Much of the water is listed in the walls, to make its edge look natural.
    sketch.water = in_reading_order(survey.floor & {spot.cell for spot in dungeon.water or ()})
    orient(sketch, next((rect.cell for rect in dungeon.rects if rect.ending), None))
    if gate := next((way for way in sketch.ways if way.style == "double"), None):
        _lock(gate, sketch)
    return finish(sketch, name)


def _survey_rects(rects: Few[_Rect], survey: Survey) -> None:
    if rects:
        corners = (cell for r in rects for cell in (r.cell, (r.x + r.w, r.y + r.h)))
        left, top, right, bottom = bounds(corners)
        check_size(right - left, bottom - top, survey.name)
    area = sum(rect.w * rect.h for rect in rects)
    limits.within(area, limits.FLOOR_SIDE**2, "cells of floor", survey.name)
    for rect in rects:
        cells = block(rect.x, rect.y, rect.w, rect.h)
        survey.floor.update(cells)
        if min(rect.w, rect.h) > 1:
            survey.rooms.append((cells, "round" if rect.rotunda and rect.w == rect.h else "square"))


def _survey_doors(doors: Few[_Door], survey: Survey) -> None:
    in_rooms = {cell for cells, _ in survey.rooms for cell in cells}
    # Stairs down sometimes share a cell with a real door, which is then the one to keep.
    doorways = {door.cell for door in doors if door.type not in (_ENTRANCE, _DESCENT)}
    jambs = {
        ahead(door.cell, across(door.dir.cell), side)
        for door in doors
        if door.dir and _DOORS.get(door.type, _DOORS[0]).kind != "opening"
        for side in (-1, 1)
    }
    if any(door.cell not in survey.floor for door in doors):
        survey.warnings.append("Doors that stood in solid rock were left out.")
    for door in doors:
        if door.cell not in survey.floor:
            continue
        if door.type in (_ENTRANCE, _DESCENT):
            if door.cell not in doorways:
                cell = _clear_of(jambs, door, in_rooms, survey)
                survey.stairs[cell] = "entrance" if door.type == _ENTRANCE else "descent"
            continue
        hung = replace(_DOORS.get(door.type, _DOORS[0]), step=door.dir.cell if door.dir else None)
        # A long corridor is listed as short pieces with gaps or steps between them.
        if hung.kind != "opening" or hung.style == "arch" or in_rooms & set(beside(door.cell)):
            survey.doors[door.cell] = hung
    if unknown := sorted({door.type for door in doors} - {*_DOORS, _ENTRANCE, _DESCENT}):
        types = english.listed(map(str, unknown[:8]))
        survey.warnings.append(f"Doors of an unknown type ({types}) became plain openings.")


def _clear_of(jambs: set[Cell], stairs: _Door, in_rooms: set[Cell], survey: Survey) -> Cell:
    """Stairs that stand where a door needs its wall are moved back into their room."""
    step = stairs.dir.cell if stairs.dir else (0, 0)
    home = ahead(stairs.cell, step, 1 if stairs.type == _ENTRANCE else -1)
    is_home = home != stairs.cell and home in survey.floor
    if stairs.cell not in jambs or stairs.cell in in_rooms or not is_home:
        return stairs.cell
    survey.floor.remove(stairs.cell)
    survey.warnings.append("Stairs that stood against a door were moved a cell into their room.")
    return home


def _lock(gate: Way, sketch: Sketch) -> None:
    """Make the puzzle in the notes real: a gate with keyholes, and keys that lie elsewhere."""
    if named := _GATE_NAME.search(gate.a.note):
        gate.name = "a" + named[0][1:]
    if not (keyholes := _KEYHOLES.search(gate.a.note[: limits.TEXT_LENGTH])):
        return
    wanted = _COUNTS.get(keyholes[1].lower(), 1)
    in_sight = depths(sketch.entrance, lambda way: way is not gate and way.kind != "secret")
    before_gate = depths(sketch.entrance, lambda way: way is not gate)
    holders = [space for space in in_sight | before_gate if _KEY.search(space.note)][:wanted]
    if len(holders) == wanted:
        gate.keys = tuple(
            f"gate-key-{n}" if wanted > 1 else "gate-key" for n in range(1, wanted + 1)
        )
        sketch.keys = dict(zip(gate.keys, holders, strict=True))
    if gate.keys and all(space in in_sight for space in holders):
        gate.kind = "sealed"
        return
    gate.kind, gate.band = "locked", "difficult"
    trouble = "lies behind a secret door" if gate.keys else "cannot be had before it"
    sketch.warnings.append(
        f"A key to the gate {trouble}, so the gate can also be picked or forced."
    )
