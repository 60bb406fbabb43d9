"""Fits the body of a room into the rock that is free, so that every door still leads into it."""

import math
from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, islice, product
from typing import NamedTuple

from undercroft.adventure.furniture.room import SIDES, Way, beside
from undercroft.adventure.vocabulary import Cell, Form
from undercroft.engine.streams import Stream
from undercroft.generator.layouts.grid import block, bounds

_GROWTH = 2
"""In cells: how far a room may reach beyond what the layout gave it."""
_LONGEST_NECK = 3
# The least and the most cells that it would have if it were empty, and then each breadth by length
# that it may have. A nave's length takes in its apse.
_SIZES: dict[Form, tuple[int, int, str]] = {
    "closet": (4, 4, "22 23 33"),
    "chamber": (5, 12, "22 23 24 33 34 44 35 45"),
    "hall": (15, 28, "34 35 44 45 46 55 56 57"),
    "gallery": (8, 14, "24 25 26 27 35 36 37"),
    "nave": (24, 40, "34 35 45 36 55 46 47 56 57 58"),
    "cell-block": (15, 24, "33 34 35 44 36 45 37 46 55 47"),
    "crypt": (12, 21, "33 34 35 44 36 45 37 46 55"),
    "round": (9, 20, "33 44 55"),
    "octagon": (9, 20, "33 34 44 45 55"),
    "cross": (16, 30, "35 44 46 55 57"),
    "cave": (7, 18, "23 24 33 34 35 44 45 55 56"),
    "yard": (16, 30, "34 44 45 46 55 56 66"),
    "grove": (9, 22, "33 34 35 44 45 55 56 66"),
    "ford": (14, 22, "33 34 35 44 36 45 46 55"),
    "bridge": (15, 22, "33 34 35 44 36 45 46 55"),
    "pool": (14, 25, "33 34 44 45 55"),
    "shaft": (9, 20, "33 44 55"),
    "stair": (8, 14, "24 33 25 34 35 44 45"),
}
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
    for body in islice(_candidates(stream, form, given, doors, least), 60):
        cells = body.cells(form)
        necks = _necks(body, form, cells, doors)
        if necks is not None and all(map(is_free, cells | necks)):
            return body, cells, necks
    return None


def _candidates(
    stream: Stream, form: Form, given: Sequence[Cell], doors: Sequence[Door], least: int
) -> Iterator[Body]:
    """The cheapest first: the worse its size, and the further from its doors, the more it costs."""
    left, top, right, bottom = bounds(given)
    blank = [side for side in SIDES if all(door.way.out != side for door in doors)]
    waiting: list[tuple[float, int, int, Body]] = []
    for cost, number, breadth, length in sorted(_sizes(stream, form, least)):
        # No place makes a size cheaper, so most sizes need never be placed.
        while waiting and waiting[0][0] < cost:
            yield heappop(waiting)[-1]
        order = count()
        for width, height in dict.fromkeys(((breadth, length), (length, breadth))):
            apses: list[Cell | None] = [None]
            if form == "nave":
                apses += (side for side in blank if (width if side[0] else height) == length)
            xs = _places(0, left, right, width, doors, form in _CENTRED)
            ys = _places(1, top, bottom, height, doors, form in _CENTRED) if xs else []
            for apse, (x, across), (y, down) in product(apses, xs, ys):
                whole = cost + across + down + 4 * (form == "nave" and not apse)
                heappush(waiting, (whole, number, next(order), Body(x, y, width, height, apse)))
    yield from (body for *_, body in sorted(waiting))


def _sizes(stream: Stream, form: Form, least: int) -> Iterator[tuple[float, int, int, int]]:
    """The cost of each, its place in the list, its breadth and its length."""
    low, high, sizes = _SIZES[form]
    wanted = max(least, stream.between(low, high))
    for number, size in enumerate(sizes.split()):
        breadth, length = divmod(int(size), 10)
        cost = 6 * abs(math.log(breadth * length / wanted)) + stream.random() * 0.8
        yield cost + max(0, least - breadth * length), number, breadth, length


def _places(
    axis: int, low: int, high: int, size: int, doors: Sequence[Door], centred: bool
) -> list[tuple[int, float]]:
    """Where a body may begin along one axis, and what each place costs."""
    places = []
    first, last = low - _GROWTH, high + _GROWTH + 1 - size
    for (cell, out), secret in doors:
        # A neck that ran up to a blank wall would give a secret door away.
        at, longest = cell[axis], 0 if secret else _LONGEST_NECK
        if out[axis] < 0:
            first, last = max(first, at), min(last, at + longest)
        elif out[axis] > 0:
            first, last = max(first, at + 1 - size - longest), min(last, at + 1 - size)
        else:
            first, last = max(first, at + 1 - size), min(last, at)
    for start in range(first, last + 1):
        end = start + size - 1
        cost = 0.25 * (max(0, low - start) + max(0, end - high))
        for (cell, out), _ in doors:
            if out[axis]:
                cost += 0.35 * (start - cell[axis] if out[axis] < 0 else cell[axis] - end)
            else:
                cost += abs(cell[axis] - (start + end) / 2) * (0.9 if centred else 0.2)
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
