"""The clustered hatching that stands for rock.

One repeating tile is cut into irregular patches, and each patch is filled with a few parallel
strokes that stop at its border. A map draws the patches that lie close to a wall.
"""

import math
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from undercroft.render.map.outline import Line, straightened
from undercroft.render.map.pen import CELL, Point, lines, noise, stroke

_PITCH = 38
"""SVG units between patches."""
_TILE = 17
"""Patches to the side of the tile. It shares no factor with the grid, so repeats do not show."""
_GAP = 9.2
_WEIGHT = 2.3
_MOST_POINTS = 6_000
"""Past this many points of wall, a pattern stands in for strokes that would fill megabytes."""
_BUTT = ' stroke-linecap="butt"'
_AROUND = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1)]


class _Patch(NamedTuple):
    x: int
    y: int
    reach: float
    """The square of the distance from which a wall calls for it."""
    strokes: str
    """Path data, relative to its centre."""


def hatching(walls: list[Line], wash: str, prefix: str) -> str:
    """Strokes over a wash of the colour `wash`."""
    under = lines(map(straightened, walls))
    if sum(map(len, walls)) > _MOST_POINTS:
        return stroke(under, 104, wash, _BUTT) + _patterned(under, prefix)
    chosen: dict[tuple[int, int], str] = {}
    for wall in walls:
        for start, end in pairwise(wall):
            chosen |= _patches_behind(start, end)
    strokes = "".join(chosen[place] for place in sorted(chosen))
    return stroke(under, 82, wash, _BUTT) + stroke(strokes, _WEIGHT)


def _patterned(walls: str, prefix: str) -> str:
    tile, side = _tile(), _TILE * _PITCH
    strokes = "".join(
        f"M{patch.x + i * _PITCH} {patch.y + j * _PITCH}{patch.strokes}"
        for i in range(-1, _TILE + 1)
        for j in range(-1, _TILE + 1)
        for patch in [tile[i % _TILE][j % _TILE]]
    )
    return (
        f'<pattern id="{prefix}-rock" width="{side}" height="{side}" patternUnits="userSpaceOnUse">'
        f"{stroke(strokes, _WEIGHT)}</pattern>"
    ) + stroke(walls, 112, f"url(#{prefix}-rock)", _BUTT)


@lru_cache(maxsize=16_384)
def _patches_behind(start: Point, end: Point) -> dict[tuple[int, int], str]:
    """For one stretch of wall. A map in play is drawn again and again with the same walls."""
    tile, found = _tile(), {}
    for x, y in _behind(start, end):
        column, row = int(x // _PITCH), int(y // _PITCH)
        for di, dj in _AROUND:
            i, j = column + di, row + dj
            if (i, j) not in found:
                px, py, reach, strokes = tile[i % _TILE][j % _TILE]
                px, py = px + i * _PITCH, py + j * _PITCH
                if (px - x) ** 2 + (py - y) ** 2 < reach:
                    found[i, j] = f"M{px} {py}{strokes}"
    return found


def _behind(start: Point, end: Point) -> Iterator[Point]:
    """Points in the rock just behind a wall, in SVG units."""
    (ax, ay), (bx, by) = start, end
    if length := math.hypot(bx - ax, by - ay):
        dx, dy = (by - ay) / length * 0.2, (ax - bx) / length * 0.2
        for share in (0, 0.35, 0.7, 1) if length > 0.5 else (0.5,):
            yield (ax + (bx - ax) * share + dx) * CELL, (ay + (by - ay) * share + dy) * CELL


def _seed(i: int, j: int) -> tuple[int, int]:
    i, j = i % _TILE, j % _TILE
    return round((0.16 + 0.68 * noise(i, j, 11)) * _PITCH), round(
        (0.16 + 0.68 * noise(i, j, 12)) * _PITCH
    )


@cache
def _tile() -> list[list[_Patch]]:
    return [[_patch(i, j) for j in range(_TILE)] for i in range(_TILE)]


def _patch(i: int, j: int) -> _Patch:
    x, y = _seed(i, j)
    neighbours = [
        (nx + di * _PITCH - x, ny + dj * _PITCH - y)
        for di, dj in _AROUND
        if di or dj
        for nx, ny in [_seed(i + di, j + dj)]
    ]
    # Neighbours lean well apart, so that each patch reads as a patch.
    angle = (i * 7 + j * 10) / _TILE * math.pi + (noise(i, j, 13) - 0.5) * 0.8
    strokes, pen = "", (0, 0)
    for n in range(6):
        lean = angle + (noise(i, j, 20 + n) - 0.5) * 0.12
        ux, uy = math.cos(lean), math.sin(lean)
        ox, oy = -uy * (n - 2.5) * _GAP, ux * (n - 2.5) * _GAP
        low, high = -30.0, 30.0
        for nx, ny in neighbours:
            room, rate = (nx * nx + ny * ny) / 2 - ox * nx - oy * ny, ux * nx + uy * ny
            if rate > 0:
                high = min(high, room / rate)
            elif rate < 0:
                low = max(low, room / rate)
        if high - low > 11:
            start = round(ox + ux * (low + 1)), round(oy + uy * (low + 1))
            end = round(ox + ux * (high - 1)), round(oy + uy * (high - 1))
            strokes += f"m{start[0] - pen[0]} {start[1] - pen[1]}"
            strokes += f" {end[0] - start[0]} {end[1] - start[1]}"
            pen = end
    return _Patch(x, y, (35 + 12 * noise(i, j, 14)) ** 2, strokes.replace(" -", "-"))
