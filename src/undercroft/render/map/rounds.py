"""Round rooms: a disc, with a straight neck out to each doorway."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from undercroft.adventure.vocabulary import Cell
from undercroft.render.map.pen import Point
from undercroft.render.map.tracing import Edge, beside

# Just short of the cells' edge, so that a disc never passes exactly through a corner of the grid.
_CLEARANCE = 0.00437
_CHORD = 0.2


@dataclass(frozen=True, slots=True)
class Disc:
    x: float
    y: float
    rx: float
    ry: float

    def reach(self, point: Point) -> float:
        """0 at the centre and 1 on the rim."""
        return math.hypot((point[0] - self.x) / self.rx, (point[1] - self.y) / self.ry)

    def angle(self, point: Point) -> float:
        return math.atan2((point[1] - self.y) / self.ry, (point[0] - self.x) / self.rx)

    def arc(self, start: float, sweep: float) -> list[Point]:
        """Points clockwise along the rim, both ends included."""
        steps = max(1, int(sweep * (self.rx + self.ry) / 2 / _CHORD))
        angles = (start + sweep * step / steps for step in range(steps + 1))
        return [(self.x + self.rx * math.cos(a), self.y + self.ry * math.sin(a)) for a in angles]

    def crossings(self, start: Point, end: Point) -> list[tuple[Point, bool]]:
        """Where a line crosses the rim, in order, and whether it is then going in."""
        px, py = (start[0] - self.x) / self.rx, (start[1] - self.y) / self.ry
        dx, dy = (end[0] - start[0]) / self.rx, (end[1] - start[1]) / self.ry
        a, b = dx * dx + dy * dy, px * dx + py * dy
        square = b * b - a * (px * px + py * py - 1)
        if square <= 0:
            return []
        roots = (((-b - math.sqrt(square)) / a, True), ((-b + math.sqrt(square)) / a, False))
        return [
            ((start[0] + t * (end[0] - start[0]), start[1] + t * (end[1] - start[1])), inward)
            for t, inward in roots
            if 0 <= t < 1
        ]

    def pull_in(self, point: Point, margin: float) -> Point:
        """The nearest place to `point`, on its spoke, that is `margin` clear of the rim."""
        limit = max(0.0, 1 - margin / min(self.rx, self.ry))
        if (reach := self.reach(point)) <= limit:
            return point
        share = limit / reach
        return self.x + (point[0] - self.x) * share, self.y + (point[1] - self.y) * share

    def neck(self, way: Edge, room: Collection[Cell]) -> list[Cell]:
        """The cells that carry a doorway in from the room's edge until it meets the disc."""
        inward = (-way.out[0], -way.out[1])
        cells = []
        cell = way.cell
        while cell in room:
            cells.append(cell)
            back = Edge(cell, inward)
            x, y = back.middle
            past_centre = (x - self.x) * inward[0] + (y - self.y) * inward[1] >= 0
            if past_centre or max(self.reach(back.start), self.reach(back.end)) < 1:
                break
            cell = beside(cell, inward)
        return cells

    def rim_across(self, way: Edge) -> list[Point]:
        """The piece of the rim that a doorway's neck cuts away."""
        depth = 2 * max(self.rx, self.ry) + 2
        ends = []
        for x, y in (way.start, way.end):
            dx, dy = way.out
            hits = self.crossings((x + dx, y + dy), (x - dx * depth, y - dy * depth))
            abreast = (x, self.y) if dy else (self.x, y)
            ends.append(self.angle(hits[0][0] if hits else abreast))
        return self.arc(ends[0], (ends[1] - ends[0]) % math.tau)


def inscribe(room: Collection[Cell], floor: Collection[Cell], ways: Iterable[Edge]) -> Disc | None:
    """The disc of a room, or None if its cells are too few or too far from round."""
    xs, ys = [x for x, _ in room], [y for _, y in room]
    left, top, right, bottom = min(xs), min(ys), max(xs) + 1, max(ys) + 1
    width, height = right - left, bottom - top
    if min(width, height) < 2 or len(room) < 0.5 * width * height:
        return None
    disc = Disc((left + right) / 2, (top + bottom) / 2, width / 2, height / 2)
    doorways = {way.beyond for way in ways}
    share = 1.0
    # A passage may cut the corner of the room's square, and the disc must then stop short of it.
    for cell in ((x, y) for x in range(left, right) for y in range(top, bottom)):
        if cell in floor and cell not in room:
            x, y = cell
            nearest = (min(max(disc.x, x), x + 1), min(max(disc.y, y), y + 1))
            gap = 0 if cell in doorways else 0.2 / min(disc.rx, disc.ry)
            share = min(share, disc.reach(nearest) - gap)
    if share < 0.7:
        return None
    return Disc(disc.x, disc.y, disc.rx * share - _CLEARANCE, disc.ry * share - _CLEARANCE)
