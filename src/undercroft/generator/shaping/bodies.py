"""Fits the body of a room into the rock that is free, so that every door still leads into it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from undercroft.adventure.furniture.room import SIDES, Way, beside
from undercroft.adventure.vocabulary import Cell, Form
from undercroft.engine.streams import Stream
from undercroft.generator.layouts.grid import block, bounds

_GROWTH = 2
"""In cells: how far a room may reach beyond what the layout gave it."""
_LONGEST_NECK = 3
# Breadth by length, in cells, with the best first. A nave's length takes in its apse.
_SIZES: dict[Form, str] = {
    "closet": "22 23 33",
    "chamber": "33 34 23 44 35 45",
    "hall": "57 56 46 55 45 44 35 34",
    "gallery": "27 26 25 37 36 24 35 34",
    "nave": "58 57 56 47 46 36 55 45 35 34",
    "cell-block": "47 37 46 36 35 45 55 34 44 33",
    "crypt": "37 36 35 46 45 34 55 44 33",
    "round": "55 44 33",
    "octagon": "55 44 33 45 34",
    "cross": "57 55 46 44 35",
    "cave": "56 55 45 44 34 33",
    "yard": "66 56 55 46 45 44 34",
    "grove": "66 56 55 45 44 34 33",
    "ford": "46 36 45 35 55 44 34 33",
    "bridge": "46 36 45 35 55 44 34 33",
    "pool": "55 45 44 34 33",
    "shaft": "55 44 33",
    "stair": "35 25 34 24 45 44 33",
}
_FITTED = ("nave", "cell-block", "crypt", "pool", "shaft")
"""These fill themselves."""
_CENTRED = ("round", "octagon", "cross", "nave", "shaft")


class Door(NamedTuple):
    way: Way
    secret: bool


class Body(NamedTuple):
    left: int
    top: int
    width: int
    height: int
    apse: Cell | None = None

    def cells(self, form: Form) -> set[Cell]:
        left, top, width, height, apse = self
        cells = set(block(left, top, width, height))
        if form == "cross":
            across, down = (1 + (side >= 7) for side in (width, height))
            for x in (left, left + width - across):
                for y in (top, top + height - down):
                    cells.difference_update(block(x, y, across, down))
        elif apse and (height if apse[0] else width) > 3:
            cells.difference_update(self.corners(apse))
        return cells

    def corners(self, side: Cell | None = None) -> list[Cell]:
        """All four, or the two on one side."""
        xs, ys = (self.left, self.left + self.width - 1), (self.top, self.top + self.height - 1)
        dx, dy = side or (0, 0)
        return [(x, y) for x in ([xs[dx > 0]] if dx else xs) for y in ([ys[dy > 0]] if dy else ys)]


def fitted(
    stream: Stream,
    form: Form,
    given: Sequence[Cell],
    doors: Sequence[Door],
    is_free: Callable[[Cell], bool],
    least: int,
) -> tuple[Body, set[Cell], set[Cell]] | None:
    """The best body of `least` cells or more, its cells, and those of the necks to its doors."""
    for _, body in sorted(_candidates(stream, form, given, doors, least), key=lambda c: c[0])[:60]:
        cells = body.cells(form)
        necks = _necks(body, form, cells, doors)
        if necks is not None and all(map(is_free, cells | necks)):
            return body, cells, necks
    return None


def _candidates(
    stream: Stream, form: Form, given: Sequence[Cell], doors: Sequence[Door], least: int
) -> Iterator[tuple[float, Body]]:
    """Each with its cost: the worse its size, and the further from its doors, the more."""
    left, top, right, bottom = bounds(given)
    blank = [side for side in SIDES if all(door.way.out != side for door in doors)]
    for rank, (breadth, length) in enumerate(map(int, size) for size in _SIZES[form].split()):
        cost = rank * (2.5 if form == "closet" else 0.7) + stream.random() * 1.2
        cost += max(0, least - breadth * length)
        # Floor with nothing on it is worth less than a snug room.
        cost += 0.17 * max(0, breadth * length - least - (26 if form in _FITTED else 10))
        for width, height in dict.fromkeys(((breadth, length), (length, breadth))):
            apses: list[Cell | None] = [None]
            if form == "nave":
                apses += (side for side in blank if (width if side[0] else height) == length)
            xs = _places(0, left, right, width, doors, form in _CENTRED)
            ys = _places(1, top, bottom, height, doors, form in _CENTRED) if xs else []
            for apse in apses:
                lack = 4 * (form == "nave" and not apse)
                for x, across in xs:
                    for y, down in ys:
                        yield cost + across + down + lack, Body(x, y, width, height, apse)


def _places(
    axis: int, low: int, high: int, size: int, doors: Sequence[Door], centred: bool
) -> list[tuple[int, float]]:
    """Where a body may begin along one axis, and what each place costs."""
    places = []
    for start in range(low - _GROWTH, high + _GROWTH + 2 - size):
        end = start + size - 1
        cost = 0.25 * (max(0, low - start) + max(0, end - high))
        for (cell, out), secret in doors:
            if out[axis]:
                neck = start - cell[axis] if out[axis] < 0 else cell[axis] - end
                # A neck that ran up to a blank wall would give a secret door away.
                if not 0 <= neck <= (0 if secret else _LONGEST_NECK):
                    break
                cost += 0.45 * neck
            elif start <= cell[axis] <= end:
                cost += abs(cell[axis] - (start + end) / 2) * (0.9 if centred else 0.2)
            else:
                break
        else:
            places.append((start, cost))
    return places


def _necks(body: Body, form: Form, cells: set[Cell], doors: Sequence[Door]) -> set[Cell] | None:
    """None if a door would meet the body where it is cut or curved."""
    curved: set[Cell] = set()
    if form in ("octagon", "round", "shaft", "cross"):
        curved = set(body.corners()) | (set(block(*body[:4])) - cells)
    elif body.apse:
        (left, top), (right, bottom) = body.corners(body.apse)
        curved = set(block(left, top, right - left + 1, bottom - top + 1))
    necks: set[Cell] = set()
    for (cell, out), _ in doors:
        while cell not in cells and cell not in curved:
            necks.add(cell)
            cell = beside(cell, out, -1)
        if cell in curved:
            return None
    return necks
