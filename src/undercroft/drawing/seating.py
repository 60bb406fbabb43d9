"""Keeping furniture, stairs, water and ways out in place when their area changes shape."""

import math
from collections.abc import Collection, Iterable
from typing import NamedTuple

from undercroft.adventure.places import Mouth
from undercroft.adventure.vocabulary import STEPS, Cell
from undercroft.drawing.canvas import Canvas, distance
from undercroft.generator.layouts.grid import ahead, in_reading_order

Box = tuple[int, int, int, int]
"""The least x and y of some cells, then the greatest."""


class Stretch(NamedTuple):
    """Takes what is in one box to the same place in another."""

    old: Box = (0, 0, 0, 0)
    new: Box = (0, 0, 0, 0)

    def point(self, point: tuple[float, float]) -> tuple[float, float]:
        def along(axis: int) -> float:
            old, new = (box[axis + 2] - box[axis] + 1 for box in self)
            return round(self.new[axis] + (point[axis] - self.old[axis]) * new / old, 3)

        return along(0), along(1)

    def cell(self, cell: Cell) -> Cell:
        x, y = self.point((cell[0] + 0.5, cell[1] + 0.5))
        return math.floor(x), math.floor(y)

    def source(self, cell: Cell) -> Cell:
        return Stretch(self.new, self.old).cell(cell)


STILL = Stretch()


def reseat(canvas: Canvas, area: str, stretch: Stretch = STILL) -> None:
    """Stairs and furniture whose cell has gone take the nearest that is free."""
    cells = canvas.areas[area].cells
    free, links = set(cells), canvas.links_at(area)
    doorsteps = {link.ends[link.a != area] for link in links if canvas.is_level(link)}

    def seat(old: Cell) -> Cell | None:
        wish = stretch.cell(old)
        cell = wish if wish in free else nearest(free - doorsteps or free, wish)
        free.difference_update([cell])
        return cell

    for link in links:
        if not canvas.is_level(link):
            ends = list(link.ends)
            ends[link.a != area] = seat(ends[link.a != area]) or cells[0]
            canvas.links[link.id] = link.model_copy(update={"ends": tuple(ends)})
    features = canvas.areas[area].features
    # Those that can stay where they are have first choice.
    placed = [(f.id, f.cell) for f in features if f.cell]
    placed.sort(key=lambda pair: stretch.cell(pair[1]) not in free)
    seats = {feature: seat(cell) for feature, cell in placed}
    moved = (f.model_copy(update={"cell": seats.get(f.id)}) for f in features)
    canvas.change(area, features=tuple(moved))


def nearest(cells: Iterable[Cell], wish: Cell) -> Cell | None:
    return min(in_reading_order(cells), key=lambda cell: distance(cell, wish), default=None)


def carry_terrain(
    canvas: Canvas, floor: int, old: Collection[Cell], new: Collection[Cell], stretch: Stretch
) -> None:
    """The water, chasm and pillars of the `old` cells go to the `new`."""
    plan, gone = canvas.floors[floor], {*old, *new}

    def carried(cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
        had = set(cells).intersection(old)
        brought = in_reading_order(cell for cell in new if stretch.source(cell) in had)
        return (*(cell for cell in cells if cell not in gone), *brought)

    stay = [(x, y) for x, y in plan.columns if (x // 1, y // 1) not in gone]
    moved = [stretch.point((x, y)) for x, y in plan.columns if (x // 1, y // 1) in old]
    columns = (*stay, *((x, y) for x, y in moved if (x // 1, y // 1) in new))
    canvas.change_floor(
        floor, water=carried(plan.water), chasm=carried(plan.chasm), columns=columns
    )


class LiftedMouth(NamedTuple):
    mouth: Mouth
    in_a_wall: bool


def lift_mouths(canvas: Canvas, area: str, stretch: Stretch = STILL) -> list[LiftedMouth]:
    """Takes an area's ways out off the map, each with the cell where it should go back."""
    place = canvas.areas[area]
    mouths = canvas.floors[place.floor].mouths
    canvas.change_floor(place.floor, mouths=tuple(m for m in mouths if m.area != area))
    return [
        LiftedMouth(m.model_copy(update={"cell": stretch.cell(m.cell)}), m.cell not in place.cells)
        for m in mouths
        if m.area == area
    ]


def put_mouth(canvas: Canvas, mouth: Mouth, in_a_wall: bool = True) -> None:
    """As near to its cell as it can be. With no free wall, it is a stair within the area."""
    area = canvas.areas[mouth.area]
    ground = canvas.ground(area.floor)
    walls = [
        (distance(wall, mouth.cell), heading != mouth.direction, wall, heading)
        for cell in (area.cells if in_a_wall else ())
        for heading, step in STEPS.items()
        if ground.is_wall(wall := ahead(cell, step), step) and ahead(wall, step) not in ground.taken
    ]
    if walls:
        _, _, wall, heading = min(walls)
        mouth = mouth.model_copy(update={"cell": wall, "direction": heading})
    else:
        free = set(area.cells) - {feature.cell for feature in area.features}
        mouth = mouth.model_copy(update={"cell": nearest(free or area.cells, mouth.cell)})
    mouths = [*canvas.floors[area.floor].mouths, mouth]
    mouths.sort(key=lambda one: (one.area != canvas.before.entrance, one.kind != "entrance"))
    canvas.change_floor(area.floor, mouths=tuple(mouths))
