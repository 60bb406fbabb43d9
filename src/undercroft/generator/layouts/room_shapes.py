"""The shapes of built rooms, as seen by someone who stands just inside the door.

A cell is (across, along): the door is behind (0, 0), and the room runs away from it.
"""

from dataclasses import dataclass
from math import cos, pi, sin

from undercroft.adventure.places import Shape
from undercroft.adventure.vocabulary import Cell
from undercroft.engine.streams import Stream
from undercroft.generator.layouts.grid import across, block

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class RoomShape:
    cells: tuple[Cell, ...]
    shape: Shape = "square"
    columns: tuple[Point, ...] = ()

    def cells_at(self, origin: Cell, step: Cell) -> list[Cell]:
        """Entered at `origin` by a `step`. The opposite step gives the mirror image."""
        (x, y), (dx, dy) = origin, step
        if dx:
            return [(x + v * dx, y + u) for u, v in self.cells]
        return [(x + u, y + v * dy) for u, v in self.cells]

    def columns_at(self, origin: Cell, step: Cell) -> list[Point]:
        (x, y), (dx, dy), (sx, sy) = origin, step, across(step)
        return [
            (round(x + 0.5 + u * sx + v * dx, 3), round(y + 0.5 + u * sy + v * dy, 3))
            for u, v in self.columns
        ]


def _box(width: int, depth: int) -> list[Cell]:
    return block(-(width // 2), 0, width, depth)


def plain(width: int, depth: int) -> RoomShape:
    return RoomShape(tuple(_box(width, depth)))


def pillared(width: int, depth: int, *, apse: bool = False) -> RoomShape:
    aisle = width // 2 - 0.5
    rows = [row - 0.5 for row in range(1, depth)]
    rows = rows[::2] if depth % 2 == 0 else rows
    end = block(1 - width // 2, depth, width - 2, 1) if apse else []
    columns = tuple((side, row) for row in rows for side in (-aisle, aisle))
    return RoomShape((*_box(width, depth), *end), columns=columns)


def rotunda(size: int, columns: int = 0) -> RoomShape:
    radius = size / 2 - 1
    turns = [2 * pi * (index + 0.5) / columns for index in range(columns)]
    ring = tuple((radius * cos(turn), size // 2 + radius * sin(turn)) for turn in turns)
    return RoomShape(tuple(_box(size, size)), "round", ring)


def notched(width: int, depth: int, notch: int, corners: str) -> RoomShape:
    """A box with squares cut from some corners: near left and right `ab`, far ones `cd`."""
    left, right, far = -(width // 2), width - width // 2 - notch, depth - notch
    at = {"a": (left, 0), "b": (right, 0), "c": (left, far), "d": (right, far)}
    cut = {cell for corner in corners for cell in block(*at[corner], notch, notch)}
    return RoomShape(tuple(cell for cell in _box(width, depth) if cell not in cut))


def alcoved(depth: int) -> RoomShape:
    niches = [(side, row) for row in range(1, depth - 1, 2) for side in (-2, 2)]
    return RoomShape((*_box(3, depth), *niches))


_SMALL = (plain(3, 3), plain(3, 3), plain(3, 2), plain(2, 3), plain(3, 4), plain(4, 3))
_MIDDLING = (plain(3, 4), plain(3, 5), plain(5, 3), plain(4, 4), plain(5, 4), plain(4, 5))
_HALLS = (pillared(5, 5), pillared(5, 6), pillared(5, 4), plain(5, 5), plain(7, 4))
_ROUND = (rotunda(3), rotunda(5), rotunda(5), rotunda(5, 8))
_ODD = (
    *(notched(5, 5, 1, "abcd"), notched(5, 4, 1, "cd"), notched(5, 4, 1, "ab")),
    *(notched(5, 5, 2, "c"), notched(5, 5, 2, "d"), notched(5, 4, 2, "d"), alcoved(5)),
)
FIRST = (plain(3, 3), plain(5, 3), plain(3, 4), pillared(5, 4), notched(5, 4, 1, "ab"), rotunda(5))
LAST = (
    *(pillared(5, 6, apse=True), pillared(7, 6, apse=True), pillared(5, 7), rotunda(7, 8)),
    *(rotunda(7, 12), notched(7, 7, 2, "abcd"), notched(7, 6, 1, "abcd")),
)


def any_outline(stream: Stream) -> RoomShape:
    family = stream.weighted((_SMALL, _MIDDLING, _HALLS, _ROUND, _ODD), (24, 28, 15, 14, 19))
    return stream.pick(family)
