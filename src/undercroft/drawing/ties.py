"""A way between two areas that has no place on the map yet, and the digging of it."""

from collections.abc import Collection
from dataclasses import dataclass

from undercroft.adventure.integrity import effects_held, holders
from undercroft.adventure.places import Area, Link, Shape
from undercroft.adventure.vocabulary import Cell
from undercroft.drawing.canvas import Canvas
from undercroft.drawing.routing import route
from undercroft.drawing.writing import writing_in
from undercroft.errors import OptionError

_OLD_WAY = 1.4
"""How much longer a corridor may be for keeping to where it ran."""


@dataclass(frozen=True)
class Tie:
    a: str
    b: str
    near: Link
    """The door at `a`."""
    far: Link | None = None
    """The door at `b`, if there is room for two."""
    corridor: Area | None = None
    """What ran between them."""
    grows: str = ""
    """`a` or `b`, if that is a corridor which is to take the new cells."""
    along: Collection[Cell] = ()


def lifted(canvas: Canvas, link: str) -> Tie:
    """Takes a door off the map. It will be hung again at the end that is nearer the entrance."""
    depths, near = canvas.depths(), canvas.links.pop(link)
    a, b = sorted((near.a, near.b), key=lambda area: depths.get(area, len(depths)))
    grows = next((area for area in (b, a) if not canvas.is_room(area)), "")
    return Tie(a, b, near, grows=grows, along=[near.cell] if near.cell else ())


def lifted_corridor(canvas: Canvas, area: str) -> Tie:
    """Takes off the map a corridor that only runs from one door to another."""
    near, far = (canvas.links.pop(link.id) for link in canvas.links_at(area))
    corridor = canvas.areas[area]
    canvas.set_cells(area, ())
    along = [*corridor.cells, *(link.cell for link in (near, far) if link.cell)]
    return Tie(near.beyond(area), far.beyond(area), near, far, corridor, along=along)


def retie(canvas: Canvas, tie: Tie, starts: Collection[Cell] = ()) -> None:
    """Joins again what was joined, or raises `OptionError`."""
    if not tie.corridor and (contact := canvas.contact(tie.a, tie.b)):
        canvas.hang(tie.near, tie.a, tie.b, contact[len(contact) // 2])
        return
    both = tie.far and matters(canvas, tie.near) and matters(canvas, tie.far)
    least = 3 if both else 2 if tie.corridor and not is_bare(canvas, tie.corridor) else 1
    if not dig_tie(canvas, tie, _OLD_WAY, least, starts):
        raise OptionError(
            f"That would leave no way between {canvas.named(tie.a)} and {canvas.named(tie.b)}. "
            "Leave more space, or erase the way between them first."
        )


def dig_tie(
    canvas: Canvas, tie: Tie, stray: float = 1, least: int = 1, starts: Collection[Cell] = ()
) -> bool:
    """False if there is no way, and then nothing is changed."""
    a, b = canvas.areas[tie.a], canvas.areas[tie.b]
    ground = canvas.ground(a.floor)
    path = route(ground, starts or a.cells, b.cells, along=tie.along, stray=stray, least=least)
    if path is None:
        return False
    if len(path) == 3:
        doors = (tie.near, tie.far or tie.near)
        canvas.hang(max(doors, key=lambda door: _weight(canvas, door)), a.id, b.id, path)
        if tie.corridor:
            del canvas.areas[tie.corridor.id]
    elif tie.grows == b.id:
        canvas.set_cells(b.id, (*b.cells, *path[2:]))
        canvas.hang(tie.near, a.id, b.id, path[:3])
    elif tie.grows == a.id:
        canvas.set_cells(a.id, (*a.cells, *path[:-2]))
        canvas.hang(tie.near, a.id, b.id, path[-3:])
    else:
        _dig_corridor(canvas, tie, path)
    return True


def _dig_corridor(canvas: Canvas, tie: Tie, path: list[Cell]) -> None:
    a, b = canvas.areas[tie.a], canvas.areas[tie.b]
    near, far = tie.near, tie.far or canvas.new_link(a.id, b.id)
    # The corridor begins after a doorway, unless it merely branches off another.
    first = 2 if a.kind == "room" or near.kind != "opening" else 1
    last = 2 if b.kind == "room" or far.kind != "opening" else 1
    if first + last == len(path):
        if _weight(canvas, near) >= _weight(canvas, far):
            last, far = 1, _doorless(canvas, far)
        else:
            first, near = 1, _doorless(canvas, near)
    if tie.corridor:
        canvas.set_cells(corridor := tie.corridor.id, path[first:-last])
    else:
        shape: Shape = "cave" if a.shape == b.shape == "cave" else "square"
        corridor = canvas.add_area(a.floor, path[first:-last], shape, room=False)
    canvas.hang(near, a.id, corridor, path[: first + 1])
    canvas.hang(far, corridor, b.id, path[-last - 1 :])


def _doorless(canvas: Canvas, link: Link) -> Link:
    gap = {"kind": "opening", "style": "plain", "name": ""}
    return link if matters(canvas, link) else link.model_copy(update=gap)


def _weight(canvas: Canvas, link: Link) -> tuple[bool, bool]:
    return matters(canvas, link), link.kind != "opening"


def matters(canvas: Canvas, link: Link) -> bool:
    """Whether play or its author would miss it."""
    if link.kind not in ("opening", "door") or link.notes or writing_in(link):
        return True
    return any(
        link.id in (getattr(effect, "link", ""), *getattr(effect, "links", ()))
        for _, holder in holders(canvas.before)
        for effect in effects_held(holder)
    )


def is_bare(canvas: Canvas, area: Area) -> bool:
    """It is a corridor that nothing would miss."""
    mouths = (mouth.area for mouth in canvas.floors[area.floor].mouths)
    if area.kind == "room" or area.id in (canvas.before.entrance, canvas.before.goal, *mouths):
        return False
    stairs = any(not canvas.is_level(link) for link in canvas.links_at(area.id))
    return not (stairs or area.things or area.rules or area.locked or writing_in(area))
