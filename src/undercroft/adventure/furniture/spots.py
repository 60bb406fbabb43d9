"""The places where a piece of furniture might stand, best first. None has been tried for fit."""

import math
from collections.abc import Iterator
from itertools import chain, islice

from undercroft.adventure.furniture.kinds import KINDS, Fitting, Piece
from undercroft.adventure.furniture.room import TURNS, Room, Wall
from undercroft.adventure.vocabulary import Cell, Glyph

Spot = tuple[float, float, int]
"""Feet east, feet south, and the turn."""

_IN_RANKS = ("table", "coffin", "sarcophagus", "slab", "plinth", "tub", "desk", "boat")
"""Several of these stand in rows."""
_NEARBY = sorted(
    ((dx, dy) for dx in range(-4, 5) for dy in range(-4, 5)), key=lambda step: math.hypot(*step)
)
_MOST_CELLS = 150
"""Of a vast room, that are searched."""


def spots(
    room: Room, glyph: Glyph | Fitting, count: int, scale: float, *, or_anywhere: bool = True
) -> Iterator[Spot]:
    """For one of `count`. Unless `or_anywhere`, only those that suit it."""
    stance, width, depth, _ = KINDS[glyph]
    width, depth = width * scale, depth * scale
    if stance == "rows" or (glyph in _IN_RANKS and count > 1 + (glyph == "desk")):
        gap, aisle = (1.5, 2.4) if glyph == "pews" else (3, 7 if glyph == "table" else 4)
        best = _rows(room, width, depth, gap, aisle, count, facing=glyph == "pews")
    elif stance == "head" and count == 1:
        best = _down_the_axis(room, depth, side=7 if glyph == "lectern" else 0)
    elif stance == "pairs":
        best = _pairs(room, width, count) if count > 1 else _down_the_axis(room, depth)
    elif stance in ("wall", "head"):
        best = _along_walls(room, width, depth, count, len(glyph))
    elif stance == "corner":
        best = _heaped(room, math.ceil(max(width, depth)), len(glyph))
    elif stance == "loose":
        best = _scattered(room, sum(map(ord, glyph)), turning=glyph in ("corpse", "crack", "bones"))
    else:
        return central(room, lengthways=width > depth)
    return chain(best, central(room, lengthways=width > depth)) if or_anywhere else best


def in_cell(cell: Cell, turn: int) -> Iterator[Spot]:
    for dx, dy in _NEARBY:
        for turned in (turn, (turn + 90) % 360):
            yield cell[0] * 10 + 5 + dx, cell[1] * 10 + 5 + dy, turned


def central(room: Room, *, lengthways: bool = False) -> Iterator[Spot]:
    """From the middle outwards."""
    left, top, right, bottom = room.bounds
    turn = TURNS[room.head]
    if lengthways and right - left != bottom - top:
        turn = 0 if right - left > bottom - top else 90
    yield *room.middle, turn
    points = [
        (x * 10 + dx, y * 10 + dy) for x, y in _searched(room) for dx in (0, 5) for dy in (0, 5)
    ]
    points.sort(key=lambda point: (math.dist(point, room.middle), point))
    for turned in (turn, (turn + 90) % 360):
        yield from ((x, y, turned) for x, y in points)


def seats(table: Piece, glyph: Glyph) -> Iterator[Spot]:
    """Drawn up to it, on both sides in turn."""
    (width, height), reach = table.size, KINDS[glyph].depth / 2
    left, top, right, bottom = table.box
    for along in (0,) if glyph == "bench" else (-2.3, 2.3):
        if width >= height:
            yield from ((table.x + along, top - reach, 0), (table.x + along, bottom + reach, 180))
        else:
            yield from ((left - reach, table.y + along, 270), (right + reach, table.y + along, 90))
    if glyph == "chair" and width >= height:
        yield from ((left - reach, table.y, 270), (right + reach, table.y, 90))
    elif glyph == "chair":
        yield from ((table.x, top - reach, 0), (table.x, bottom + reach, 180))


def _searched(room: Room) -> list[Cell]:
    x, y = room.middle[0] / 10 - 0.5, room.middle[1] / 10 - 0.5
    return sorted(room.body, key=lambda cell: (math.dist(cell, (x, y)), cell))[:_MOST_CELLS]


def _down_the_axis(room: Room, depth: float, side: int = 0) -> Iterator[Spot]:
    for across in (side, -side) if side else (0,):
        for down in range(11 if side else 1, min(60, room.span(room.head) * 2 // 3)):
            yield *room.at(across, down + depth / 2), TURNS[room.head]


def _breadth(room: Room) -> int:
    return room.span(room.head[::-1])


def _rows(
    room: Room, width: float, depth: float, gap: float, aisle: float, count: int, *, facing: bool
) -> Iterator[Spot]:
    """In as square a block as the room allows. Those that are `facing` leave its head clear."""
    length, pitch, stride = room.span(room.head), math.ceil(width + gap), math.ceil(depth + aisle)
    abreast = max(1, min((_breadth(room) - 4) // pitch, round(math.sqrt(count * stride / pitch))))
    offsets = [(n - (abreast - 1) / 2) * pitch for n in range(abreast)]
    if facing:
        pairs = 1 if room.columns or count <= 12 else max(1, (_breadth(room) - 8) // pitch // 2)
        half = 2 + width / 2 - (_breadth(room) == 40 and bool(room.columns)) * 2
        offsets = [side * (half + n * pitch) for n in range(pairs) for side in (-1, 1)]
    ranks = math.ceil(count / len(offsets))
    first = max(depth / 2 + 2, length / 2 - (ranks - 1) * stride / 2)
    if facing:
        first = max(min(first, 22), min(14 + 4 * bool(room.apse), length / 2))
    for down in chain(
        range(round(first), length, stride), range(round(first) - stride, 0, -stride)
    ):
        for across in offsets:
            # A pew's back is to the door.
            yield *room.at(across, down), (TURNS[room.head] + 180 * facing) % 360


def _pairs(room: Room, width: float, count: int) -> Iterator[Spot]:
    length, half = room.span(room.head), _breadth(room) / 2
    if room.area.shape == "round" or count % 2:
        radius = min(half, length / 2) * 0.68
        for n in range(count):
            turns = (n + 0.5) / count * math.tau
            yield *room.at(radius * math.sin(turns), length / 2 - radius * math.cos(turns)), 0
    ranks = max(1, count // 2)
    downs = [length * (n + 0.5) / ranks for n in range(ranks)] if ranks > 1 else []
    for down in (*downs, *range(5, length, 5)):
        across = min(10, half - 4) if ranks == 1 else half - width / 2 - 2.5
        yield from ((*room.at(side * across, down), TURNS[room.head]) for side in (-1, 1))


def _along_walls(room: Room, width: float, depth: float, count: int, salt: int) -> Iterator[Spot]:
    if room.area.shape == "round":
        yield from _round_the_rim(room, depth, salt)
        return
    walls = room.walls[:40]
    if count == 1:
        shift = (room.salt + salt) % min(3, len(walls))
        walls = walls[shift:] + walls[:shift]
    pitch = math.ceil(width) + (3 if depth > width else 1)
    insets = (2, 4) if room.area.shape == "cave" else (1,)
    for step in (pitch, 2):
        for wall in walls:
            span = wall.end - wall.start - 2
            fitting = int((span - width) // step) + 1
            fitting -= count < fitting and (fitting - count) % 2
            places = [(n - (fitting - 1) / 2) * step for n in range(fitting)]
            for along in islice(sorted(places, key=abs), 60):
                yield from (_against(wall, along, inset + depth / 2) for inset in insets)


def _against(wall: Wall, along: float, out: float) -> Spot:
    fixed, free = wall.line - sum(wall.side) * out, (wall.start + wall.end) / 2 + along
    return (fixed, free, TURNS[wall.side]) if wall.side[0] else (free, fixed, TURNS[wall.side])


def _round_the_rim(room: Room, depth: float, salt: int) -> Iterator[Spot]:
    for step in range(24):
        turn = (
            TURNS[room.head] + 45 * (salt % 3 - 1) + 15 * ((step + 1) // 2) * (-1) ** step
        ) % 360
        sin, cos = math.sin(math.radians(turn)), math.cos(math.radians(turn))
        for inset in (2, 3.5, 5):
            rx, ry = (room.span(side) / 2 - inset - depth / 2 for side in ((1, 0), (0, 1)))
            yield room.middle[0] + rx * sin, room.middle[1] - ry * cos, turn


def _heaped(room: Room, size: int, salt: int) -> Iterator[Spot]:
    left, top, right, bottom = room.bounds
    corners = [
        (left, top, 1, 1),
        (right, top, -1, 1),
        (right, bottom, -1, -1),
        (left, bottom, 1, -1),
    ]
    first = (room.salt + salt) % 4
    reach = 3 if room.area.shape == "square" else 5
    steps = sorted(((i, j) for i in range(reach) for j in range(reach)), key=sum)
    for x, y, dx, dy in corners[first:] + corners[:first]:
        for i, j in steps:
            yield x + dx * (1 + size * (i + 0.5)), y + dy * (1 + size * (j + 0.5)), 0


def _scattered(room: Room, salt: int, *, turning: bool) -> Iterator[Spot]:
    """By a sequence that spreads its points evenly and in no pattern."""
    left, top, right, bottom = room.bounds
    for n in range(room.salt + salt, room.salt + salt + 120):
        x, y = n * 0.7548776662 % 1, n * 0.5698402910 % 1
        turn = n * 65 % 360 if turning else n % 4 * 90
        yield round(left + x * (right - left)), round(top + y * (bottom - top)), turn
