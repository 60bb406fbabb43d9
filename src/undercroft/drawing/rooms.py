"""Adding, moving and reshaping rooms. Each is given a wall where it would touch another."""

from collections.abc import Collection, Container
from itertools import product

from undercroft import limits
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import signed
from undercroft.adventure.places import Area, Shape
from undercroft.adventure.vocabulary import Cell
from undercroft.drawing.canvas import Canvas, Drawn, distance
from undercroft.drawing.rerouting import immovable, put_room
from undercroft.drawing.seating import Box, Stretch
from undercroft.drawing.splitting import cut, open_where_touching
from undercroft.drawing.ties import Tie, dig_tie, is_bare, lifted, retie
from undercroft.errors import OptionError
from undercroft.generator.layouts.grid import ahead, block, bounds, pieces, with_margin

_NUDGES = sorted(product(range(-2, 3), repeat=2), key=lambda by: (abs(by[0]) + abs(by[1]), by))
_NUDGES_TRIED = 5
_TRIMMED = "It was trimmed to leave a wall."


def cells_of(box: Box) -> list[Cell]:
    left, top, right, bottom = box
    width, depth = right - left + 1, bottom - top + 1
    limits.within(max(width, depth), limits.BOX_SIDE, "squares along a side")
    if min(width, depth) < 1:
        raise OptionError("That has no squares in it. Make it at least one square each way.")
    return block(left, top, width, depth)


def add_room(adventure: Adventure, floor: int, box: Box, shape: Shape = "square") -> Drawn:
    """A corridor that it is drawn over, or at the end of, leads into it."""
    canvas, wished = Canvas(adventure), cells_of(box)
    ground, reach = canvas.ground(floor), with_margin(with_margin(wished))
    about = {ground.owner[cell] for cell in reach if cell in ground.owner}
    met = [
        area
        for area in sorted(about)
        if not canvas.is_room(area)
        and (reach & canvas.tips(area) or not set(wished).isdisjoint(canvas.areas[area].cells))
    ]
    fixed = {c: k.a for c, k in ground.doorways.items() if k.a not in met and k.b not in met}
    fixed |= {cell: area for cell, area in ground.owner.items() if area not in met} | ground.mouths
    cells = _fitted(wished, with_margin(fixed))
    if not cells:
        near = (fixed[cell] for cell in with_margin(wished) if cell in fixed)
        raise OptionError(f"{canvas.in_the_way(near)} Draw the room in bare rock.")
    room = canvas.add_area(floor, cells, shape, room=True)
    _lead_in(canvas, room, met)
    return Drawn(canvas.adventure(), f"area/{room}", _TRIMMED * (len(cells) < len(wished)))


def _lead_in(canvas: Canvas, room: str, corridors: list[str]) -> None:
    zone = with_margin(canvas.areas[room].cells)
    stubs: list[str] = []
    for corridor in corridors:
        if not zone.issuperset(canvas.areas[corridor].cells):
            left, stranded = cut(canvas, corridor, zone)
            stubs += left
        elif is_bare(canvas, canvas.areas[corridor]):
            stranded = [link.id for link in canvas.links_at(corridor)]
            del canvas.areas[corridor]
        else:
            raise OptionError(f"That would cover corridor {corridor}, which has something in it.")
        for link in stranded:
            canvas.repoint(link, corridor, room)
    canvas.links = {name: link for name, link in canvas.links.items() if link.a != link.b}
    floor = canvas.areas[room].floor
    loose = [link.id for link in canvas.links_at(room)]
    loose += (link.id for cell, link in canvas.ground(floor).doorways.items() if cell in zone)
    ties = [lifted(canvas, link) for link in dict.fromkeys(loose)]
    joined = {end for tie in ties if room in (tie.a, tie.b) for end in (tie.a, tie.b)}
    for tie in ties:
        retie(canvas, tie)
    open_where_touching(canvas, stubs)
    for stub in stubs:
        if stub not in joined:
            dig_tie(canvas, Tie(room, stub, canvas.new_link(room, stub, "door"), grows=stub))


def extend_room(adventure: Adventure, room: str, box: Box) -> Drawn:
    canvas, wished = Canvas(adventure), cells_of(box)
    old, blocked = _room(canvas, room).cells, immovable(canvas, room)
    whole = pieces({*old, *_fitted(wished, blocked)})
    cells = set(next(piece for piece in whole if old[0] in piece))
    if len(cells) == len(old):
        if near := [blocked[cell] for cell in wished if cell in blocked]:
            raise OptionError(f"{canvas.in_the_way(near)} Rooms need a wall between them.")
        raise OptionError(f"That is all in room {room}. Drag out past its wall to add to it.")
    put_room(canvas, room, cells)
    return Drawn(canvas.adventure(), f"area/{room}", _TRIMMED * (not cells.issuperset(wished)))


def resize_room(adventure: Adventure, room: str, box: Box) -> Drawn:
    """Its outline and all that is in it are stretched to the box."""
    canvas, wished = Canvas(adventure), cells_of(box)
    old, blocked = set(_room(canvas, room).cells), immovable(canvas, room)
    was = bounds(old)
    fitted = _largest_box(wished, {cell for cell in blocked if not _is_in(was, cell)})
    cells: set[Cell] = set()
    if fitted:
        stretch = Stretch(was, bounds(fitted))
        stretched = {cell for cell in fitted if stretch.source(cell) in old} or set(fitted)
        cells = set(_largest_piece(stretched - blocked.keys()))
    if not cells or (cells == old and box != was):
        near = [blocked[cell] for cell in wished if cell in blocked]
        cause = canvas.in_the_way(near) if near else "That leaves its shape as it is."
        raise OptionError(f"{cause} Try another size.")
    put_room(canvas, room, cells, stretch)
    return Drawn(canvas.adventure(), f"area/{room}", _TRIMMED * (len(fitted) < len(wished)))


def move_room(adventure: Adventure, room: str, by: Cell) -> Drawn:
    """A room that would touch another, or cut off a corridor, stops a little short."""
    limits.within(max(map(abs, by)), limits.BOX_SIDE, "squares in one move")
    canvas = Canvas(adventure)
    old, blocked = _room(canvas, room).cells, immovable(canvas, room)
    shifts = (ahead(by, (dx, dy)) for dx, dy in _NUDGES)
    clear = [
        shift
        for shift in shifts
        if distance(shift, by) < distance((0, 0), by)
        and all(ahead(cell, shift) not in blocked for cell in old)
    ]
    near = [blocked[ahead(cell, by)] for cell in old if ahead(cell, by) in blocked]
    refusal = OptionError(
        f"{canvas.in_the_way(near)} Rooms need a wall between them."
        if near
        else f"Room {room} is there already."
    )
    for tried, shift in enumerate(clear[:_NUDGES_TRIED]):
        canvas, cells = Canvas(adventure), {ahead(cell, shift) for cell in old}
        try:
            put_room(canvas, room, cells, Stretch(bounds(old), bounds(cells)))
        except OptionError as error:
            refusal = refusal if tried else error
        else:
            said = "It was put as near as walls and corridors allow." * (shift != by)
            return Drawn(canvas.adventure(), f"area/{room}", said)
    raise refusal


def describe_area(adventure: Adventure, area: str, name: str | None, shape: Shape | None) -> Drawn:
    canvas = Canvas(adventure)
    old = canvas.area(area)
    if name is not None and name.strip() != old.name:
        canvas.areas[area] = signed(old, name=name.strip())
    canvas.change(area, shape=shape or old.shape)
    return Drawn(canvas.adventure(), f"area/{area}")


def _room(canvas: Canvas, room: str) -> Area:
    if canvas.area(room).kind != "room":
        raise OptionError(f"{room} is a corridor. Drag it to bend it, or erase part of it.")
    return canvas.areas[room]


def _is_in(box: Box, cell: Cell) -> bool:
    return box[0] <= cell[0] <= box[2] and box[1] <= cell[1] <= box[3]


def _fitted(wished: Collection[Cell], blocked: Container[Cell]) -> list[Cell]:
    """What is free of a box: a smaller box, unless that would lose much of it."""
    piece = _largest_piece([cell for cell in wished if cell not in blocked])
    box = _largest_box(wished, blocked)
    return box if len(box) >= 0.7 * len(piece) else piece


def _largest_piece(cells: Collection[Cell]) -> list[Cell]:
    return max(pieces(cells), key=len) if cells else []


def _largest_box(cells: Collection[Cell], blocked: Container[Cell]) -> list[Cell]:
    left, top, right, bottom = bounds(cells)
    best, box = 0, (0, 0, 0, 0)
    free_above = dict.fromkeys(range(left, right + 1), 0)
    for y, x in product(range(top, bottom + 1), range(left, right + 1)):
        depth = free_above[x] = 0 if (x, y) in blocked else free_above[x] + 1
        for start in range(x, left - 1, -1):
            depth = min(depth, free_above[start])
            if depth * (x - start + 1) > best:
                best, box = depth * (x - start + 1), (start, y - depth + 1, x - start + 1, depth)
    return block(*box)
