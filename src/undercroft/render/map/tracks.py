"""What runs from door to door: a mine's rails, or a wood's trodden path."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from itertools import pairwise

from undercroft.adventure.vocabulary import Cell
from undercroft.render.map.outline import Line, WallOutline
from undercroft.render.map.pen import CELL, INK, Palette, noise, stroke
from undercroft.render.map.tracing import SIDES, Edge, beside, centre

_BUTT = ' stroke-linecap="butt"'


def tracks(outline: WallOutline, palette: Palette) -> str:
    look = outline.chart.look
    if look.rails:
        return _rails("".join(map(_rounded, _routes(outline))), palette)
    if look.rock == "forest":
        data = "".join(_rounded([*map(_strayed, route)]) for route in _routes(outline))
        edge, earth = ("#d3d193", "#dcc793") if palette.coloured else ("#f6f3ed", "#ebe6dc")
        return stroke(data, 50, edge) + stroke(data, 34, earth)
    return ""


def _rails(data: str, palette: Palette) -> str:
    sleepers = _BUTT + ' stroke-dasharray="6 16"'
    timber = "#94744c" if palette.coloured else "#b5aea1"
    return (
        stroke(data, 34, timber, sleepers)
        + stroke(data, 22, INK, _BUTT + ' stroke-opacity=".7"')
        + stroke(data, 17, palette.floor, _BUTT)
        + stroke(data, 17, timber, sleepers)
    )


def _routes(outline: WallOutline) -> Iterator[Line]:
    chart = outline.chart
    ways: dict[int, list[Edge]] = defaultdict(list)
    for way in sorted(outline.plain_ways):
        if way.cell in outline.owner:
            ways[outline.owner[way.cell]].append(way)
    tolls = dict.fromkeys(chart.water, 12) | dict.fromkeys(chart.chasm, 60)
    for piece in chart.furniture:
        if piece.glyph in ("span", "stones"):
            tolls[piece.cell] = 0
        elif piece.glyph not in ("trap", "sunk", "cart", "rails"):
            tolls.setdefault(piece.cell, 7)
    for n, doors in ways.items():
        yield from _across(set(chart.regions[n].cells), doors, tolls)


def _across(cells: set[Cell], doors: list[Edge], tolls: Mapping[Cell, int]) -> Iterator[Line]:
    """From the first door to each of the others, with few bends, and round what is in the way."""
    first, inward = doors[0], (-doors[0].out[0], -doors[0].out[1])
    routes: dict[tuple[Cell, Cell], list[Cell]] = {}
    arrivals: dict[Cell, list[Cell]] = {}
    heap = [(0, first.cell, inward, [first.beyond, first.cell])]
    while heap and len(routes) < 2000 and not all(door.cell in arrivals for door in doors):
        cost, cell, heading, route = heappop(heap)
        if routes.setdefault((cell, heading), route) is route:
            arrivals.setdefault(cell, route)
            for side in SIDES:
                if (step := beside(cell, side)) in cells:
                    toll = 1 + 2 * (side != heading) + tolls.get(step, 0)
                    heappush(heap, (cost + toll, step, side, [*route, step]))
    for door in doors[1:]:
        if door.cell in arrivals:
            yield [centre(cell) for cell in (*arrivals[door.cell], door.beyond)]
    if len(doors) == 1:
        ahead = beside(first.cell, inward)
        end = ahead if ahead in cells and ahead not in tolls else first.cell
        yield [centre(first.beyond), centre(end)]


def _strayed(point: tuple[float, float]) -> tuple[float, float]:
    x, y = point
    return x + 0.36 * (noise(x, y, 60) - 0.5), y + 0.36 * (noise(x, y, 61) - 0.5)


def _rounded(track: Line) -> str:
    points = [(round(x * CELL), round(y * CELL)) for x, y in track]
    bends = (
        f"Q{ax} {ay} {(ax + bx) // 2} {(ay + by) // 2}" for (ax, ay), (bx, by) in pairwise(points)
    )
    return f"M{points[0][0]} {points[0][1]}{''.join(bends)}L{points[-1][0]} {points[-1][1]}"
