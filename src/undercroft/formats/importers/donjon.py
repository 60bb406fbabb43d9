"""The JSON that donjon's random dungeon generator exports."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from undercroft import english, limits
from undercroft.adventure.places import LinkKind, Plan, Shape
from undercroft.adventure.vocabulary import STEPS, Band, Cell
from undercroft.formats.importers.entrance_and_goal import finish, orient
from undercroft.formats.importers.foreign import Few, Foreign, Whole, checked
from undercroft.formats.importers.survey import Survey, SurveyedDoor, trace
from undercroft.generator.layouts.grid import ahead, bounds, pieces

_ROOM, _CORRIDOR, _ROOM_ID = 0x2, 0x4, 0xFFC0
_ARCH, _LOCKED, _TRAPPED, _SECRET, _PORTCULLIS = 0x10000, 0x40000, 0x80000, 0x100000, 0x200000
_ANY_DOOR = 0x3F0000
_STAIR_DOWN, _STAIR_UP = 0x400000, 0x800000
_MAKE = re.compile(r"\b((?:Simple|Good|Strong) )?(Wooden|Stone|Iron) (Door|Portcullis)\b")
_BANDS: dict[str, Band] = {"Simple ": "easy", "Stone": "difficult", "Iron": "difficult"}

_Row = Annotated[
    list[Annotated[int, Field(ge=-(2**31), lt=2**32)]],
    Field(max_length=limits.FLOOR_SIDE, fail_fast=True),
]


class _Place(Foreign):
    row: Whole
    col: Whole

    def cell(self, bleed: int) -> Cell:
        return self.col + bleed, self.row + bleed


class _Door(_Place):
    desc: str = ""
    secret: str = ""
    trap: str = ""


class _Egress(_Place):
    dir: Literal["north", "east", "south", "west"]


class _Contents(Foreign):
    summary: str = ""
    detail: JsonValue = None


class _Room(Foreign):
    shape: str = ""
    # Perl writes an empty table as a list.
    doors: dict[str, Few[_Door]] | tuple[()] = ()
    contents: _Contents | None = None


class _Feature(Foreign):
    summary: str = ""
    detail: str = ""
    marks: Few[_Place] = ()


class _Settings(Foreign):
    name: str | None = None
    bleed: Whole | Literal[""] | None = None


class _Dungeon(Foreign):
    cells: Annotated[list[_Row], Field(max_length=limits.FLOOR_SIDE, fail_fast=True)]
    rooms: Few[_Room | None] = ()
    settings: _Settings = Field(default_factory=_Settings)
    egress: Few[_Egress] | None = None
    corridor_features: dict[str, _Feature] | tuple[()] | None = None
    details: dict[str, JsonValue] | None = None
    wandering_monsters: JsonValue = None


def read(data: object, name: str) -> Plan:
    dungeon = checked(_Dungeon, data, name, "donjon")
    bits = {
        (x, y): value
        for y, row in enumerate(dungeon.cells)
        for x, value in enumerate(row)
        if value & (_ROOM | _CORRIDOR)
    }
    # The grid has a border that rooms, doors and exits leave out of their coordinates.
    bleed = dungeon.settings.bleed or 0
    survey = Survey(name, floor=set(bits))
    _survey_rooms(dungeon, bits, survey)
    described = {
        door.cell(bleed): door
        for room in dungeon.rooms
        if room and isinstance(room.doors, dict)
        for side in room.doors.values()
        for door in side
    }
    for cell, value in bits.items():
        if value & _ANY_DOOR:
            survey.doors[cell] = _door(value, described.get(cell) or _Door(row=0, col=0))
        elif value & (_STAIR_UP | _STAIR_DOWN):
            survey.stairs[cell] = "entrance" if value & _STAIR_UP else "descent"
    for egress in dungeon.egress or ():
        cell, step = egress.cell(bleed), STEPS[egress.dir]
        while ahead(cell, step) in bits:
            cell = ahead(cell, step)
        if cell in bits:
            survey.stairs.setdefault(cell, "entrance")
    if isinstance(dungeon.corridor_features, dict):
        for feature in dungeon.corridor_features.values():
            text = _one_line(feature.detail or feature.summary)
            survey.notes += [(mark.cell(0), text) for mark in feature.marks]
    if survey.notes:
        survey.warnings.append(
            "The monsters, traps and treasure that donjon placed are kept as notes, but not played."
        )
    sketch = trace(survey)
    details = dict(dungeon.details or {})
    sketch.title = _one_line(dungeon.settings.name or "")
    sketch.story = " ".join(_lines(details.pop("history", "")))
    details["wandering monsters"] = dungeon.wandering_monsters
    sketch.notes = "\n".join([*_labelled(details), sketch.notes]).strip()
    orient(sketch)
    return finish(sketch, name)


def _survey_rooms(dungeon: _Dungeon, bits: dict[Cell, int], survey: Survey) -> None:
    """A room's listed bounds cover only its first block, so its cells come from the grid."""
    numbered: dict[int, list[Cell]] = defaultdict(list)
    for cell, value in bits.items():
        if value & _ROOM:
            numbered[(value & _ROOM_ID) >> 6].append(cell)
    for number, cells in numbered.items():
        room = (dungeon.rooms[number] if number < len(dungeon.rooms) else None) or _Room()
        left, top, right, bottom = bounds(cells)
        square = right - left == bottom - top and len(cells) == (right - left + 1) ** 2
        shape: Shape = "round" if square and room.shape == "circle" else "square"
        survey.rooms += ((piece, shape) for piece in pieces(cells))
        if room.contents and (note := _note(room.contents)):
            survey.notes.append((cells[0], note))


def _note(contents: _Contents) -> str:
    if not isinstance(contents.detail, dict) or not contents.detail:
        summary = "" if contents.summary == "Empty" else contents.summary
        return " ".join(_lines(contents.detail)) or summary
    detail = dict(contents.detail)
    return "\n".join([*_lines(detail.pop("room_features", "")), *_labelled(detail)])


def _labelled(table: dict[str, JsonValue]) -> Iterator[str]:
    for key, value in table.items():
        if text := "; ".join(_lines(value)):
            yield f"{english.capital(key.replace('_', ' '))}: {text}"


def _lines(value: JsonValue) -> Iterator[str]:
    if isinstance(value, list | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _lines(part)
    elif value and value != "--":
        yield _one_line(str(value))


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _door(bits: int, entry: _Door) -> SurveyedDoor:
    """The bits give one fact about a door; its description may add that it is stuck or locked."""
    if bits & _ARCH:
        return SurveyedDoor("opening", "arch")
    kind: LinkKind = "door"
    if bits & _SECRET:
        kind = "secret"
    elif bits & _PORTCULLIS:
        kind = "portcullis"
    elif bits & _LOCKED or "Locked" in entry.desc:
        kind = "locked"
    elif "Stuck" in entry.desc:
        kind = "stuck"
    facts = [_one_line(text) for text in (entry.desc, entry.secret, entry.trap) if text]
    if bits & _TRAPPED and not facts:
        facts = ["Trapped"]
    notes = f"On donjon's map: {'. '.join(facts)}." if facts else ""
    if kind == "secret" or not (make := _MAKE.search(entry.desc)):
        return SurveyedDoor(kind, notes=notes)
    band = _BANDS.get(make[1] or make[2], "moderate")
    return SurveyedDoor(kind, name=english.a(make[0].lower()), notes=notes, band=band)
