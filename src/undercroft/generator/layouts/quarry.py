"""Rock from which rooms and corridors are cut, always leaving a wall between them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from undercroft.adventure.vocabulary import Cell
from undercroft.generator.layouts.grid import COMPASS, across, ahead, back, bounds, with_margin
from undercroft.generator.layouts.outlines import Outline
from undercroft.generator.layouts.sketch import Sketch, Space, Stair, Way

_REACH = 6


class Sill(NamedTuple):
    """A cell of wall where a doorway could go, and the step that leaves its space by it."""

    space: Space
    cell: Cell
    step: Cell
    off_centre: float


@dataclass(frozen=True, slots=True)
class Tunnel:
    """A way that could be cut from one sill to another. With no cells, they are the same one."""

    start: Sill
    end: Sill
    cells: tuple[Cell, ...]


class Quarry:
    def __init__(self) -> None:
        self.sketch = Sketch()
        self.floor: set[Cell] = set()
        self.taken: set[Cell] = set()
        """The floor and the walls around it."""
        self.sills: dict[Space, dict[Cell, list[Sill]]] = {}
        """For each space, the sills on each of its sides, the most central first."""

    def cut(self, cells: Iterable[Cell]) -> None:
        cells = list(cells)
        self.floor.update(cells)
        self.taken |= with_margin(cells)

    def room(self, outline: Outline, origin: Cell, step: Cell) -> Space:
        room = self.sketch.room(outline.cells_at(origin, step), outline.shape)
        self.sketch.columns += outline.columns_at(origin, step)
        self._open(room)
        return room

    def stair(self, sill: Sill) -> None:
        self.sketch.stairs.append(Stair(sill.space, sill.cell, sill.step))
        self.cut([sill.cell])
        self.taken |= with_margin([ahead(sill.cell, sill.step, 2)])

    def is_whole(self, sill: Sill) -> bool:
        """Whether the wall is solid here and on each side."""
        (x, y), (dx, dy) = sill.cell, across(sill.step)
        return self.floor.isdisjoint([(x + dx * n, y + dy * n) for n in (0, -1, 1)])

    def cells_for(self, sill: Sill, corridor: int, outline: Outline) -> list[Cell] | None:
        """What a room at the end of so long a corridor would take up, if there is space for it."""
        run = [ahead(sill.cell, sill.step, n) for n in range(1, _span(corridor) + 1)]
        if not self.taken.isdisjoint(run) or not self.is_whole(sill):
            return None
        cells = outline.cells_at(run[-1], sill.step)
        return cells if self.taken.isdisjoint(cells) else None

    def extend(self, sill: Sill, corridor: int, outline: Outline) -> Space:
        """Cut what `cells_for` found space for."""
        start, step, span = sill.cell, sill.step, _span(corridor)
        room = self.room(outline, ahead(start, step, span), step)
        end = Sill(room, ahead(start, step, span - 1), back(step), 0)
        self.dig(Tunnel(sill, end, tuple(ahead(start, step, n + 1) for n in range(corridor))))
        return room

    def can_dig(self, tunnel: Tunnel) -> bool:
        return (
            self.taken.isdisjoint(tunnel.cells)
            and self.is_whole(tunnel.start)
            and self.is_whole(tunnel.end)
        )

    def dig(self, tunnel: Tunnel) -> list[Way]:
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
        sills = {
            (sill.cell, sill.step): sill
            for sides in self.sills.values()
            for side in sides.values()
            for sill in side
            if self.is_whole(sill)
        }
        crossed: dict[Cell, list[tuple[Sill, tuple[Cell, ...]]]] = defaultdict(list)
        for (cell, step), sill in sills.items():
            facing, forward = back(step), step > (0, 0)
            if forward and (other := sills.get((cell, facing))):
                yield Tunnel(sill, other, ())
            run: tuple[Cell, ...] = ()
            for _ in range(_REACH):
                cell = ahead(cell, step)
                if cell in self.taken:
                    if run and forward and (other := sills.get((cell, facing))):
                        yield Tunnel(sill, other, run)
                    break
                for other, leg in crossed[cell]:
                    if other.space is not sill.space and other.step not in (step, facing):
                        yield Tunnel(sill, other, (*run, cell, *leg))
                if sill.off_centre <= 1:
                    crossed[cell].append((sill, run))
                run = (*run, cell)

    def _open(self, space: Space) -> None:
        self.cut(space.cells)
        left, top, right, bottom = bounds(space.cells)
        edges = (top, right, bottom, left)
        self.sills[space] = {}
        for step, edge in zip(COMPASS, edges, strict=True):
            axis = 0 if step[0] else 1
            middle = (top + bottom) / 2 if step[0] else (left + right) / 2
            side = [
                Sill(space, ahead(cell, step), step, abs(cell[1 - axis] - middle))
                for cell in space.cells
                if cell[axis] == edge
            ]
            side.sort(key=lambda sill: sill.off_centre)
            self.sills[space][step] = side[:1] if space.shape == "round" else side


def _span(corridor: int) -> int:
    """From a sill to the first cell of the next room. A corridor has a doorway at each end."""
    return corridor + 2 if corridor else 1
