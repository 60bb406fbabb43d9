"""What a map says of each cell, and the tracing of that into rooms, passages and doors."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from undercroft import english, limits
from undercroft.adventure.places import LinkKind, Shape
from undercroft.adventure.sizes import check_areas
from undercroft.adventure.vocabulary import Band, Cell
from undercroft.errors import FileError, LimitError
from undercroft.generator.layouts.grid import (
    COMPASS,
    across,
    ahead,
    back,
    beside,
    bounds,
    in_reading_order,
    pieces,
    towards,
)
from undercroft.generator.layouts.passages import join_touching, stretches
from undercroft.generator.layouts.sketch import Sketch, Space, Stair, Style


@dataclass(frozen=True, slots=True)
class SurveyedDoor:
    kind: LinkKind = "door"
    style: Style = "plain"
    name: str = ""
    notes: str = ""
    band: Band = "moderate"
    step: Cell | None = None
    """The way that it is meant to be passed, if the map says."""


@dataclass(slots=True)
class Survey:
    name: str
    """The file's, for messages."""
    floor: set[Cell] = field(default_factory=set)
    """Every cell that can be walked, with doors and stairs."""
    rooms: list[tuple[list[Cell], Shape]] = field(default_factory=list)
    """Each is in one piece."""
    doors: dict[Cell, SurveyedDoor] = field(default_factory=dict)
    stairs: dict[Cell, Literal["entrance", "descent"]] = field(default_factory=dict)
    """The likeliest main entrance comes first."""
    notes: list[tuple[Cell, str]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def infer_rooms(self) -> None:
        """For maps that name none: a room is wherever the floor is two cells wide or more."""
        clear = self.floor - _hung_doors(self).keys()
        wide: set[Cell] = set()
        for x, y in clear:
            if (x + 1, y) in clear and (x, y + 1) in clear and (x + 1, y + 1) in clear:
                wide.update(((x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)))
        self.rooms = [(piece, "square") for piece in pieces(wide)]

    def give_rooms_to(self, labels: Mapping[Cell, str]) -> None:
        """Share out a room that has several labels, and make one of a corridor that has a label."""
        rooms: list[tuple[list[Cell], Shape]] = []
        for cells, shape in self.rooms:
            inside = {cell: labels[cell] for cell in cells if cell in labels}
            several = len(set(inside.values())) > 1
            parts = _nearest(inside, set(cells), len(cells)) if several else [cells]
            rooms += [(part, shape) for part in parts]
        narrow = self.floor - self.doors.keys() - {cell for cells, _ in rooms for cell in cells}
        outside = {cell: label for cell, label in labels.items() if cell in narrow}
        self.rooms = rooms + [(part, "square") for part in _nearest(outside, narrow, 3)]


def _nearest(labels: Mapping[Cell, str], floor: set[Cell], reach: int) -> list[list[Cell]]:
    """For each label, the cells within `reach` steps that are no nearer to another."""
    found = {cell: (label, 0) for cell, label in labels.items()}
    queue = list(found)
    parts: dict[str, list[Cell]] = {}
    for cell in queue:
        label, steps = found[cell]
        parts.setdefault(label, []).append(cell)
        for near in beside(cell) if steps < reach else ():
            if near in floor and near not in found:
                found[near] = label, steps + 1
                queue.append(near)
    return [piece for part in parts.values() for piece in pieces(part)]


def check_size(width: int, height: int, name: str) -> None:
    if max(width, height) > limits.FLOOR_SIDE:
        raise LimitError(
            f"{name}: the map is {width:,} by {height:,} cells, and the limit is "
            f"{limits.FLOOR_SIDE:,} each way. Use a smaller one."
        )


def trace(survey: Survey) -> Sketch:
    """Every cell of floor ends up in just one space, doorway or flight of stairs."""
    if not survey.floor:
        raise FileError(f"{survey.name}: the map has no floor. Check that it is the right file.")
    left, top, right, bottom = bounds(survey.floor)
    check_size(right - left + 1, bottom - top + 1, survey.name)
    check_areas(len(survey.rooms), 0, survey.name)
    sketch = Sketch(warnings=survey.warnings)
    steps = _hung_doors(survey)
    in_rooms = {cell for cells, _ in survey.rooms for cell in cells}
    flights = {
        cell
        for cell in survey.stairs
        if len(near := [other for other in beside(cell) if other in survey.floor]) == 1
        and not (near[0] in steps or near[0] in survey.stairs or cell in in_rooms)
    }
    owner = _spaces(survey, sketch, survey.floor - steps.keys() - flights)
    idle = [c for c, s in steps.items() if owner[ahead(c, s)] is owner[ahead(c, s, -1)]]
    for cell in idle:
        owner[cell] = owner[ahead(cell, steps.pop(cell))]
        owner[cell].cells.append(cell)
    for cell, step in steps.items():
        way = sketch.doorway(owner[ahead(cell, step, -1)], owner[ahead(cell, step)], cell, step)
        door = survey.doors[cell]
        way.kind, way.style, way.band = door.kind, door.style, door.band
        way.name, way.notes = door.name, door.notes
    join_touching(sketch, owner)
    if lost := [cell for cell in survey.doors if cell not in steps]:
        sketch.warnings.append(
            f"{english.capital(english.some(len(lost), 'door'))} did not stand in a wall between "
            "two areas, and became plain floor."
        )
    for cell, kind in survey.stairs.items():
        home = cell if cell in owner else next(c for c in beside(cell) if c in owner)
        step = towards(home, cell) if cell in flights else _way_out(cell, survey.floor)
        sketch.stairs.append(Stair(owner[home], cell, step, kind))
    _place_notes(survey.notes, owner, sketch)
    return sketch


def _hung_doors(survey: Survey) -> dict[Cell, Cell]:
    """The step through each door that has floor before and behind it, and wall on each side."""
    doors = {cell for cell in survey.doors if cell not in survey.stairs}
    steps: dict[Cell, Cell] = {}
    queue = in_reading_order(doors)
    for cell in queue:
        if cell not in doors:
            continue
        clear = [
            step
            for step, other in zip(COMPASS, beside(cell), strict=True)
            if other in survey.floor and other not in doors
        ]
        if len(clear) == 2 and clear[0] == back(clear[1]):
            meant = survey.doors[cell].step
            steps[cell] = meant if meant in clear else max(clear)
        else:
            doors.remove(cell)
            steps.pop(cell, None)
            queue += [other for other in beside(cell) if other in steps]
    return steps


def _spaces(survey: Survey, sketch: Sketch, free: set[Cell]) -> dict[Cell, Space]:
    for cells, shape in survey.rooms:
        for piece in [cells] if free.issuperset(cells) else pieces(free.intersection(cells)):
            sketch.room(piece, shape if len(piece) == len(cells) else "square")
            free.difference_update(piece)
    webs = pieces(free)
    check_areas(len(sketch.spaces), len(webs), survey.name)
    found = [stretch for web in webs for stretch in stretches(web, survey.floor)]
    check_areas(len(sketch.spaces), len(found), survey.name)
    for stretch in found:
        sketch.passage(stretch)
    return {cell: space for space in sketch.spaces for cell in space.cells}


def _way_out(cell: Cell, floor: set[Cell]) -> Cell:
    """Stairs among other floor run towards a wall, and away from floor, if they can."""

    def fitness(step: Cell) -> tuple[bool, bool, bool]:
        sides = (ahead(cell, across(step), n) in floor for n in (-1, 1))
        return ahead(cell, step) not in floor, ahead(cell, step, -1) in floor, all(sides)

    return max(COMPASS, key=fitness)


def _place_notes(
    notes: Iterable[tuple[Cell, str]], owner: dict[Cell, Space], sketch: Sketch
) -> None:
    """A note that is not on or beside any floor is kept with the floor's own."""
    gathered: dict[Space | None, dict[str, None]] = {}
    for cell, text in notes:
        space = next((owner[near] for near in (cell, *beside(cell)) if near in owner), None)
        gathered.setdefault(space, {})[text] = None
    for space, texts in gathered.items():
        if space:
            space.note = "\n".join(texts)
        else:
            sketch.notes = "\n".join(texts)
