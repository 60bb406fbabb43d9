"""Rubbing out squares, doors and furniture."""

from undercroft.adventure.model import Adventure
from undercroft.adventure.vocabulary import Cell
from undercroft.drawing.canvas import Canvas, Drawn
from undercroft.drawing.deleting import delete
from undercroft.drawing.rooms import cells_of
from undercroft.drawing.seating import Box
from undercroft.drawing.splitting import cut, open_where_touching
from undercroft.drawing.ties import lifted, retie
from undercroft.errors import OptionError


def erase(adventure: Adventure, floor: int, box: Box) -> Drawn:
    """A box of one square takes what stands on that square, and leaves the floor under it."""
    canvas, cells = Canvas(adventure), set(cells_of(box))
    ground = canvas.ground(floor)
    if len(cells) == 1 and (drawn := _erase_from(canvas, floor, box[:2])):
        return drawn
    if cells.isdisjoint(ground.owner) and cells.isdisjoint(ground.doorways):
        raise OptionError("There is nothing there to erase.")
    touched = [
        canvas.areas[a] for a in sorted({ground.owner[c] for c in cells & ground.owner.keys()})
    ]
    whole = [area.id for area in touched if cells.issuperset(area.cells)]
    doors = [link.id for cell, link in ground.doorways.items() if cell in cells]
    drawn = delete(adventure, areas=whole, links=doors)
    canvas = Canvas(drawn.adventure)
    left: list[str] = []
    doorless: dict[str, bool] = {}
    for area in touched:
        if area.id not in whole:
            pieces, stranded = cut(canvas, area.id, cells)
            left += pieces
            doorless |= {k: doorless.get(k, True) and area.kind == "room" for k in stranded}
    # A room that has been cut back keeps its doors. A corridor is meant to be cut off.
    ties = [(lifted(canvas, link), kept) for link, kept in doorless.items()]
    for tie, kept in ties:
        if kept or canvas.contact(tie.a, tie.b):
            retie(canvas, tie)
    open_where_touching(canvas, left)
    return Drawn(canvas.adventure(), said=drawn.said)


def remove_link(adventure: Adventure, link: str) -> Drawn:
    """Areas that met with no doorway get a wall, at the cost of the corridor's or the smaller's."""
    canvas = Canvas(adventure)
    old = canvas.link(link)
    if old.cell or not canvas.is_level(old):
        return delete(adventure, links=[link])
    losing = min(old.a, old.b, key=lambda a: (canvas.is_room(a), len(canvas.areas[a].cells)))
    area = canvas.areas[losing]
    wall = {cell for cell, _ in canvas.contact(losing, old.beyond(losing))}
    if wall.issuperset(area.cells):
        return delete(adventure, areas=[losing])
    pieces, stranded = cut(canvas, losing, wall)
    for gone in {link, *stranded}:
        del canvas.links[gone]
    open_where_touching(canvas, pieces)
    return Drawn(canvas.adventure())


def _erase_from(canvas: Canvas, floor: int, cell: Cell) -> Drawn | None:
    adventure, mouths = canvas.before, canvas.floors[floor].mouths
    if mouth := next((mouth for mouth in mouths if mouth.cell == cell), None):
        if mouth.area == adventure.entrance and mouth.kind == "entrance":
            raise OptionError("That is the way in. Make another room the entrance to move it.")
        canvas.change_floor(floor, mouths=tuple(m for m in mouths if m is not mouth))
        return Drawn(canvas.adventure())
    if not (area := canvas.ground(floor).owner.get(cell)):
        return None
    for feature in canvas.areas[area].features:
        if feature.cell == cell:
            return delete(adventure, features=[feature.id])
    for link in canvas.links_at(area):
        if not canvas.is_level(link) and link.ends[link.a != area] == cell:
            return delete(adventure, links=[link.id])
    return None
