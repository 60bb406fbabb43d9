"""Where the walls are. The picture and the tabletops' walls both come from here."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from undercroft.adventure.chart import Chart, Doorway
from undercroft.adventure.furniture.room import apse_of, body_of
from undercroft.adventure.vocabulary import STEPS, Cell
from undercroft.render.map.pen import Point
from undercroft.render.map.rounds import Disc, inscribe
from undercroft.render.map.tracing import SIDES, Edge, beside, centre, trace, worn_corner, worn_edge

Line = list[Point]


def way_of(door: Doorway) -> Edge | None:
    """The side of its near cell that a doorway leaves by. None if it leads up or down."""
    if door.cell:
        step = (door.cell[0] - door.near[0], door.cell[1] - door.near[1])
        return Edge(door.near, step if step in SIDES else STEPS.get(door.direction, SIDES[0]))
    if door.kind in ("stairs", "trapdoor") or door.direction not in STEPS:
        return None
    return Edge(door.near, STEPS[door.direction])


class WallOutline:
    """The floor of a chart as closed loops, walked with the floor on the right hand."""

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self.floor = chart.cells()
        self.owner = {cell: n for n, region in enumerate(chart.regions) for cell in region.cells}
        self.discs: dict[int, Disc] = {}
        """By the region's place in the chart."""
        self.bodies = [body_of(region.cells) for region in chart.regions]
        self.curved: dict[Cell, dict[Point, list[Point]]] = {}
        """The cells where a corner is cut or an apse curves, and what replaces each point."""
        self._necks: dict[Disc, list[Edge]] = {}
        self._roughness: dict[Cell, float] = {}
        self._squares = set(self.floor)

        self._find_ways()
        self._shape_regions()
        self.partitions: list[Line] = [[edge.start, edge.end] for edge in self._partitions()]
        """Thin walls between areas that touch where there is no way through."""
        self.loops = self._join_discs([self._wear(loop) for loop in trace(self._squares)])

    def walls(self) -> list[Line]:
        """The loops, broken where the floor runs on into the unknown."""
        gaps = {(edge.start, edge.end) for edge in self.open_ends}
        walls = []
        for loop in self.loops:
            pieces = [[loop[0]]]
            for start, end in pairwise(loop):
                if (start, end) in gaps:
                    pieces.append([])
                pieces[-1].append(end)
            if len(pieces) > 1:
                pieces[0] = pieces.pop()[:-1] + pieces[0]
            walls += [piece for piece in pieces if len(piece) > 1]
        return walls

    def silhouette(self) -> list[Line]:
        """Loops round the whole place, with the rock between its rooms taken in."""
        core = (
            cell
            for cell in self.floor
            for disc in [self.disc_at(cell)]
            if cell not in self.curved
            if not disc or disc.pull_in(centre(cell), 0.35) == centre(cell)
        )
        # Growing by a cell closes the narrow gaps, and they stay closed on shrinking back.
        grown = {(x + dx, y + dy) for x, y in core for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        loops = []
        for loop in trace(grown):
            bends = [(a, b) for a, b in pairwise([*loop, loop[0]]) if a.out != b.out]
            corners: Line = [
                (b.start[0] - a.out[0] - b.out[0], b.start[1] - a.out[1] - b.out[1])
                for a, b in bends
            ]
            if _clockwise([*corners, corners[0]]):
                loops.append([*corners, corners[0]])
        return loops

    def screens(self, door: Doorway) -> list[Line]:
        """The lengths of wall that hide a secret door, one in each area that it joins."""
        if not (way := way_of(door)):
            return []
        faces = [way, *self._far_faces(door, way)]
        if not door.cell and not any(self.owner[face.cell] in self.discs for face in faces):
            faces = [way]
        return [self._screen(face) for face in faces]

    def settle(self, point: Point, margin: float) -> Point:
        """Where to draw a thing whose cell may lie in a corner that a round room has lost."""
        cell = math.floor(point[0]), math.floor(point[1])
        disc = self.disc_at(cell)
        return disc.pull_in(point, margin) if disc else point

    def disc_at(self, cell: Cell) -> Disc | None:
        """Of the round room whose square this cell is in."""
        disc = self.discs.get(self.owner.get(cell, -1))
        x, y = centre(cell)
        return (
            disc
            if disc and max(abs(x - disc.x) - disc.rx, abs(y - disc.y) - disc.ry) < 0.4
            else None
        )

    def ways_from(self, disc: Disc) -> list[Edge]:
        return self._necks[disc]

    def with_fringe(self, regions: Iterable[int]) -> set[Cell]:
        """The cells of regions, with the rock that their rough walls may bulge into."""
        cells: set[Cell] = set()
        for region in (self.chart.regions[n] for n in regions):
            cells.update(region.cells)
            if region.shape in ("cave", "round"):
                cells |= {beside(c, side) for c in region.cells for side in SIDES} - self.floor
        return cells

    def _screen(self, face: Edge) -> Line:
        if disc := self.disc_at(face.cell):
            return disc.rim_across(face)
        if roughness := self._roughness.get(face.cell):
            return [face.start, *worn_edge(face, face.start, face.end, roughness), face.end]
        return [face.start, face.end]

    def _far_faces(self, door: Doorway, way: Edge) -> list[Edge]:
        """The side by which the area beyond meets a doorway, if that area is shown."""
        steps = [way.out]
        if door.cell and door.far_known:
            steps += [(way.out[1], way.out[0]), (-way.out[1], -way.out[0])]
        for step in steps:
            if (cell := beside(door.cell or door.near, step)) in self.owner:
                return [Edge(cell, (-step[0], -step[1]))]
        return []

    def _find_ways(self) -> None:
        self._ways: set[Edge] = set()
        self.plain_ways: set[Edge] = set()
        """Those that are not secret."""
        self._merged: set[tuple[int, int]] = set()
        self._fixed: set[Cell] = set()
        self.open_ends: list[Edge] = []
        for door in self.chart.doorways:
            if not (way := way_of(door)):
                continue
            faces = [way, *self._far_faces(door, way)]
            self._ways.update(faces)
            self.plain_ways.update(faces if door.kind != "secret" else ())
            sides = [self.owner[face.cell] for face in faces if face.cell in self.owner]
            last = Edge(door.cell or door.near, way.out)
            if len(faces) == 1 and last.beyond not in self.floor:
                self.open_ends.append(last)
            if door.kind != "opening" or door.style != "plain":
                self._fixed.update(corner for face in faces for corner in (face.start, face.end))
            elif not door.cell:
                self._merged.update((a, b) for a in sides for b in sides)
            elif all(self.chart.regions[side].shape == "cave" for side in sides):
                self._roughness[door.cell] = 1
        for mouth in self.chart.mouths:
            step = STEPS.get(mouth.direction, SIDES[0])
            if mouth.cell not in self.owner:
                self._ways.add(way := Edge(beside(mouth.cell, (-step[0], -step[1])), step))
                self.plain_ways.add(way)
            if mouth.kind == "entrance" and beside(mouth.cell, step) not in self.floor:
                self.open_ends.append(Edge(mouth.cell, step))
                self._ways.add(self.open_ends[-1])
        self._fixed.update(corner for edge in self.open_ends for corner in (edge.start, edge.end))

    def _shape_regions(self) -> None:
        ways = defaultdict(list)
        for way in self._ways:
            ways[self.owner.get(way.cell)].append(way)
        for n, region in enumerate(self.chart.regions):
            if region.shape == "cave":
                self._roughness.update(dict.fromkeys(region.cells, 1))
            elif region.shape == "round":
                self._round_off(n, ways[n])
            elif region.shape == "octagon":
                self._cut_corners(n, {way.cell for way in ways[n]})
            elif region.apse in STEPS:
                self._curve_apse(region.cells, STEPS[region.apse], {way.cell for way in ways[n]})

    def _round_off(self, n: int, ways: list[Edge]) -> None:
        """A square body becomes a disc, and any necks that lead to it stay as they are."""
        room, body = set(self.chart.regions[n].cells), self.bodies[n]
        if body and len(body) == len({x for x, _ in body}) * len({y for _, y in body}):
            edges = (Edge(cell, side) for cell in sorted(body) for side in SIDES)
            necks = [edge for edge in edges if edge.beyond in room and edge.beyond not in body]
            room, ways = body, [way for way in ways if way.cell in body] + necks
        if disc := inscribe(room, self.floor, ways):
            self.discs[n], self._necks[disc] = disc, ways
            self._squares -= room
            self._squares.update(cell for way in ways for cell in disc.neck(way, room))
        else:
            self._roughness.update(dict.fromkeys(room, 0))

    def _cut_corners(self, n: int, doorsteps: set[Cell]) -> None:
        for cell in self.bodies[n] - doorsteps if len(self.bodies[n]) > 6 else ():
            walls = [Edge(cell, side) for side in SIDES if beside(cell, side) not in self.floor]
            for corner in {edge.start for edge in walls} & {edge.end for edge in walls}:
                self.curved[cell] = {corner: []}

    def _curve_apse(self, cells: Iterable[Cell], side: Cell, doorsteps: set[Cell]) -> None:
        row, along = apse_of(set(cells), side), (-side[1], side[0])
        row = row if sum(along) > 0 else row[::-1]
        if not row or doorsteps.intersection(row):
            return
        (x, y), half = Edge(row[0], (-along[0], -along[1])).start, len(row) / 2
        turns = (math.pi * step / (4 * len(row)) for step in range(1, 4 * len(row)))
        arc: Line = [
            (x + along[0] * across + side[0] * out, y + along[1] * across + side[1] * out)
            for across, out in ((half - half * math.cos(a), math.sin(a)) for a in turns)
        ]
        for cell in row:
            self.curved[cell] = {Edge(cell, side).start: [], Edge(cell, side).end: []}
        self.curved[row[0]][Edge(row[0], side).start] = arc

    def _partitions(self) -> Iterator[Edge]:
        for cell, here in self.owner.items():
            for out in ((1, 0), (0, 1)):
                there = self.owner.get((cell[0] + out[0], cell[1] + out[1]), here)
                if there == here or (here, there) in self._merged:
                    continue
                edge = Edge(cell, out)
                if edge not in self._ways and {cell, edge.beyond} <= self._squares:
                    self._fixed.update((edge.start, edge.end))
                    yield edge

    def _wear(self, loop: list[Edge]) -> list[tuple[Point, Cell]]:
        """A loop's points, each with the cell whose wall starts there."""
        gaps = self._ways.intersection(loop)
        wear = [
            None if edge in gaps or edge in self.open_ends else self._roughness.get(edge.cell)
            for edge in loop
        ]
        corners: list[Point] = []
        for n, edge in enumerate(loop):
            before, after = wear[n - 1], wear[n]
            if before is None or after is None or edge.start in self._fixed:
                corners.append(edge.start)
            else:
                corners.append(worn_corner(loop[n - 1], edge, min(before, after)))
        points = []
        for n, edge in enumerate(loop):
            instead = self.curved.get(edge.cell, {}).get(corners[n], [corners[n]])
            points += [(point, edge.cell) for point in instead]
            if (roughness := wear[n]) is not None:
                between = worn_edge(edge, corners[n], corners[(n + 1) % len(loop)], roughness)
                points += [(point, edge.cell) for point in between]
        return points

    def _join_discs(self, loops: list[list[tuple[Point, Cell]]]) -> list[Line]:
        """Cut the loops where they run into a disc, and join the pieces along its rim."""
        whole: list[Line] = []
        leaving: dict[Disc, dict[float, Line]] = {disc: {} for disc in self.discs.values()}
        arriving: dict[Point, Disc] = {}
        for loop in loops:
            points: Line = []
            cuts: list[tuple[int, Disc, bool]] = []
            for (start, cell), (end, _) in pairwise([*loop, loop[0]]):
                points.append(start)
                if disc := self.discs.get(self.owner.get(cell, -1)):
                    for point, inward in disc.crossings(start, end):
                        cuts.append((len(points), disc, inward))
                        points.append(point)
            for (first, left, inward), (last, met, _) in pairwise(cuts + cuts[:1]):
                if not inward:
                    piece = (points * 2)[first : last + 1 + (len(points) if last < first else 0)]
                    leaving[left][left.angle(piece[0])] = piece
                    arriving[piece[-1]] = met
            disc = self.discs.get(self.owner.get(loop[0][1], -1))
            if not cuts and not (disc and disc.reach(points[0]) < 1):
                whole.append([*points, points[0]])

        used: set[Point] = set()
        for disc, pieces in leaving.items():
            if not pieces:
                rim = disc.arc(0, math.tau)
                whole.append([*rim[:-1], rim[0]])
            for piece in pieces.values():
                points = []
                while piece[0] not in used:
                    used.add(piece[0])
                    met = arriving[piece[-1]]
                    angle = met.angle(piece[-1])
                    sweep, onward = min(((a - angle) % math.tau, a) for a in leaving[met])
                    points += piece + met.arc(angle, sweep)[1:-1]
                    piece = leaving[met][onward]
                if points:
                    whole.append([*points, points[0]])
        return whole


def _clockwise(loop: Line) -> bool:
    return sum(ax * by - bx * ay for (ax, ay), (bx, by) in pairwise(loop)) > 0


def door_centre(door: Doorway) -> Point:
    if door.cell:
        return centre(door.cell)
    way = way_of(door)
    return way.middle if way else centre(door.near)


def straightened(points: Line) -> Line:
    """The same line, without the points that lie along its straight runs."""
    bends = (
        b
        for (a, b), (_, c) in pairwise(pairwise(points))
        if not (a[0] == b[0] == c[0] or a[1] == b[1] == c[1])
    )
    return [points[0], *bends, points[-1]]
