"""Taking cells from an area, which may leave it in pieces."""

from collections.abc import Collection

from undercroft.adventure.vocabulary import Cell
from undercroft.drawing.canvas import Canvas, distance
from undercroft.drawing.seating import lift_mouths, put_mouth, reseat
from undercroft.generator.layouts.grid import beside, pieces


def cut(canvas: Canvas, area: str, cells: Collection[Cell]) -> tuple[list[str], list[str]]:
    """Returns its pieces, and the doors that none reaches. Some of it must be left.

    The largest piece keeps the area's number and contents, and the others are new and blank.
    """
    old = canvas.areas[area]
    main, *others = sorted(pieces(set(old.cells).difference(cells)), key=len, reverse=True)
    mouths = lift_mouths(canvas, area)
    canvas.set_cells(area, main)
    owner = dict.fromkeys(main, area)
    for piece in others:
        new = canvas.add_area(old.floor, piece, old.shape, room=old.kind == "room")
        owner |= dict.fromkeys(piece, new)
    stranded = []
    for link in canvas.links_at(area):
        if (end := link.ends[link.a != area]) in owner:
            canvas.repoint(link.id, area, owner[end])
        elif canvas.is_level(link):
            stranded.append(link.id)
    reseat(canvas, area)
    for mouth, in_a_wall in mouths:
        home = owner[min(owner, key=lambda cell: distance(cell, mouth.cell))]
        home = area if area == canvas.before.entrance else home
        put_mouth(canvas, mouth.model_copy(update={"area": home}), in_a_wall)
    return list(dict.fromkeys(owner.values())), stranded


def open_where_touching(canvas: Canvas, areas: Collection[str]) -> None:
    """A cave or a wide passage may meet its neighbour all along a side, and so may its pieces."""
    for area in areas:
        owner = canvas.ground(canvas.areas[area].floor).owner
        joined = {area, *(link.beyond(area) for link in canvas.links_at(area) if not link.cell)}
        for cell in canvas.areas[area].cells:
            for near in beside(cell):
                if (other := owner.get(near, area)) not in joined:
                    canvas.hang(canvas.new_link(area, other), area, other, (cell, near))
                    joined.add(other)
