"""Which square feet of a room are still free."""

import copy
from collections.abc import Iterable, Iterator
from math import ceil, floor, sqrt
from typing import Self

from undercroft.adventure.furniture.kinds import HAIR, Box, Fitting, size_of
from undercroft.adventure.furniture.room import SIDES, Room, Way, beside
from undercroft.adventure.furniture.spots import Spot
from undercroft.adventure.vocabulary import Glyph

_DIAGONALS = ((-1, -1), (1, -1), (1, 1), (-1, 1))


def threshold(way: Way) -> Box:
    """The floor that must be clear for a door to be used."""
    return _strip(way, 6, 1)


def _strip(way: Way, depth: int, inset: int) -> Box:
    left, top, right, bottom = Box.of(way.cell)
    if way.out[0]:
        x = left if way.out[0] < 0 else right - depth
        return Box(x, top + inset, x + depth, bottom - inset)
    y = top if way.out[1] < 0 else bottom - depth
    return Box(left + inset, y, right - inset, y + depth)


class FloorSpace:
    """Each row of square feet is the bits of a number."""

    def __init__(self, room: Room) -> None:
        self._bounds = left, top, _, bottom = room.bounds
        self.margin = 2 if room.area.shape == "cave" else 1
        """From a wall's line to the nearest furniture."""
        rows = [0] * ((bottom - top) // 10)
        for x, y in room.body:
            rows[y - top // 10] |= 1023 << (x * 10 - left)
        self._rows = [row for row in rows for _ in range(10)]
        self._keep_off_walls(room)
        for way in room.thresholds:
            self.take(threshold(way))
        for cell in (*room.stairs, *room.water, *room.chasm):
            self.take(Box.of(cell, 0 if cell in room.stairs else -1))
        for column in room.columns:
            self.take(Box.about(column[0], column[1], 4, 4))

    def fits(self, box: Box) -> bool:
        return self._is_free(*box)

    def fitting(
        self, glyph: Glyph | Fitting, scale: float, spots: Iterable[Spot]
    ) -> Iterator[Spot]:
        """Those where the box of such a piece fits."""
        for x, y, turn in spots:
            width, height = size_of(glyph, turn, scale)
            across, down = width / 2 - HAIR, height / 2 - HAIR
            if self._is_free(floor(x - across), floor(y - down), ceil(x + across), ceil(y + down)):
                yield x, y, turn

    def _is_free(self, left: int, top: int, right: int, bottom: int) -> bool:
        west, north, east, south = self._bounds
        if left < west or top < north or right > east or bottom > south:
            return False
        mask = ((1 << (right - left)) - 1) << (left - west)
        for row in self._rows[top - north : bottom - north]:  # noqa: SIM110 (twice as fast)
            if row & mask != mask:
                return False
        return True

    def take(self, box: tuple[int, int, int, int]) -> None:
        (left, top, right, bottom), (west, north, _, south) = box, self._bounds
        left, rows = max(left, west), self._rows
        if left < right:
            mask = ~(((1 << (right - left)) - 1) << (left - west))
            for row in range(max(top, north) - north, min(bottom, south) - north):
                rows[row] &= mask

    def copy(self) -> Self:
        other = copy.copy(self)
        other._rows = self._rows.copy()
        return other

    def _keep_off_walls(self, room: Room) -> None:
        shape, margin = room.area.shape, self.margin
        for (dx, dy), line, start, end in room.walls:
            near = line - margin * (dx + dy > 0)
            if dx:
                self.take((near, start - margin, near + margin, end + margin))
            else:
                self.take((start - margin, near, end + margin, near + margin))
        if shape == "round":
            self._keep_in_disc()
        elif shape != "square" or room.apse:
            for cell in room.body if shape != "square" else (room.apse[0], room.apse[-1]):
                self._cut_corners(room, cell, 5 if shape == "cave" else 10)
            if room.apse:
                for cell in room.apse:
                    self.take(_strip(Way(cell, room.head), 3, 0))

    def _cut_corners(self, room: Room, cell: tuple[int, int], size: int) -> None:
        open_sides = [side for side in SIDES if beside(cell, side) not in room.body]
        for dx, dy in _DIAGONALS if len(open_sides) > 1 else ():
            if (dx, 0) in open_sides and (0, dy) in open_sides:
                x, y = (cell[0] + (dx > 0)) * 10, (cell[1] + (dy > 0)) * 10
                for step in range(2, size + 2, 2):
                    self.take(Box.about(x, y, 2 * step, 2 * (size + 3 - step)))

    def _keep_in_disc(self) -> None:
        left, top, right, bottom = self._bounds
        rx, ry = (right - left) / 2, (bottom - top) / 2
        for n in range(len(self._rows)):
            rise = max(abs(n - ry), abs(n + 1 - ry)) / (ry - 0.8)
            lost = ceil(rx - (rx - 0.8) * sqrt(max(0, 1 - rise**2)))
            self._rows[n] &= ((1 << max(0, right - left - 2 * lost)) - 1) << lost
