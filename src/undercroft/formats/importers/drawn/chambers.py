"""Which squares of a drawing make rooms. The rest are passages."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import atan2, floor, hypot, remainder, sqrt, tau
from typing import NamedTuple

from undercroft.adventure.places import Shape
from undercroft.adventure.vocabulary import Cell
from undercroft.formats.importers.drawn.drawing import Line
from undercroft.formats.importers.drawn.squares import Squares
from undercroft.generator.layouts.grid import beside, block, bounds, pieces, with_margin

_CLOSET_SIDE = 5


class Chamber(NamedTuple):
    squares: list[Cell]
    shape: Shape


def chambers(squares: Squares, walls: Iterable[Line]) -> list[Chamber]:
    """A room is 15 ft wide or more, with its nooks, or else a small place with one door."""
    clear = {
        (x, y)
        for x, y in squares.owner
        if ((x, y), (x + 1, y)) in squares.open
        and ((x, y), (x, y + 1)) in squares.open
        and ((x + 1, y), (x + 1, y + 1)) in squares.open
        and ((x, y + 1), (x + 1, y + 1)) in squares.open
    }
    wide = {
        square
        for x, y in clear
        if (x + 1, y) in clear and (x, y + 1) in clear and (x + 1, y + 1) in clear
        for square in block(x, y, 3, 3)
    }
    bends = _bends(walls)
    rooms = [Chamber(core, _shape(core, bends)) for core in _joined(wide, squares)]
    room_of = {square: n for n, room in enumerate(rooms) for square in room.squares}
    doors = Counter(square for edge in squares.doors for square in edge)
    for piece in _joined(squares.owner.keys() - wide, squares):
        touched = {s: {room_of[n] for n in _next_to(s, squares) if n in room_of} for s in piece}
        near = set[int]().union(*touched.values())
        mouths = [square for square in piece if touched[square]]
        exits = sum(doors[square] for square in piece)
        left, top, right, bottom = bounds(piece)
        side = max(right - left, bottom - top) + 1
        is_aisle = not exits and side <= 2 * _CLOSET_SIDE and len(pieces(mouths)) > 1
        if len(near) == 1 and (mouths == piece or is_aisle):
            rooms[near.pop()].squares.extend(piece)
        elif not near and side <= _CLOSET_SIDE and exits < 2:
            rooms.append(Chamber(piece, "square"))
    return rooms


def _bends(walls: Iterable[Line]) -> dict[Cell, list[bool]]:
    """In each square, the gentle bends of walls, and whether each turns against the last."""
    bends: dict[Cell, list[bool]] = {}
    for wall in walls:
        last = 0.0
        for (a, b), (_, c) in pairwise(pairwise(wall)):
            turn = atan2(c[1] - b[1], c[0] - b[0]) - atan2(b[1] - a[1], b[0] - a[0])
            if 0.02 < abs(turn := remainder(turn, tau)) < 1.2:
                bends.setdefault((floor(b[0]), floor(b[1])), []).append(turn * last < 0)
                last = turn
    return bends


def _shape(core: list[Cell], bends: dict[Cell, list[bool]]) -> Shape:
    turns = [turn for square in with_margin(core) for turn in bends.get(square, ())]
    if sum(turns) > max(sqrt(len(core)), len(turns) / 4):
        return "cave"
    left, top, right, bottom = bounds(core)
    width, height = right - left + 1, bottom - top + 1
    disc = {
        (x, y)
        for x, y in block(left, top, width, height)
        if hypot((2 * x - left - right) / width, (2 * y - top - bottom) / height) <= 1
    }
    return "round" if len(turns) > 8 and len(disc ^ set(core)) <= len(disc) / 6 else "square"


def _next_to(square: Cell, squares: Squares) -> Iterator[Cell]:
    return (n for n in beside(square) if (min(square, n), max(square, n)) in squares.open)


def _joined(among: Iterable[Cell], squares: Squares) -> Iterator[list[Cell]]:
    left = set(among)
    for start in sorted(left):
        if start in left:
            left.remove(start)
            piece = [start]
            for square in piece:
                for near in _next_to(square, squares):
                    if near in left:
                        left.remove(near)
                        piece.append(near)
            yield piece
