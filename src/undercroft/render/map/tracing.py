"""The edge of a set of cells, and how to make it look like living rock."""

import math
from collections.abc import Collection
from typing import NamedTuple

from undercroft.adventure.vocabulary import Cell
from undercroft.render.map.pen import Point, noise

SIDES: tuple[Cell, ...] = ((0, -1), (1, 0), (0, 1), (-1, 0))
_START: dict[Cell, Cell] = {(0, -1): (0, 0), (1, 0): (1, 0), (0, 1): (1, 1), (-1, 0): (0, 1)}
_SHORTEST = 0.16
"""In cells. Tabletops cannot follow finer detail, and their walls must lie on the drawn ones."""


class Edge(NamedTuple):
    """One side of a cell, walked with the cell on the right hand."""

    cell: Cell
    out: Cell

    @property
    def start(self) -> Cell:
        return beside(self.cell, _START[self.out])

    @property
    def end(self) -> Cell:
        return beside(self.start, (-self.out[1], self.out[0]))

    @property
    def middle(self) -> Point:
        return self.cell[0] + 0.5 + self.out[0] / 2, self.cell[1] + 0.5 + self.out[1] / 2

    @property
    def beyond(self) -> Cell:
        return beside(self.cell, self.out)


def beside(cell: Cell, step: Cell) -> Cell:
    return cell[0] + step[0], cell[1] + step[1]


def centre(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


def trace(cells: Collection[Cell]) -> list[list[Edge]]:
    """Closed loops round `cells`. Cells that meet only at a corner stay apart."""
    edges = [
        Edge((x, y), out)
        for x, y in sorted(cells)
        for out in SIDES
        if (x + out[0], y + out[1]) not in cells
    ]
    left = set(edges)
    loops = []
    for edge in edges:
        loop = []
        while edge in left:
            left.remove(edge)
            loop.append(edge)
            edge = _following(edge, cells)
        if loop:
            loops.append(loop)
    return loops


def _following(edge: Edge, cells: Collection[Cell]) -> Edge:
    along = (-edge.out[1], edge.out[0])
    ahead = beside(edge.cell, along)
    if ahead not in cells:
        return Edge(edge.cell, along)
    if (round_the_corner := beside(ahead, edge.out)) not in cells:
        return Edge(ahead, edge.out)
    return Edge(round_the_corner, (-along[0], -along[1]))


def worn_corner(before: Edge, after: Edge, roughness: float) -> Point:
    """The corner between two edges, cut so that a staircase of cells reads as a slope."""
    (x, y), (ax, ay), (bx, by) = after.start, before.middle, after.middle
    push = (noise(x, y, 1) - 0.3) * 0.13 * roughness
    return (
        0.24 * x + 0.38 * (ax + bx) + push * (before.out[0] + after.out[0]),
        0.24 * y + 0.38 * (ay + by) + push * (before.out[1] + after.out[1]),
    )


def worn_edge(edge: Edge, start: Point, end: Point, roughness: float) -> list[Point]:
    """The points between `start` and `end`, on a wall that bulges and is chipped."""
    (x, y), (dx, dy) = edge.middle, edge.out
    bulge = (noise(x, y, 2) - 0.3) * 0.26 * roughness
    middle = (x + dx * bulge, y + dy * bulge)
    if not roughness:
        return [middle]

    def chip(corner: Point, salt: int) -> list[Point]:
        depth = (noise(x, y, salt) - 0.4) * 0.13 * roughness
        cx, cy = (corner[0] + middle[0]) / 2 + dx * depth, (corner[1] + middle[1]) / 2 + dy * depth
        crowded = min(math.dist((cx, cy), end) for end in (corner, middle)) < _SHORTEST
        return [] if crowded else [(cx, cy)]

    return [*chip(start, 3), middle, *chip(end, 4)]
