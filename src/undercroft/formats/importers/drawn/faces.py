"""The pieces into which walls and doors cut the plane, and what lies beside each."""

from collections import deque
from itertools import pairwise

import shapely
from shapely import LineString, Point, Polygon, STRtree

from undercroft.formats.importers.drawn.drawing import Portal

SLIP = 0.4
"""A gap narrower than this was not meant."""
PILLAR = 1.5
"""The area, in squares, below which something that stands free is a pillar."""
_OUTSIDE = -1


class Faces:
    def __init__(self, lines: list[LineString], portals: list[Portal]) -> None:
        self.all: list[Polygon] = list(shapely.get_parts(shapely.polygonize(lines)))
        shapely.prepare(self.all)
        tree = STRtree(self.all)
        self.entered = {
            int(face)
            for portal in portals
            if portal.kind != "window"
            for point in portal.sides
            for face in tree.query(Point(point))
            if shapely.contains_xy(self.all[face], *point)
        }
        beside: dict[frozenset[tuple[float, ...]], list[int]] = {}
        for n, face in enumerate(self.all):
            for ring in (face.exterior, *face.interiors):
                for stroke in pairwise(ring.coords):
                    beside.setdefault(frozenset(stroke), []).append(n)
        self.borders: dict[int, list[tuple[int, LineString]]] = {_OUTSIDE: []}
        self.borders |= {n: [] for n in range(len(self.all))}
        for line in lines:
            if faces := beside.get(frozenset(line.coords[:2])):
                a, b = [*faces, _OUTSIDE][:2]
                self.borders[a].append((b, line))
                self.borders[b].append((a, line))

    def enclosed(self) -> set[int]:
        """Floor has a way in, or else lies across a wall from the outside or from rock."""
        is_floor = {_OUTSIDE: False} | dict.fromkeys(sorted(self.entered), True)
        queue = deque(is_floor)
        while queue:
            face = queue.popleft()
            for other, _ in self.borders[face]:
                if other not in is_floor:
                    is_floor[other] = not is_floor[face]
                    queue.append(other)
        return {face for face, floor in is_floor.items() if floor}

    def is_pillar(self, face: int, floors: set[int]) -> bool:
        around = {other for other, _ in self.borders[face]}
        return self.all[face].area < PILLAR and len(around) == 1 and around <= floors

    def hidden_doors(self) -> list[tuple[Portal, list[LineString]]]:
        """A doorway that is walled up at both ends is how a tabletop is given a secret door."""
        floors, found = self.enclosed(), []
        for n, face in enumerate(self.all):
            if n in self.entered or not 2 < face.area < 10 or len(self.borders[n]) != 4:
                continue
            ends = [line for other, line in self.borders[n] if other in floors]
            if len(ends) != 2 or ends[0].distance(ends[1]) < 1 or max(e.length for e in ends) > 3:
                continue
            a, b = (end.centroid for end in ends)
            x, y = round((a.x + b.x) / 2), round((a.y + b.y) / 2)
            dx, dy = (0, 2) if abs(a.x - b.x) > abs(a.y - b.y) else (2, 0)
            leaf = LineString([(x - dx, y - dy), (x + dx, y + dy)]).intersection(face)
            if isinstance(leaf, LineString) and leaf.length > SLIP:
                (ax, ay), (bx, by) = leaf.coords[0], leaf.coords[-1]
                found.append((Portal((ax, ay), (bx, by), "secret"), ends))
        return found
