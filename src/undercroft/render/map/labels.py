"""Finds a clear place for each room's number, each note and the party's marker."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from undercroft.adventure.vocabulary import Cell
from undercroft.render.map.outline import WallOutline
from undercroft.render.map.pen import (
    CELL,
    INK,
    WHITE,
    Point,
    line,
    safe,
    stroke,
    text,
    text_width,
    wrap,
)
from undercroft.render.map.symbols import Symbol
from undercroft.render.map.tracing import centre

_LEADING = 1.15
_NAME = 0.5
"""The size of a room's name, against that of its number."""
_WORDS = 20
"""How much worse it is to cover a word or a mark than furniture."""
_NOTE_SETTINGS = ((38, 460), (38, 370), (32, 270), (28, 180))
"""Type sizes and line widths to try, in SVG units."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def about(cls, at: Point, width: float, height: float) -> "Box":
        return cls(at[0] - width / 2, at[1] - height / 2, at[0] + width / 2, at[1] + height / 2)

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def shared(self, other: "Box") -> float:
        across = min(self.right, other.right) - max(self.left, other.left)
        return max(0, across) * max(0, min(self.bottom, other.bottom) - max(self.top, other.top))

    def cells(self) -> list[Cell]:
        columns = range(math.floor(self.left), math.ceil(self.right))
        return [
            (x, y) for x in columns for y in range(math.floor(self.top), math.ceil(self.bottom))
        ]


@dataclass(frozen=True, slots=True)
class Label:
    rows: tuple[str, ...]
    size: int
    box: Box
    note: str = ""
    """The whole of a note, which the rows may cut short."""
    points_to: Point | None = None
    """Set if there was no room inside, so that it stands on a plate in the rock."""
    name: tuple[str, ...] = ()
    """The rows of a room's name, which go under its number."""


class Placer:
    """Remembers what ground is taken."""

    def __init__(self, outline: WallOutline, symbols: Iterable[Symbol]) -> None:
        self._outline, self._water = outline, set(outline.chart.water)
        self._taken: dict[Cell, list[Box]] = defaultdict(list)
        self._worth: dict[Box, float] = {}
        self._known_spots: dict[int, list[Point]] = {}
        for symbol in symbols:
            self._take(Box.about(symbol.at, *symbol.size), 4 if symbol.legend else 1)
        for cell in outline.chart.chasm:
            self._take(Box.about(centre(cell), 1.2, 1.2), 0.25)
        for edge in outline.open_ends:
            self._take(Box.about(centre(edge.beyond), 0.8, 0.8))

    def labels(self, least: int = 0) -> list[Label]:
        regions = list(enumerate(self._outline.chart.regions))
        largest = max(least, self._largest_number())
        numbers = [
            self._named(n, largest) or self._label(n, [([region.label], size) for size in sizes])
            for n, region in regions
            if region.label
            for sizes in [(largest, 60, 44) if region.kind == "room" else (40, 32)]
        ]
        notes = [
            self._label(
                n, [(wrap(note, width, size, 6), size) for size, width in _NOTE_SETTINGS], note
            )
            for n, region in regions
            if (note := region.note.strip())
        ]
        return numbers + notes

    def _largest_number(self) -> int:
        """A large map is shrunk to fit its page. One in play is not, and must not shift."""
        if self._outline.chart.party or not self._outline.floor:
            return 66
        span = max(max(axis) - min(axis) for axis in zip(*self._outline.floor, strict=True))
        return min(140, max(66, round(span * 2.1)))

    def marker(self, region: int, size: float = 0.66, near: Point | None = None) -> Point:
        """It stands in the clear if it can, and where it hides least if it cannot."""
        spots = self._spots(region)
        if near:
            spots = sorted(spots, key=lambda spot: math.dist(spot, near))
        box = self._inside(region, spots, size, size) or self._least_hiding(region, size, size)
        return self._take(box, _WORDS).middle

    def _named(self, region: int, size: int) -> Label | None:
        """A number with the room's name under it."""
        area = self._outline.chart.regions[region]
        if not area.name.strip():
            return None
        small, spots = round(size * _NAME), sorted(self._spots(region), key=self._wet)
        whole = wrap(area.name, small * 10, small, 3)
        narrow = wrap(area.name, small * 7, small, 3)
        longest = max(text_width(word, small) for word in area.name.split())
        for rows in (whole, narrow) if longest <= small * 7 else (whole,):
            width, height = _measure(rows, small)
            width = max(width * 0.8, text_width(area.label, size) / CELL)
            height += size * 0.8 / CELL
            if box := self._inside(region, spots, width, height):
                break
        else:
            box = self._least_hiding(region, width, height)
        return Label((area.label,), size, self._take(box, _WORDS), name=tuple(rows))

    def _least_hiding(self, region: int, width: float, height: float) -> Box:
        owner, curved = self._outline.owner, self._outline.curved

        def hidden(box: Box) -> float:
            cells = box.cells()
            under = {other for cell in cells for other in self._taken.get(cell, ())}
            walled = (cell for cell in cells if owner.get(cell) != region or cell in curved)
            astray = (Box.about(centre(cell), 1, 1) for cell in walled)
            cost = sum(box.shared(other) * self._worth[other] for other in under)
            return round(cost + 2 * sum(map(box.shared, astray)), 2)

        return min(
            (Box.about(spot, width, height) for spot in self._spots(region)[:80]), key=hidden
        )

    def _label(self, region: int, settings: list[tuple[list[str], int]], note: str = "") -> Label:
        spots = sorted(self._spots(region), key=self._wet)
        for rows, size in settings:
            # Narrower lines are no gain if they lose words that the widest would keep.
            if rows[-1].endswith("…") and rows != settings[0][0]:
                continue
            if found := self._inside(region, spots, *_measure(rows, size)):
                return Label(tuple(rows), size, self._take(found, _WORDS), note)
        rows, size = settings[0] if note else settings[-1]
        width, height = _measure(rows, size)
        for spot in _spiral(spots[0]):
            box = Box.about(spot, width + 0.08, height + 0.08)
            ground = Box.about(spot, width + 0.3, height + 0.3).cells()
            if self._outline.floor.isdisjoint(ground) and self.is_clear(box):
                break
        target = min(spots, key=lambda spot: math.dist(spot, box.middle))
        return Label(tuple(rows), size, self._take(box), note, target)

    def _wet(self, spot: Point) -> bool:
        return not self._water.isdisjoint(Box.about(spot, 1, 1).cells())

    def _spots(self, region: int) -> list[Point]:
        """Points half a cell apart in a region, from its middle outwards."""
        if region in self._known_spots:
            return self._known_spots[region]
        cells = self._outline.chart.regions[region].cells
        middle = [sum(axis) / len(cells) + 0.5 for axis in zip(*cells, strict=True)]
        spots = sorted(
            (math.dist((x + dx, y + dy), middle), y + dy, x + dx)
            for x, y in cells
            for dx in ((0.5, 1) if self._outline.owner.get((x + 1, y)) == region else (0.5,))
            for dy in ((0.5, 1) if self._outline.owner.get((x, y + 1)) == region else (0.5,))
        )
        return self._known_spots.setdefault(region, [(x, y) for _, y, x in spots])

    def _inside(self, region: int, spots: list[Point], width: float, height: float) -> Box | None:
        owner, disc = self._outline.owner, self._outline.discs.get(region)
        curved = self._outline.curved
        margin = 0.3 if self._outline.chart.regions[region].shape == "cave" else 0.16
        for spot in spots:
            if not self.is_clear(box := Box.about(spot, width, height)):
                continue
            room = Box.about(spot, width + margin, height + margin)
            if any(owner.get(cell) != region or cell in curved for cell in room.cells()):
                continue
            if not (disc and any(disc.reach((x, y)) > 1 for x in room[::2] for y in room[1::2])):
                return box
        return None

    def is_clear(self, box: Box) -> bool:
        return not any(
            box.overlaps(other) for cell in box.cells() for other in self._taken.get(cell, ())
        )

    def _take(self, box: Box, worth: float = 1) -> Box:
        self._worth[box] = worth
        for cell in box.cells():
            self._taken[cell].append(box)
        return box


def _measure(rows: list[str], size: int) -> tuple[float, float]:
    width = max(text_width(row, size) for row in rows) + 4
    return width / CELL, size * (0.95 + _LEADING * (len(rows) - 1)) / CELL


def _spiral(middle: Point) -> Iterator[Point]:
    """Ever more distant points, half a cell apart."""
    for reach in count(1):
        span = range(-reach, reach + 1)
        ring = {(a, b) for n in span for edge in (-reach, reach) for a, b in ((n, edge), (edge, n))}
        for dx, dy in sorted(ring, key=lambda step: (math.hypot(*step), step)):
            yield middle[0] + dx / 2, middle[1] + dy / 2


def draw_label(label: Label, halo: str) -> str:
    box, (x, y) = label.box, label.box.middle
    parts = [f"<title>{safe(label.note)}</title>"] if label.note else []
    if label.points_to:
        tx, ty = label.points_to
        # The leader stops just inside the cell, short of whatever stands there.
        share = 0.36 / max(abs(x - tx), abs(y - ty))
        leader = line([(x, y), (tx + (x - tx) * share, ty + (y - ty) * share)])
        parts += [stroke(leader, 9, WHITE), stroke(leader, 3)]
        left, top, right, bottom = (round(side * CELL) for side in box)
        parts.append(
            f'<rect x="{left}" y="{top}" width="{right - left}" height="{bottom - top}" rx="12"'
            f' fill="{WHITE}" stroke="{INK}" stroke-width="2"/>'
        )
    face = ' font-style="italic"' if label.note else ' font-weight="bold"'
    rows = [
        (row, (n - (len(label.rows) - 1) / 2) * label.size * _LEADING, label.size, face)
        for n, row in enumerate(label.rows)
    ]
    if label.name:
        small, head = round(label.size * _NAME), (box.top - y) * CELL
        rows = [(label.rows[0], head + label.size * 0.4, label.size, face)]
        for n, row in enumerate(label.name):
            drop = head + label.size * 0.8 + (n + 0.45) * small * _LEADING
            rows.append((row, drop, small, ' font-style="italic"'))
    # A pale edge keeps the letters clear of a patterned floor.
    edge = f'stroke="{halo}" stroke-width="9" paint-order="stroke"'
    for row, drop, size, face in rows:
        parts.append(
            text(row, x * CELL, y * CELL + drop, size, face).replace('stroke="none"', edge, 1)
        )
    return f'<g class="map-label" text-anchor="middle">{"".join(parts)}</g>'
