"""Stairs, trapdoors and the floors that they lead to."""

from typing import Literal

from undercroft import limits
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Floor
from undercroft.adventure.vocabulary import OPPOSITE, Cell, Direction
from undercroft.drawing.canvas import Canvas, Drawn
from undercroft.drawing.furniture import free_cells
from undercroft.drawing.seating import nearest
from undercroft.errors import OptionError
from undercroft.generator.layouts.grid import block, with_margin

StairKind = Literal["down", "up", "trapdoor"]


def place_stairs(adventure: Adventure, floor: int, cell: Cell, kind: StairKind) -> Drawn:
    """They come out at the same place on the next floor, which gains a landing if it needs one."""
    canvas = Canvas(adventure)
    area = canvas.ground(floor).owner.get(cell)
    if area is None:
        raise OptionError("Stairs go in a room or a corridor. Choose a square of its floor.")
    if cell not in free_cells(canvas, area):
        raise OptionError("Something stands there already. Choose a free square.")
    heading: Direction = "up" if kind == "up" else "down"
    other = floor + (1 if heading == (_onward(canvas) or heading) else -1)
    if other < 1:
        raise OptionError(
            f"There is no floor {'above' if heading == 'up' else 'below'} floor 1. "
            "For stairs to the outside, choose “The way in”."
        )
    said = ""
    if other not in canvas.floors:
        limits.within(other, limits.FLOORS, "floors")
        like = canvas.floors[floor]
        canvas.floors[other] = Floor(number=other, level=like.level, price=like.price)
        said = f"Floor {other} was added. "
    ground, landing = canvas.ground(other), block(cell[0] - 1, cell[1] - 1, 3, 3)
    if ground.taken.isdisjoint(with_margin(landing)):
        far, end = canvas.add_area(other, landing, "square", room=True), cell
    else:
        far = ground.owner[nearest(ground.owner, cell) or cell]
        end = _seat(canvas, far, cell)
    link = _link(canvas, (area, far), (cell, end), heading, trapdoor=kind == "trapdoor")
    said += f"This leads to {canvas.named(far)}, on floor {other}."
    return Drawn(canvas.adventure(), f"link/{link}", said)


def add_floor(adventure: Adventure) -> Drawn:
    """With a landing, and stairs to it from the room of the last floor that is furthest in."""
    canvas = Canvas(adventure)
    last, depths = max(canvas.floors), canvas.depths()
    areas = [a for a in adventure.areas if a.floor == last and free_cells(canvas, a.id)]
    if not areas:
        raise OptionError(f"Floor {last} has no free square for stairs. Add a room to it first.")
    area = max(areas, key=lambda a: (a.kind == "room", depths.get(a.id, -1)))
    kind: StairKind = "up" if _onward(canvas) == "up" else "down"
    drawn = place_stairs(adventure, last, _seat(canvas, area.id, area.cells[-1]), kind)
    said = f"Floor {last + 1} begins with a landing. Its stairs are in {canvas.named(area.id)}."
    return Drawn(drawn.adventure, f"area/{drawn.adventure.areas[-1].id}", said)


def join_floors(adventure: Adventure, a: str, b: str) -> Drawn:
    canvas = Canvas(adventure)
    a, b = sorted((a, b), key=lambda area: canvas.areas[area].floor)
    start = _seat(canvas, a, canvas.areas[b].cells[0])
    link = _link(canvas, (a, b), (start, _seat(canvas, b, start)), _onward(canvas) or "down")
    return Drawn(canvas.adventure(), f"link/{link}", "They are joined by stairs.")


def _onward(canvas: Canvas) -> Direction | None:
    """The way to the floors of higher numbers, which in a tower is up."""
    for link in canvas.links.values():
        start, end = canvas.areas[link.a].floor, canvas.areas[link.b].floor
        if start != end and link.direction in ("up", "down"):
            return link.direction if start < end else OPPOSITE[link.direction]
    return "down" if len(canvas.floors) > 1 else None


def _seat(canvas: Canvas, area: str, wish: Cell) -> Cell:
    free = free_cells(canvas, area)
    doorsteps = {link.ends[link.a != area] for link in canvas.links_at(area)}
    if not (cell := nearest(free - doorsteps or free, wish)):
        raise OptionError(f"There is no free square for stairs in {canvas.named(area)}.")
    return cell


def _link(
    canvas: Canvas,
    areas: tuple[str, str],
    ends: tuple[Cell, Cell],
    heading: Direction,
    *,
    trapdoor: bool = False,
) -> str:
    """Stairs start from the floor of the lower number, as the generator takes them to."""
    if not trapdoor and canvas.areas[areas[0]].floor > canvas.areas[areas[1]].floor:
        areas, ends, heading = (areas[1], areas[0]), (ends[1], ends[0]), OPPOSITE[heading]
    link = canvas.new_link(*areas, "trapdoor" if trapdoor else "stairs")
    canvas.links[link.id] = link.model_copy(update={"ends": ends, "direction": heading})
    return link.id
