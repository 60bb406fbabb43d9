"""What lies on the floor: the grid, wear and tear, water and chasms."""

import math
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

from undercroft.adventure.vocabulary import Cell
from undercroft.render.map.outline import Line
from undercroft.render.map.pen import CELL, Palette, Point, fill, lines, noise, stroke
from undercroft.render.map.tracing import trace, worn_corner, worn_edge

_RIPPLE = "q6-7 11 0t11 0 11 0 11 0"
_SAMPLE = "M-30-28h60q12 0 12 12v32q0 12-12 12h-60q-12 0-12-12v-32q0-12 12-12z"


def runs(cells: Iterable[Cell]) -> Iterator[tuple[int, int, int]]:
    """Each unbroken row of cells, as its first x, its y and its length."""
    row: list[int] = []
    for y, x in sorted((y, x) for x, y in cells):
        if row and row[1] == y and row[0] + row[2] == x:
            row[2] += 1
            continue
        if row:
            yield row[0], row[1], row[2]
        row = [x, y, 1]
    if row:
        yield row[0], row[1], row[2]


def blocks(cells: Iterable[Cell]) -> str:
    """Path data that covers `cells`."""
    return "".join(
        f"M{x * CELL} {y * CELL}h{n * CELL}v{CELL}h{-n * CELL}z" for x, y, n in runs(cells)
    )


def grid(cells: Collection[Cell], feet: int, palette: Palette) -> str:
    if not feet:
        return ""
    rows, columns = list(runs(cells)), list(runs((y, x) for x, y in cells))

    def ruled(offset: int) -> str:
        across = (f"M{x * CELL} {y * CELL + offset}h{n * CELL}" for x, y, n in rows)
        down = (f"M{x * CELL + offset} {y * CELL}v{n * CELL}" for y, x, n in columns)
        return "".join([*across, *down])

    dashes = ' stroke-dasharray="17 6 3 6 27 7 9 6 12 7"' if palette.inked and feet == 10 else ""
    data = ruled(0) + (ruled(CELL // 2) if feet == 5 else "")
    return stroke(data, 1.8 if feet == 10 else 1.2, palette.grid, dashes)


def water(cells: Collection[Cell], floor: Collection[Cell], palette: Palette) -> str:
    if not cells:
        return ""
    banks = [[_swayed(point) for point in bank] for bank in _banks(cells, floor, 0)]
    shores = "".join(map(_curve, banks))
    shallows = "".join(_curve(_inset(bank, 0.13)) for bank in banks)
    ripples = "".join(
        f"M{x * CELL + round(18 + 22 * noise(x, y, 41))}"
        f" {y * CELL + round(30 + 40 * noise(x, y, 42))}{_RIPPLE}"
        for x, y in sorted(cells)
        if noise(x, y, 40) < 0.45
    )
    return (
        fill(shores, palette.water)
        + stroke(shores, 3, palette.ripple)
        + stroke(shallows, 1.6, palette.ripple, ' stroke-dasharray="46 14 9 14 70 20"')
        + stroke(ripples, 2, palette.ripple)
    )


def chasm(cells: Collection[Cell], floor: Collection[Cell], palette: Palette) -> str:
    if not cells:
        return ""
    brinks = _banks(cells, floor, 0.8)
    ticks = []
    for brink in brinks:
        for (ax, ay), (bx, by) in pairwise(brink):
            length = math.hypot(bx - ax, by - ay)
            count = round(length / 0.085)
            for n in range(count):
                x, y = ax + (bx - ax) * n / count, ay + (by - ay) * n / count
                depth = (0.12 + 0.22 * noise(x, y, 43)) / length
                ticks.append([(x, y), (x - (by - ay) * depth, y + (bx - ax) * depth)])
    edge = lines(brinks)
    return fill(edge, palette.chasm) + stroke(lines(ticks), 2.2, palette.brink) + stroke(edge, 5)


def water_sample(palette: Palette) -> str:
    return fill(_SAMPLE, palette.water) + stroke(_SAMPLE + f"M-22 0{_RIPPLE}", 3, palette.ripple)


def chasm_sample(palette: Palette) -> str:
    ticks = "".join(f"M{x}-27v{12 + x % 7}M{x} 27v{x % 5 - 16}" for x in range(-27, 28, 9))
    return fill(_SAMPLE, palette.chasm) + stroke(ticks, 2.2, palette.brink) + stroke(_SAMPLE, 5)


def _banks(cells: Collection[Cell], floor: Collection[Cell], roughness: float) -> list[Line]:
    """An uneven edge where `cells` meet dry floor. Elsewhere it runs on under the wall."""
    banks = []
    for loop in trace(cells):
        walled = [edge.beyond not in floor for edge in loop]
        corners = []
        for n, edge in enumerate(loop):
            if outs := {loop[m].out for m in (n - 1, n) if walled[m]}:
                dx, dy = (0.35 * sum(axis) for axis in zip(*outs, strict=True))
                corners.append((edge.start[0] + dx, edge.start[1] + dy))
            else:
                corners.append(worn_corner(loop[n - 1], edge, 0.8))
        points = []
        for n, edge in enumerate(loop):
            points.append(corners[n])
            if not walled[n]:
                points += worn_edge(edge, corners[n], corners[(n + 1) % len(loop)], roughness)
        banks.append([*points, points[0]])
    return banks


def _swayed(point: Point) -> Point:
    x, y = point
    return x + 0.1 * math.sin(y * 2.3 + x * 0.9), y + 0.1 * math.sin(x * 2.1 - y * 0.7)


def _inset(loop: Line, depth: float) -> Line:
    points = []
    for n, (x, y) in enumerate(loop[:-1]):
        (ax, ay), (bx, by) = loop[n - 1 if n else -2], loop[n + 1]
        share = depth / (math.hypot(bx - ax, by - ay) or 1)
        points.append((x - (by - ay) * share, y + (bx - ax) * share))
    return [*points, points[0]]


def _curve(loop: Line) -> str:
    """Path data for a loop with its corners rounded off."""
    middles = [((ax + bx) / 2, (ay + by) / 2) for (ax, ay), (bx, by) in pairwise(loop)]
    bends = (
        " ".join(str(round(n * CELL)) for n in (*corner, *middle))
        for corner, middle in zip(loop, middles, strict=False)
    )
    return f"M{round(middles[-1][0] * CELL)} {round(middles[-1][1] * CELL)}Q{' '.join(bends)}Z"
