"""Giving an area other cells. Every door is kept, and corridors make way and find it again."""

from collections.abc import Collection

from undercroft.adventure.places import Link
from undercroft.adventure.vocabulary import STEPS, Cell
from undercroft.drawing.canvas import Canvas, distance
from undercroft.drawing.seating import STILL, Stretch, carry_terrain, lift_mouths, put_mouth, reseat
from undercroft.drawing.ties import Tie, is_bare, lifted, lifted_corridor, matters, retie
from undercroft.errors import OptionError
from undercroft.generator.layouts.grid import across, ahead, beside, pieces, with_margin


def put_room(canvas: Canvas, room: str, cells: set[Cell], stretch: Stretch = STILL) -> None:
    """`cells` must be clear of `immovable` ones, but for those that the room has already."""
    floor, old = canvas.areas[room].floor, set(canvas.areas[room].cells)
    zone = with_margin(cells - old)
    ground = canvas.ground(floor)
    loose = {
        k.id for k in canvas.links_at(room) if canvas.is_level(k) and not _fits(k, room, cells)
    }
    loose |= {k.id for c, k in ground.doorways.items() if c in zone and room not in (k.a, k.b)}
    touched = {area for cell, area in ground.owner.items() if cell in zone}
    touched |= {area for link in loose for area in (canvas.links[link].a, canvas.links[link].b)}
    corridors = _merged(canvas, sorted(a for a in touched if not canvas.is_room(a)))
    tips = {cell for corridor in corridors for cell in canvas.tips(corridor)}

    mouths = lift_mouths(canvas, room, stretch)
    ties: list[Tie] = []
    staying = []
    for corridor in corridors:
        ends = {end for tie in ties for end in (tie.a, tie.b)}
        if corridor not in ends and _only_runs_through(canvas, corridor):
            ties.append(lifted_corridor(canvas, corridor))
        else:
            staying.append(corridor)
    for corridor in staying:
        mouths += lift_mouths(canvas, corridor)
        loose |= _cut_back(canvas, corridor, zone)
    ties += (lifted(canvas, link) for link in sorted(loose) if link in canvas.links)

    canvas.set_cells(room, cells)
    carry_terrain(canvas, floor, old, cells, stretch)
    for tie in sorted(ties, key=lambda tie: _gap(canvas, tie)):
        retie(canvas, tie)
    for corridor in staying:
        prune(canvas, corridor, tips | {c for m, _ in mouths for c in (m.cell, *beside(m.cell))})
    reseat(canvas, room, stretch)
    for corridor in corridors:
        if corridor in canvas.areas:
            reseat(canvas, corridor)
    for mouth, in_a_wall in mouths:
        put_mouth(canvas, mouth, in_a_wall)


def immovable(canvas: Canvas, room: str) -> dict[Cell, str]:
    """The cells that a room cannot be given, and the area that needs each for a floor or a wall."""
    area = canvas.areas[room]
    ground = canvas.ground(area.floor)
    fixed = {cell: other for cell, other in ground.owner.items() if canvas.is_room(other)}
    needed = {
        near: other
        for cell, other in (ground.mouths | fixed).items()
        if other != room
        for near in with_margin([cell])
    }
    own = set(area.cells)
    return {cell: other for cell, other in needed.items() if cell not in own}


def prune(canvas: Canvas, corridor: str, spared: Collection[Cell]) -> None:
    """Fills in the stubs that lead to where a door used to be."""
    cells = set(canvas.areas[corridor].cells)
    keep = {*spared, *(link.ends[link.a != corridor] for link in canvas.links_at(corridor))}
    queue = sorted(cells)
    for cell in queue:
        onward = [near for near in beside(cell) if near in cells]
        if cell in cells and cell not in keep and len(onward) == 1:
            cells.remove(cell)
            queue += onward
    canvas.set_cells(corridor, cells)


def _fits(link: Link, room: str, cells: set[Cell]) -> bool:
    if link.ends[link.a != room] not in cells:
        return False
    side = across(STEPS[link.direction])
    return not link.cell or all(ahead(link.cell, side, n) not in cells for n in (-1, 0, 1))


def _merged(canvas: Canvas, corridors: list[str]) -> list[str]:
    """Stretches that open into each other become one corridor, which can be dug again whole."""
    left = set(corridors)
    for name in list(canvas.links):
        link = canvas.links[name]
        if not ({link.a, link.b} <= left and link.kind == "opening" and canvas.is_level(link)):
            continue
        going = next((a for a in (link.b, link.a) if is_bare(canvas, canvas.areas[a])), None)
        twice = sum({k.a, k.b} == {link.a, link.b} for k in canvas.links.values()) > 1
        if going and not twice and not matters(canvas, link):
            kept = link.beyond(going)
            del canvas.links[name]
            for other in canvas.links_at(going):
                canvas.repoint(other.id, going, kept)
            cells = (*canvas.areas.pop(going).cells, link.cell or link.ends[0])
            canvas.set_cells(kept, (*canvas.areas[kept].cells, *cells))
            left.remove(going)
    return sorted(left)


def _only_runs_through(canvas: Canvas, corridor: str) -> bool:
    links, area = canvas.links_at(corridor), canvas.areas[corridor]
    if any(mouth.area == corridor for mouth in canvas.floors[area.floor].mouths):
        return False
    ends = {link.beyond(corridor) for link in links}
    two_doors = len(links) == len(ends) == 2 and all(map(canvas.is_level, links))
    return two_doors and not canvas.tips(corridor)


def _cut_back(canvas: Canvas, corridor: str, zone: set[Cell]) -> set[str]:
    """To its largest piece outside the zone. Returns the doors that it no longer reaches."""
    left = pieces(set(canvas.areas[corridor].cells) - zone)
    if not left:
        raise OptionError(f"{canvas.in_the_way([corridor])} Move it or erase it first.")
    kept = max(left, key=len)
    canvas.set_cells(corridor, kept)
    return {
        link.id
        for link in canvas.links_at(corridor)
        if canvas.is_level(link) and link.ends[link.a != corridor] not in kept
    }


def _gap(canvas: Canvas, tie: Tie) -> int:
    a, b = canvas.areas[tie.a].cells, canvas.areas[tie.b].cells
    return distance(a[len(a) // 2], b[len(b) // 2])
