"""The title above a map, and the compass, scale and legend below it.

Each has a band of its own outside the map's bounds, so nothing can collide.
"""

import math
from collections.abc import Mapping

from undercroft.adventure.chart import Chart
from undercroft.render.map.bounds import Extent
from undercroft.render.map.glyphs import FINE, SOLID, box, path, ring, star
from undercroft.render.map.pen import CELL, placed, stroke, text, wrap

_LEAST_WIDTH = 1900
_MARGIN = 70
_KEY_WIDTH, _KEY_HEIGHT = 360, 82
_INSTRUMENTS = 660
"""The width kept for the compass and the scale."""
_MIDDLE = ' text-anchor="middle"'

_COMPASS = (
    ring(0, 0, 50, FINE)
    + ring(0, 0, 43, ' fill="none" stroke-width="1.2"')
    + path(star(46, 12, repeat=4), ' stroke-width="2" transform="rotate(45)"')
    + path(star(72, 17, repeat=4), ' stroke-width="2.4"')
    + path("M0 0V-72L12-12ZM0 0H72L12 12ZM0 0V72L-12 12ZM0 0H-72L-12-12Z", SOLID + ' stroke="none"')
    + text("N", 0, -100, 44, _MIDDLE + ' font-weight="bold"')
)


def frame(
    chart: Chart, view: Extent, legend: Mapping[str, str], feet: int
) -> tuple[str, tuple[int, int, int, int]]:
    """The frame's drawing, and the view box of the whole sheet, which is in whole cells."""
    # A large map is shrunk to fit its page, so its lettering is made larger to match.
    zoom = max(1.0, view.width / 36, view.height / 46)
    sides = math.ceil(max(_MARGIN * zoom, (_LEAST_WIDTH * zoom - view.width * CELL) / 2) / CELL)
    left, width = (view.left - sides) * CELL, (view.width + 2 * sides) * CELL

    heading, heading_height = _heading(chart, width / zoom)
    footing, footing_height = _footing(legend, width / zoom, zoom, feet)
    top = (view.top - math.ceil(heading_height * zoom / CELL)) * CELL
    height = (view.top + view.height + math.ceil(footing_height * zoom / CELL)) * CELL - top

    def border(inset: float, weight: float) -> str:
        gap = round(inset * zoom)
        across, down = width - 2 * gap, height - 2 * gap
        return stroke(f"M{left + gap} {top + gap}h{across}v{down}h{-across}z", weight * zoom)

    drawing = (
        border(20, 5)
        + border(32, 1.6)
        + placed(heading, (left / CELL, top / CELL), scale=zoom)
        + placed(footing, (left / CELL, (top + height - footing_height * zoom) / CELL), scale=zoom)
    )
    return f'<g class="map-frame">{drawing}</g>', (left, top, width, height)


def _heading(chart: Chart, width: float) -> tuple[str, float]:
    room = width - 3 * _MARGIN
    size = 104 if len(wrap(chart.title, room, 104, 2)) == 1 else 76
    floor = chart.floor_name
    if floor and not floor.startswith("Floor "):
        floor = f"Floor {chart.floor}: {floor}"
    parts, y = [], float(_MARGIN)
    for words, height, face in (
        (chart.title, size, 'font-weight="bold"'),
        (floor, 54, 'font-style="italic"'),
    ):
        for row in filter(None, wrap(words, room, height, 4)):
            parts.append(text(row, width / 2, y + height * 0.6, height, f"{_MIDDLE} {face}"))
            y += height * 1.2
    rule = path("M-260 0H-24M24 0H260", FINE) + path("M-12 0 0-8 12 0 0 8z", SOLID)
    parts.append(placed(rule, (width / 2 / CELL, (y + 22) / CELL)))
    return "".join(parts), y + 50


def _footing(legend: Mapping[str, str], width: float, zoom: float, feet: int) -> tuple[str, float]:
    room = width - 2 * _MARGIN - _INSTRUMENTS
    columns = max(1, int(room // _KEY_WIDTH))
    rows = math.ceil(len(legend) / columns)
    height = max(rows * _KEY_HEIGHT, 220)
    parts = [stroke(f"M{_MARGIN} 20H{round(width) - _MARGIN}", 1.6)]
    for n, (name, drawing) in enumerate(legend.items()):
        x = _MARGIN + _INSTRUMENTS + n // rows * _KEY_WIDTH
        y = 40 + (height - rows * _KEY_HEIGHT) / 2 + (n % rows + 0.5) * _KEY_HEIGHT
        parts += [
            placed(drawing, ((x + 40) / CELL, y / CELL), scale=0.74),
            text(name, x + 96, y, 38),
        ]
    middle = 40 + height / 2
    parts.append(placed(_COMPASS, ((_MARGIN + 95) / CELL, (middle + 22) / CELL)))
    parts.append(placed(_scale(zoom, feet), ((_MARGIN + 250) / CELL, (middle + 10) / CELL)))
    return "".join(parts), 40 + height + 56


def _scale(zoom: float, feet: int) -> str:
    """A bar of three lengths, each a whole number of cells."""
    cells = math.floor(zoom)
    length = round(cells * CELL / zoom)
    return (
        "".join(box(n * length, -7, length, 14, "" if n == 1 else SOLID) for n in range(3))
        + text("0", 0, -36, 34, _MIDDLE)
        + text(f"{cells * 30} ft", 3 * length, -36, 34, _MIDDLE)
        + (text(f"One square is {feet} ft", 0, 44, 32, ' font-style="italic"') if feet else "")
    )
