"""A room as furniture sees it: its body, its walls, its head, and the ways in."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from undercroft.adventure.furniture.kinds import Box
from undercroft.adventure.places import Area, Link
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import STEPS, Cell
from undercroft.engine.caching import cached_by_identity

SIDES: tuple[Cell, ...] = tuple(STEPS.values())
TURNS = {side: 90 * n for n, side in enumerate(SIDES)}
"""The turn that puts a thing's back to each side."""


class Way(NamedTuple):
    """A side of a cell by which a room is left."""

    cell: Cell
    out: Cell


class Wall(NamedTuple):
    """A straight length of wall, in feet."""

    side: Cell
    line: int
    start: int
    end: int


def beside(cell: Cell, step: Cell, distance: int = 1) -> Cell:
    return cell[0] + step[0] * distance, cell[1] + step[1] * distance


def body_of(cells: Collection[Cell]) -> set[Cell]:
    """All but the necks, which are one cell wide. Empty for a narrow passage."""
    whole, body = set(cells), set[Cell]()
    for x, y in whole:
        if whole.issuperset(square := ((x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1))):
            body.update(square)
    return body


def measured(cells: Collection[Cell]) -> tuple[int, int]:
    """A room's feet from west to east and from north to south, without the necks to its doors."""
    xs, ys = zip(*body_of(cells) or cells, strict=True)
    return 10 * (max(xs) - min(xs) + 1), 10 * (max(ys) - min(ys) + 1)


def apse_of(cells: Collection[Cell], side: Cell) -> list[Cell]:
    """The last row on that side, in order, if it is fit to be rounded off."""
    far = max(x * side[0] + y * side[1] for x, y in cells)
    row = sorted(cell for cell in cells if cell[0] * side[0] + cell[1] * side[1] == far)
    whole = sum(row[-1]) - sum(row[0]) + 1 == len(row)
    backed = all(beside(cell, side, -1) in cells for cell in row)
    return row if whole and backed and 2 <= len(row) <= 5 else []


def way_of(link: Link, area: str) -> Way | None:
    """None if it leads up or down."""
    near, far = link.ends if link.a == area else link.ends[::-1]
    if link.direction not in STEPS:
        return None
    step = beside(link.cell or far, near, -1)
    return Way(near, step if step in SIDES else STEPS[link.heading(area)])


class Room:
    """It knows of no secret door, so nothing that is worked out from it can betray one."""

    def __init__(self, site: Site, area: Area) -> None:
        self.area, self.cells = area, set(area.cells)
        self.body = body_of(self.cells) or self.cells
        water, chasm, columns = _ground(site)[area.floor]
        self.water, self.chasm = self.cells & water, self.cells & chasm
        self.columns = [point for cell in area.cells for point in columns.get(cell, ())]
        self.ways: list[Way] = []
        """The one that a party is likeliest to come in by is first."""
        self.stairs: set[Cell] = set()
        for mouth in site.floors[area.floor].mouths:
            if mouth.area == area.id and mouth.cell in self.cells:
                self.stairs.add(mouth.cell)
            elif mouth.area == area.id and (step := STEPS.get(mouth.direction)):
                self.ways.append(Way(beside(mouth.cell, step, -1), step))
        for link in sorted(site.links_at[area.id], key=lambda link: link.a == area.id):
            if not link.secret and (way := way_of(link, area.id)):
                self.ways.append(way)
            elif not link.secret and (link.kind != "trapdoor" or link.a == area.id):
                self.stairs.add(link.ends[link.a != area.id])
        xs, ys = zip(*self.body, strict=True)
        self.bounds = Box(min(xs) * 10, min(ys) * 10, max(xs) * 10 + 10, max(ys) * 10 + 10)
        left, top, right, bottom = self.bounds
        self.middle = (left + right) / 2, (top + bottom) / 2
        self.apse = apse_of(self.cells, STEPS[area.apse]) if area.apse in STEPS else []
        self.salt = (left * 31 + top * 17) // 10 + len(self.cells)
        """Varies what would otherwise be the same in every room."""

    @cached_property
    def thresholds(self) -> list[Way]:
        """Where the body is left: by a door, or by a neck."""
        necks = self.cells - self.body
        inner = (
            Way(cell, side)
            for neck in sorted(necks)
            for side in SIDES
            if (cell := beside(neck, side, -1)) in self.body
        )
        return [*self.ways, *(inner if self.area.shape != "cave" else self._inlets())]

    def _inlets(self) -> Iterator[Way]:
        for cell, out in self.ways:
            while cell in self.cells - self.body:
                cell = beside(cell, out, -1)
            yield Way(cell, out)

    @cached_property
    def head(self) -> Cell:
        """The side that the room looks towards: the apse, or a blank wall across from the door."""
        if self.apse and self.area.apse:
            return STEPS[self.area.apse]
        entry = self.ways[0].out if self.ways else SIDES[2]
        used = {way.out for way in self.ways}

        def fitness(side: Cell) -> tuple[bool, bool, float]:
            return side not in used, side == (-entry[0], -entry[1]), self.span(side)

        return max((side for side in SIDES if side != entry), key=fitness)

    def span(self, side: Cell) -> int:
        """In feet, from that side to the opposite one."""
        left, top, right, bottom = self.bounds
        return right - left if side[0] else bottom - top

    def at(self, across: float, down: float) -> tuple[float, float]:
        """A point that is `across` from the room's axis and `down` from its head."""
        (dx, dy), along = self.head, self.span(self.head) / 2 - down
        return self.middle[0] + dx * along - dy * across, self.middle[1] + dy * along + dx * across

    @cached_property
    def walls(self) -> list[Wall]:
        """Those with the most room for furniture come first."""
        walls, body = [], self.body
        for side in SIDES:
            (dx, dy), along = side, (abs(side[1]), abs(side[0]))
            edge = {(x, y) for x, y in body if (x + dx, y + dy) not in body}
            for cell in sorted([(x, y) for x, y in edge if (x - abs(dy), y - abs(dx)) not in edge]):
                length = 1
                while beside(cell, along, length) in edge:
                    length += 1
                fixed, start = cell if side[0] else cell[::-1]
                line = (fixed + (sum(side) > 0)) * 10
                walls.append(Wall(side, line, start * 10, (start + length) * 10))
        doors = [way.out for way in self.ways]
        return sorted(walls, key=lambda wall: wall.start - wall.end + 22 * doors.count(wall.side))


_Ground = tuple[set[Cell], set[Cell], dict[Cell, list[Sequence[float]]]]


@cached_by_identity
def _ground(site: Site) -> dict[int, _Ground]:
    """Each floor's water and chasm, and the columns that stand on or beside each cell."""
    ground: dict[int, _Ground] = {}
    for number, floor in site.floors.items():
        columns = defaultdict[Cell, list[Sequence[float]]](list)
        for x, y in floor.columns:
            columns[int(x // 1), int(y // 1)].append((x * 10, y * 10))
        ground[number] = set(floor.water), set(floor.chasm), columns
    return ground
