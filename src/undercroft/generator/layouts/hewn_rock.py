"""Rock from which rooms and corridors are cut, always leaving a wall between them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from operator import attrgetter

from msgspec import Struct

from undercroft.adventure.vocabulary import Cell
from undercroft.generator.layouts.grid import COMPASS, ahead, back, bounds, with_margin
from undercroft.generator.layouts.room_shapes import RoomShape
from undercroft.generator.layouts.sketch import Sketch, Space, Stair, Way

_REACH = 6


class DoorSite(Struct, frozen=True):
    """A cell of wall where a doorway could go, and the step that leaves its space by it."""

    space: Space
    cell: Cell
    step: Cell
    off_centre: float


class Tunnel(Struct, frozen=True):
    """A way that could be cut from one site to another. With no cells, they are the same one."""

    start: DoorSite
    end: DoorSite
    cells: tuple[Cell, ...]


class HewnRock:
    def __init__(self) -> None:
        self.sketch = Sketch()
        self.floor: set[Cell] = set()
        self.taken: set[Cell] = set()
        """The floor and the walls around it."""
        self.door_sites: dict[Space, dict[Cell, list[DoorSite]]] = {}
        """For each space, the door sites on each of its sides, the most central first."""

    def cut(self, cells: Iterable[Cell]) -> None:
        cells = list(cells)
        self.floor.update(cells)
        self.taken |= with_margin(cells)

    def room(self, outline: RoomShape, origin: Cell, step: Cell) -> Space:
        room = self.sketch.room(outline.cells_at(origin, step), outline.shape)
        self.sketch.columns += outline.columns_at(origin, step)
        self._open(room)
        return room

    def stair(self, door_site: DoorSite) -> None:
        self.sketch.stairs.append(Stair(door_site.space, door_site.cell, door_site.step))
        self.cut([door_site.cell])
        self.taken |= with_margin([ahead(door_site.cell, door_site.step, 2)])

    def is_whole(self, door_site: DoorSite) -> bool:
        """Whether the wall is solid here and on each side."""
        (x, y), (dx, dy) = door_site.cell, door_site.step
        return self.floor.isdisjoint(((x, y), (x - dy, y - dx), (x + dy, y + dx)))

    def cells_for(
        self, door_site: DoorSite, corridor: int, outline: RoomShape
    ) -> list[Cell] | None:
        """What a room at the end of so long a corridor would take up, if there is space for it."""
        run = [ahead(door_site.cell, door_site.step, n) for n in range(1, _span(corridor) + 1)]
        if not self.taken.isdisjoint(run) or not self.is_whole(door_site):
            return None
        cells = outline.cells_at(run[-1], door_site.step)
        return cells if self.taken.isdisjoint(cells) else None

    def extend(self, door_site: DoorSite, corridor: int, outline: RoomShape) -> Space:
        """Cut what `cells_for` found space for."""
        start, step, span = door_site.cell, door_site.step, _span(corridor)
        room = self.room(outline, ahead(start, step, span), step)
        end = DoorSite(room, ahead(start, step, span - 1), back(step), 0)
        self.lay_out_floors(
            Tunnel(door_site, end, tuple(ahead(start, step, n + 1) for n in range(corridor)))
        )
        return room

    def can_dig(self, tunnel: Tunnel) -> bool:
        return (
            self.taken.isdisjoint(tunnel.cells)
            and self.is_whole(tunnel.start)
            and self.is_whole(tunnel.end)
        )

    def lay_out_floors(self, tunnel: Tunnel) -> list[Way]:
        start, end = tunnel.start, tunnel.end
        self.cut((start.cell, end.cell, *tunnel.cells))
        if not tunnel.cells:
            return [self.sketch.doorway(start.space, end.space, start.cell, start.step)]
        passage = self.sketch.passage(tunnel.cells)
        if start.step == back(end.step):
            self._open(passage)
        return [
            self.sketch.doorway(start.space, passage, start.cell, start.step),
            self.sketch.doorway(passage, end.space, end.cell, back(end.step)),
        ]

    def tunnels(self) -> Iterator[Tunnel]:
        """Every short way, straight or with one bend, that could join two spaces."""
        door_sites = {
            (door_site.cell, door_site.step): door_site
            for sides in self.door_sites.values()
            for side in sides.values()
            for door_site in side
            if self.is_whole(door_site)
        }
        crossed: dict[Cell, list[tuple[DoorSite, tuple[Cell, ...]]]] = defaultdict(list)
        for (cell, step), door_site in door_sites.items():
            facing, forward = back(step), step > (0, 0)
            if forward and (other := door_sites.get((cell, facing))):
                yield Tunnel(door_site, other, ())
            run: tuple[Cell, ...] = ()
            for _ in range(_REACH):
                cell = cell[0] + step[0], cell[1] + step[1]
                if cell in self.taken:
                    if run and forward and (other := door_sites.get((cell, facing))):
                        yield Tunnel(door_site, other, run)
                    break
                for other, leg in crossed.get(cell, ()):
                    if other.space is not door_site.space and other.step not in (step, facing):
                        yield Tunnel(door_site, other, (*run, cell, *leg))
                if door_site.off_centre <= 1:
                    crossed[cell].append((door_site, run))
                run = (*run, cell)

    def _open(self, space: Space) -> None:
        left, top, right, bottom = bounds(space.cells)
        if len(space.cells) == (right - left + 1) * (bottom - top + 1):
            self.floor.update(space.cells)
            self.taken.update(product(range(left - 1, right + 2), range(top - 1, bottom + 2)))
        else:
            self.cut(space.cells)
        edges = (top, right, bottom, left)
        self.door_sites[space] = {}
        for step, edge in zip(COMPASS, edges, strict=True):
            axis = 0 if step[0] else 1
            middle = (top + bottom) / 2 if step[0] else (left + right) / 2
            side = [
                DoorSite(space, ahead(cell, step), step, abs(cell[1 - axis] - middle))
                for cell in space.cells
                if cell[axis] == edge
            ]
            side.sort(key=attrgetter("off_centre"))
            self.door_sites[space][step] = side[:1] if space.shape == "round" else side


def _span(corridor: int) -> int:
    """From a door site to the first cell of the next room. A corridor has a doorway at each end."""
    return corridor + 2 if corridor else 1
