"""Digging corridors: between two areas, along a line that was drawn, or by way of a new point."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from undercroft import limits
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import LinkKind, Shape
from undercroft.adventure.vocabulary import Cell
from undercroft.drawing.canvas import Canvas, Drawn, Ground, distance
from undercroft.drawing.rerouting import prune
from undercroft.drawing.routing import route
from undercroft.drawing.seating import lift_mouths, nearest, put_mouth, reseat
from undercroft.drawing.stairs import join_floors
from undercroft.drawing.ties import Tie, dig_tie, lifted, retie
from undercroft.errors import OptionError
from undercroft.generator.layouts.grid import ahead, beside, towards, with_margin

_STRAY = 6
"""How much it costs to leave the line that was drawn."""


def join(adventure: Adventure, a: str, b: str, door: LinkKind = "door") -> Drawn:
    """By a door if they share a wall, by stairs between floors, or else by a corridor."""
    canvas = Canvas(adventure)
    if canvas.area(a).id == canvas.area(b).id:
        raise OptionError("Choose two different rooms to join.")
    if canvas.areas[a].floor != canvas.areas[b].floor:
        return join_floors(adventure, a, b)
    _join(canvas, a, b, door)
    return _dug(canvas)


def dig(adventure: Adventure, floor: int, points: Sequence[Cell], door: LinkKind = "door") -> Drawn:
    """It opens into each area that the line crosses, and keeps a wall from those that it skirts."""
    canvas = Canvas(adventure)
    ground = canvas.ground(floor)
    line = _line(points)
    line = [*_beside_an_area(ground, line[0]), *line, *_beside_an_area(ground, line[-1])]
    parts = [(area, list(cells)) for area, cells in groupby(line, lambda c: _area_at(ground, c))]
    stops = ["", *(area for area, _ in parts), ""]
    for n, (area, cells) in enumerate(parts):
        before, after = stops[n], stops[n + 2]
        if area or (before and before == after):
            continue
        if before and after:
            _join(canvas, before, after, door, cells)
        else:
            _dead_end(canvas, floor, before or after, cells[::-1] if after else cells, door)
    if canvas.adventure() == adventure:
        raise OptionError(
            "Drag from a room out through the rock, to another room or to a dead end."
        )
    return _dug(canvas)


def bend(adventure: Adventure, corridor: str, through: Cell) -> Drawn:
    """It joins all that it joined, by way of a new point."""
    canvas = Canvas(adventure)
    old = canvas.area(corridor)
    if old.kind == "room":
        raise OptionError(f"{corridor} is a room, and cannot be bent. Move it instead.")
    links = [link.id for link in canvas.links_at(corridor) if canvas.is_level(link)]
    others = {canvas.links[link].beyond(corridor) for link in links}
    tips = {other: canvas.tips(other) for other in sorted(others) if not canvas.is_room(other)}
    ties = [lifted(canvas, link) for link in links]
    mouths = lift_mouths(canvas, corridor)
    canvas.set_cells(corridor, ())
    clear = with_margin([through]) - with_margin(canvas.ground(old.floor).taken)
    if not (point := nearest(clear, through)):
        raise OptionError("There is no space for a corridor there. Drag it into bare rock.")
    canvas.set_cells(corridor, [point])
    for n, tie in enumerate(ties):
        outward = replace(tie, a=corridor, b=tie.near.beyond(corridor), grows=corridor)
        retie(canvas, outward, [point] if n < 2 else ())
    for other, spared in tips.items():
        if not any(mouth.area == other for mouth in canvas.floors[old.floor].mouths):
            prune(canvas, other, spared)
            reseat(canvas, other)
    reseat(canvas, corridor)
    for mouth, in_a_wall in mouths:
        put_mouth(canvas, mouth, in_a_wall)
    return Drawn(canvas.adventure(), f"area/{corridor}")


def _join(canvas: Canvas, a: str, b: str, door: LinkKind, along: Sequence[Cell] = ()) -> None:
    grows = next((area for area in (a, b) if _is_carried_on(canvas, area, along)), "")
    at_a, at_b = (door if canvas.is_room(area) else "opening" for area in (a, b))
    if grows:
        tie = Tie(a, b, canvas.new_link(a, b, at_b if grows == a else at_a), grows=grows)
    else:
        tie = Tie(a, b, canvas.new_link(a, b, at_a), canvas.new_link(a, b, at_b))
    if not dig_tie(canvas, replace(tie, along=along), _STRAY if along else 1):
        raise OptionError(
            f"There is no clear way from {canvas.named(a)} to {canvas.named(b)}. "
            "Draw the corridor through whatever lies between, or move them apart."
        )


def _is_carried_on(canvas: Canvas, area: str, along: Sequence[Cell]) -> bool:
    """Whether a line starts at a corridor's dead end."""
    return not canvas.is_room(area) and bool(canvas.tips(area) & with_margin(along))


def _dead_end(canvas: Canvas, floor: int, area: str, along: list[Cell], door: LinkKind) -> None:
    near = with_margin(canvas.ground(floor).taken)
    clear = [cell for cell in along if cell not in near]
    if not area:
        if len(set(clear)) < 2:
            return
        area = canvas.add_area(floor, clear[:1], "square", room=False)
    elif not clear:
        if not (_is_carried_on(canvas, area, along) and len(along) == 1):
            return
        clear = along
    start = canvas.areas[area]
    path = route(canvas.ground(floor), start.cells, clear[-1:], along=along, stray=_STRAY)
    if path is None:
        raise OptionError("There is no space for a corridor there. Draw it through bare rock.")
    if _is_carried_on(canvas, area, along):
        canvas.set_cells(area, (*start.cells, *path))
        return
    first = 2 if start.kind == "room" else 1
    shape: Shape = "cave" if start.shape == "cave" else "square"
    corridor = canvas.add_area(floor, path[first:], shape, room=False)
    link = canvas.new_link(area, corridor, door if start.kind == "room" else "opening")
    canvas.hang(link, area, corridor, path[: first + 1])


def _dug(canvas: Canvas) -> Drawn:
    before = canvas.before
    new = [f"area/{area}" for area in canvas.areas.keys() - {area.id for area in before.areas}]
    new = new or [f"link/{k}" for k in canvas.links.keys() - {link.id for link in before.links}]
    return Drawn(canvas.adventure(), min(new, default=""))


def _line(points: Sequence[Cell]) -> list[Cell]:
    """Every cell from each point to the next, first across and then down."""
    length = sum(distance(*pair) for pair in pairwise(points))
    limits.within(length, limits.FLOOR_SIDE, "squares in one corridor")
    line = [points[0]]
    for x, y in points[1:]:
        for corner in ((x, line[-1][1]), (x, y)):
            while line[-1] != corner:
                line.append(ahead(line[-1], towards(line[-1], corner)))
    return line


def _area_at(ground: Ground, cell: Cell) -> str:
    door = ground.doorways.get(cell)
    return door.a if door else ground.owner.get(cell, "")


def _beside_an_area(ground: Ground, end: Cell) -> list[Cell]:
    """A line that stops in a wall was meant to go through it."""
    if end in ground.taken:
        return []
    return [cell for cell in beside(end) if cell in ground.owner][:1]
