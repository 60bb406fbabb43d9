"""Finding a way through the rock that breaks into nothing else.

.....#####.....      A route leaves by a doorway (1), which has rock on both sides, and
.....1---#.....      arrives by another (2). Every cell between has rock all round it.
.....###-2.....
"""

from collections.abc import Collection, Container, Iterator
from heapq import heappop, heappush

from undercroft.adventure.vocabulary import Cell
from undercroft.drawing.canvas import Ground
from undercroft.generator.layouts.grid import COMPASS, ahead, back, bounds, with_margin

_TURN = 2.0
_OFF_CENTRE = 0.3
"""For each cell by which a doorway misses the middle of its wall."""
_DETOUR = 7
"""The most cells by which a route may leave the box that holds both its ends."""
_MOST_TRIED = 100_000

_Stride = tuple[Cell, Cell]
"""A cell, and the step by which it was entered."""


def route(
    ground: Ground,
    starts: Collection[Cell],
    ends: Collection[Cell],
    *,
    along: Collection[Cell] = (),
    stray: float = 1.0,
    least: int = 1,
) -> list[Cell] | None:
    """One of `starts`, at least `least` cells to dig, and one of `ends`, which may be in rock.

    A cell that is not `along` the wished way costs `stray` times as much. `least` is 1, 2 or 3.
    """
    near, goals, wished = with_margin(ground.taken), set(ends), set(along)
    left, top, right, bottom = bounds([*starts, *ends, *along])
    across = range(left - _DETOUR, right + _DETOUR + 1)
    down = range(top - _DETOUR, bottom + _DETOUR + 1)
    source, target = bounds(starts), bounds(ends)
    came_from: dict[_Stride, _Stride | None] = {}
    frontier: list[tuple[float, float, _Stride, bool, _Stride]] = []

    def push(cost: float, stride: _Stride, last: _Stride | None) -> None:
        (x, y), step = stride
        cost += 1 if (x, y) in wished else stray
        if ahead((x, y), step) in goals:
            cost += _off_centre(stride, target)
        togo = max(target[0] - x, 0, x - target[2]) + max(target[1] - y, 0, y - target[3])
        heappush(frontier, (cost + togo, cost, stride, last is None, last or stride))

    for start in starts:
        for step in COMPASS:
            if ground.is_wall(first := ahead(start, step), step):
                push(_off_centre((first, step), source), (first, step), None)
    while frontier and len(came_from) < _MOST_TRIED:
        _, cost, stride, is_first, last = heappop(frontier)
        if stride in came_from:
            continue
        cell, step = stride
        arrives = ahead(cell, step) in goals and cell in near and ground.is_wall(cell, step)
        dug = 1 if is_first else 2 if came_from[last] is None else 3
        if arrives and dug < least:
            continue
        came_from[stride] = None if is_first else last
        if arrives or cell in goals:
            return _traced(came_from, stride) + [ahead(cell, step)] * (cell not in goals)
        for onward in _onward(stride, ground, near, goals):
            if onward not in came_from and onward[0][0] in across and onward[0][1] in down:
                push(cost + _TURN * (onward[1] != step), onward, stride)
    return None


def _onward(
    stride: _Stride, ground: Ground, near: Container[Cell], goals: Container[Cell]
) -> Iterator[_Stride]:
    cell, heading = stride
    for step in (heading,) if cell in near else COMPASS:
        onto = ahead(cell, step)
        beyond = ahead(onto, step)
        arrives = beyond in goals and beyond in ground.taken and ground.is_wall(onto, step)
        if step != back(heading) and (onto not in near or arrives):
            yield onto, step


def _off_centre(stride: _Stride, box: tuple[int, int, int, int]) -> float:
    cell, step = stride
    axis = int(step[1] == 0)
    return _OFF_CENTRE * abs(cell[axis] - (box[axis] + box[axis + 2]) / 2)


def _traced(came_from: dict[_Stride, _Stride | None], stride: _Stride) -> list[Cell]:
    cells = [stride[0]]
    while last := came_from[stride]:
        stride = last
        cells.append(stride[0])
    return [ahead(*stride, -1), *reversed(cells)]
