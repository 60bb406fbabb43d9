"""The trees that stand where another place has rock."""

import math
from itertools import pairwise

from undercroft.adventure.vocabulary import Cell
from undercroft.render.map.glyphs import (
    BOUGHS,
    DARK_BOUGHS,
    HAIR,
    moved,
    path,
    scallops,
    spokes,
    star,
)
from undercroft.render.map.outline import Line, WallOutline
from undercroft.render.map.pen import Palette, Point, Stock, fill, lines, noise, stroke
from undercroft.render.map.tracing import SIDES, beside, trace

_EDGE = ' stroke-width="2.6"'
_TWIGS = path("M-22-6q5-9 12-2M4-20q7-7 12 2M6 14q5-9 12-2M-18 20q4-7 10-2", HAIR)
_CROWNS = (
    path(scallops(42, 11, 1.26), BOUGHS + _EDGE) + _TWIGS,
    path(scallops(42, 9, 1.3), BOUGHS + _EDGE) + moved(path(scallops(20, 6, 1.4), HAIR), -5, -5),
    path(scallops(42, 10, 1.28), DARK_BOUGHS + _EDGE) + _TWIGS,
    path(star(50, 37, repeat=13), DARK_BOUGHS + _EDGE) + path(spokes(5, 28, 9), HAIR),
)
_MOST_CELLS = 3000
"""A larger floor has only the trees that line its walls, which keeps the file small."""


def undergrowth(outline: WallOutline, walls: str, palette: Palette, stock: Stock) -> str:
    """What lies under the floor: shade, and the trees that stand back from the walls."""
    shade = fill(lines(outline.silhouette()), palette.rock) + stroke(
        walls, 110, palette.rock, ' stroke-linecap="butt"'
    )
    if len(outline.floor) > _MOST_CELLS:
        return shade
    near = {(x + dx, y + dy) for x, y in outline.floor for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    far = {beside(cell, side) for cell in near for side in SIDES} - near
    gaps = {cell for cell in far if sum(beside(cell, side) in near for side in SIDES) > 1}
    gaps |= _enclosed(near)
    open_ground = {c for e in outline.open_ends for c in (e.beyond, beside(e.beyond, e.out))}
    cells = sorted(
        (near | gaps) - outline.floor - open_ground,
        key=lambda cell: (noise(cell[0], cell[1], 70), cell),
    )
    places = (
        (x + 0.25 + 0.5 * noise(x, y, 71), y + 0.25 + 0.5 * noise(x, y, 72)) for x, y in cells
    )
    return shade + "".join(_tree(at, 1.05, 0.3, palette, stock) for at in places)


def _enclosed(cells: set[Cell]) -> set[Cell]:
    """The ground that `cells` lie all round."""
    holes: set[Cell] = set()
    for loop in trace(cells):
        if sum(a.start[0] * a.end[1] - a.end[0] * a.start[1] for a in loop) < 0:
            queue = [loop[0].beyond]
            for cell in queue:
                if cell not in cells and cell not in holes and len(holes) < _MOST_CELLS:
                    holes.add(cell)
                    queue += (beside(cell, side) for side in SIDES)
    return holes


def verge(walls: list[Line], palette: Palette, stock: Stock) -> str:
    """The trees whose boughs make the walls."""
    places: dict[tuple[int, int], Point] = {}
    for (ax, ay), (bx, by) in (side for wall in walls for side in pairwise(wall)):
        length = math.hypot(bx - ax, by - ay)
        count = math.ceil(length / 0.3)
        for n in range(count):
            along, out = (n + 0.5) / count, 0.27 / length
            x = ax + (bx - ax) * along + (by - ay) * out
            y = ay + (by - ay) * along - (bx - ax) * out
            square = round(x / 0.55), round(y / 0.55)
            places[square] = min((x, y), places.get(square, (x, y)))
    order = sorted(places.values(), key=lambda at: (noise(at[0], at[1], 70), at))
    return "".join(_tree(at, 0.62, 0.22, palette, stock) for at in order)


def _tree(at: Point, size: float, spread: float, palette: Palette, stock: Stock) -> str:
    kind = int(noise(*at, 73) * len(_CROWNS))
    scale = round(size + spread * noise(*at, 74), 2)
    return stock.use(f"crown-{kind}", palette.paint(_CROWNS[kind]), at, 0, scale)
