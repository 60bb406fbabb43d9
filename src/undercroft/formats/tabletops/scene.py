"""A floor as a tabletop wants it: a picture, walls, doors and lights, in 5 ft squares."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import cycle, pairwise

from undercroft import english
from undercroft.adventure.chart import Chart, Knowledge, chart, handout_areas
from undercroft.adventure.contents import Group
from undercroft.adventure.places import Area, LinkKind
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Attitude, Cell
from undercroft.render.map import Style, extent, map_svg
from undercroft.render.map.glyphs import COLUMN_RADIUS
from undercroft.render.map.outline import Line, WallOutline, door_centre, straightened, way_of
from undercroft.render.map.pen import Point
from undercroft.render.map.symbols import columns
from undercroft.render.map.tracing import SIDES, Edge, centre
from undercroft.render.picture import svg_to_png

SQUARES = 2
"""Tabletop squares to the side of a cell."""
_SHORTEST_WALL = 0.31 / SQUARES
"""In cells. Foundry's importer thins out runs of shorter segments, and bends them as it does."""
_WIDEST_LIGHT = 5
_FLAMES = ("brazier", "hearth", "campfire", "lantern", "candles")


@dataclass(frozen=True, slots=True)
class TabletopDoor:
    kind: LinkKind
    line: Line
    """Two points, but for a secret door, which follows the wall that hides it."""


@dataclass(frozen=True, slots=True)
class Light:
    at: Point
    reach: float


@dataclass(frozen=True, slots=True)
class Counter:
    """One creature."""

    name: str
    attitude: Attitude
    square: Cell


class TabletopScene:
    """The top-left corner of the picture is (0, 0)."""

    def __init__(self, shown: Chart, true: Chart) -> None:
        """`true` is `shown` with its secret doors, and with locked doors known for such."""
        self._chart = shown
        self.name = ", ".join(filter(None, (self._chart.title, self._chart.floor_name)))
        self._view = extent(self._chart)
        self.width, self.height = self._view.width * SQUARES, self._view.height * SQUARES

        outline = WallOutline(true)
        doors = list(_doors(outline))
        joints = {end for door in doors for end in (door.line[0], door.line[-1])}
        walls = [
            *(_thinned(straightened(loop), joints) for loop in outline.loops),
            *map(straightened, _chained(outline.partitions)),
            *map(_pillar, columns(outline)),
            *_bay_walls(shown),
        ]
        self.walls = [[self._square(point) for point in wall] for wall in walls]
        self.doors = [
            TabletopDoor(door.kind, [self._square(point) for point in _thinned(door.line, joints)])
            for door in doors
        ]
        self.pins: dict[str, Point] = {}
        """The middle of each area, by its id."""
        self.counters: list[Counter] = []
        self.lights = [
            Light(self._square(light.at), round(light.reach * SQUARES, 1))
            for light in _lights(self._chart, outline)
        ]

    def people(self, areas: Iterable[Area]) -> None:
        """Give each area a pin, and each creature a square, as clear of furniture as may be."""
        cluttered = {*self._chart.chasm, *(piece.cell for piece in self._chart.furniture)}
        for area in areas:
            middle = [sum(axis) / len(area.cells) for axis in zip(*area.cells, strict=True)]
            cells = sorted(area.cells, key=lambda cell: (math.dist(cell, middle), cell))
            self.pins[area.id] = self._square(centre(cells[0]))
            # The pin's own cell comes last, or tokens would cover it.
            cells = sorted([*cells[1:], cells[0]], key=cluttered.__contains__)
            corners = (self._square(cell) for cell in cells)
            squares = cycle(
                (int(x) + dx, int(y) + dy)
                for x, y in corners
                for dy in range(SQUARES)
                for dx in range(SQUARES)
            )
            self.counters += (
                Counter(name, group.attitude, next(squares))
                for group in area.groups
                for name in _names(group)
            )

    def picture(self, pixels: int, style: Style) -> bytes:
        """A PNG with `pixels` to the side of a square."""
        svg = map_svg(
            self._chart, style=style, framed=False, window=self._view, grid=5, tabletop=True
        )
        return svg_to_png(svg, self.width * pixels, self.height * pixels)

    def _square(self, point: Point) -> Point:
        return (
            round((point[0] - self._view.left) * SQUARES, 3),
            round((point[1] - self._view.top) * SQUARES, 3),
        )


def _names(group: Group) -> list[str]:
    names = [english.capital(kind.singular) for kind in group.members for _ in range(kind.count)]
    return [group.leader or names[0], *names[1:]]


def whole_floor(site: Site, floor: int) -> TabletopScene:
    """Every room, since the tabletop's own fog hides what has not been found.

    The picture has no numbers, traps or hidden things. In it a locked door looks like any other,
    and there is plain rock where a secret door is.
    """
    seen = Knowledge(site.areas, numbered=False)
    true = replace(seen, found=site.links, tried=site.links)
    return TabletopScene(chart(site, floor, seen), chart(site, floor, true))


def without_secret_doors(site: Site) -> Site:
    """For a table that has no fog: nor is anything left that lies only behind them."""
    adventure, shown = site.adventure, handout_areas(site)
    floors = (
        floor.model_copy(update={"mouths": tuple(m for m in floor.mouths if m.area in shown)})
        for floor in adventure.floors
    )
    links = (way for way in adventure.links if not way.secret and way.a in shown and way.b in shown)
    areas = (area for area in adventure.areas if area.id in shown)
    parts = {"floors": tuple(floors), "areas": tuple(areas), "links": tuple(links)}
    return Site(adventure.model_copy(update=parts))


def _doors(outline: WallOutline) -> Iterator[TabletopDoor]:
    for door in outline.chart.doorways:
        way = way_of(door)
        if door.kind == "secret":
            yield from (TabletopDoor("secret", screen) for screen in outline.screens(door))
        elif way and door.kind not in ("opening", "stairs", "trapdoor"):
            (x, y), (dx, dy) = door_centre(door), way.out
            yield TabletopDoor(door.kind, [(x + dy / 2, y - dx / 2), (x - dy / 2, y + dx / 2)])


def _thinned(wall: Line, joints: set[Point]) -> Line:
    """Drop points that crowd a curve, but no corner of the grid and none that a door hangs on."""

    def needed(point: Point) -> bool:
        return (point[0] % 1 == 0 and point[1] % 1 == 0) or any(
            math.dist(point, joint) < 1e-6 for joint in joints
        )

    kept = [wall[0]]
    for n, point in enumerate(wall[1:], 2):
        if math.dist(kept[-1], point) < _SHORTEST_WALL:
            if n < len(wall) and not needed(point):
                continue
            if len(kept) > 1 and not needed(kept[-1]):
                kept.pop()
        kept.append(point)
    return kept


def _chained(pieces: list[Line]) -> list[Line]:
    """Join pieces end to start."""
    by_end: dict[Point, Line] = {}
    chains = []
    for start, end in sorted(sorted(pair) for piece in pieces for pair in pairwise(piece)):
        if (chain := by_end.pop(start, None)) is None:
            chains.append(chain := [start])
        chain.append(end)
        by_end[end] = chain
    return chains


def _pillar(at: Point) -> Line:
    angles = (n % 6 * math.tau / 6 for n in range(7))
    return [
        (at[0] + COLUMN_RADIUS * math.cos(a), at[1] + COLUMN_RADIUS * math.sin(a)) for a in angles
    ]


def _bay_walls(shown: Chart) -> list[Line]:
    """Those between a cell block's cells, or a crypt's bays. Bars stop nobody from seeing."""
    sides = {
        (Edge(piece.cell, side).start, Edge(piece.cell, side).end)
        for piece in shown.furniture
        if piece.glyph in ("cell", "bay")
        for side in (SIDES[::2] if piece.turn % 180 else SIDES[1::2])
    }
    return [list(side) for side in sorted({(min(side), max(side)) for side in sides})]


def _lights(shown: Chart, outline: WallOutline) -> Iterator[Light]:
    """A light at each flame in a lit area, and then as many more as it takes to fill the area."""
    flames = {piece.cell for piece in shown.furniture if piece.glyph in _FLAMES}
    for region in shown.regions:
        if not region.lit:
            continue
        dark = [centre(cell) for cell in region.cells]
        sources = [centre(cell) for cell in region.cells if cell in flames]
        while dark or sources:
            if sources:
                at = sources.pop()
            else:
                middle = [sum(axis) / len(dark) for axis in zip(*dark, strict=True)]
                at = min(dark, key=lambda p: (p in shown.columns, math.dist(p, middle)))
            reach = min(_WIDEST_LIGHT, max((math.dist(at, p) for p in dark), default=1) + 1)
            dark = [point for point in dark if math.dist(at, point) > reach - 0.5]
            yield Light(outline.settle(at, 0.6), reach)
