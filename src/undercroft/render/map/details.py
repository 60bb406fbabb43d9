"""The small things that tell one kind of place from another, on its floors and along its walls."""

import math
from collections.abc import Iterator

from undercroft.adventure.looks import Litter, Trim
from undercroft.render.map.glyphs import (
    BLUE,
    DARK_LEAF,
    DARK_STONE,
    DARK_WOOD,
    FIRE,
    GOLD,
    HAIR,
    IRON,
    LEAF,
    LINEN,
    RED,
    SOLID,
    STONE,
    WATER,
    WOOD,
    box,
    moved,
    path,
    ring,
    scallops,
    star,
)
from undercroft.render.map.labels import Box, Placer
from undercroft.render.map.outline import WallOutline
from undercroft.render.map.pen import Palette, Point, Stock, noise
from undercroft.render.map.tracing import SIDES, Edge, beside

_FAINT = ' fill="none" stroke="#7d766b" stroke-width="1.7"'
_LIGHT = ' stroke-width="1.4"'
_FROND = path("M0 0q-7 7-1 14t-1 17q10-8 5-16t-3-15z", DARK_LEAF + _LIGHT)
_BLADE = path("M0 0Q-7 11 0 22Q7 11 0 0Z", LEAF + _LIGHT)
_FLAME = ring(0, 0, 5, LINEN + _LIGHT) + ring(0, 0, 2, FIRE + ' stroke-width="1"')

# fmt: off
_LITTER: dict[Litter, str] = {
    "cracks": path("M-22-12l10 3 4 11 12 4 3 13m-3-13 13-5", _FAINT),
    "pebbles": path("M-6 0l5-3 5 3-2 5-6 1zM9 12h1M14-6h1M-12 13l3-2 3 2-3 3z", _FAINT),
    "straw": path("M-14-6l22 5M-10 6l20-14M-4 12l18-6M-16 2l10 10",
                  ' stroke="#a8893c" stroke-width="1.8"'),
    "drains": ring(0, 0, 9, IRON + _LIGHT) + path("M-4-7v14M0-8v16M4-7v14", HAIR),
    "bones": path("M-9-2a3 3 0 1 0-2 2a3 3 0 1 0 2 2h18a3 3 0 1 0 2-2a3 3 0 1 0-2-2z",
                  LINEN + _LIGHT),
    "puddles": path("M-26 0q-2-14 14-13t19-3q18-2 19 13t-15 15q-10 7-21 3t-16-15z",
                    WATER + ' stroke="#4f7482" stroke-width="1.6"'),
    "shells": path(star(10, 3.5, repeat=5), FIRE + _LIGHT),
    "fish": path("M-14 0q11-10 22-1l7-6v14l-7-6q-11 9-22-1z", STONE + _LIGHT) + path("M-8-1h.1"),
    "leaves": moved(_BLADE, -8, -10, 0.7, 30) + moved(_BLADE, 14, 2, 0.6, 110),
    "daisies": "".join(moved(path(scallops(3, 5, 2.6), LINEN + ' stroke-width="1"'), x, y)
                       for x, y in ((-9, -5), (8, -8), (1, 9))),
    "footprints": path("M-20-5h6M-8 5h6M4-5h6M16 5h6",
                       ' stroke="#7d766b" stroke-opacity=".5" stroke-width="5"'),
    "arrows": path("M-18 0h34M-18-4l5 4-5 4M-13-4l5 4-5 4", HAIR)
        + path("M19 0l-7-3v6z", SOLID + _LIGHT),
    "papers": box(-7, -9, 14, 18, LINEN + _LIGHT) + path("M-4-4h8M-4 0h8M-4 4h5", _FAINT),
}
# Each has its back to a wall that runs through the origin. With it goes its share of the wall.
_TRIM: dict[Trim, tuple[float, str]] = {
    "shackles": (0.4, path("M0 8q-9 8-9 17M0 8q10 5 11 14",
                           ' fill="none" stroke-width="3.4" stroke-dasharray="1 4.4"')
                 + ring(-9, 28, 3.6, HAIR) + ring(12, 25, 3.6, HAIR)),
    "tallies": (0.4, path("M-17 11v13m5 0v-13m5 0v13m5 0v-13M-21 22l23-9M9 11v13m5 0v-13", HAIR)),
    "candles": (0.6, moved(_FLAME, -8, 15) + moved(_FLAME, 6, 17, 0.85)),
    "pilasters": (0.9, path("M-14 5a14 14 0 0 0 28 0z", STONE + ' stroke-width="3"')),
    "graves": (0.5, path("M-33-5v-22q0-8 8-8h50q8 0 8 8v22z", SOLID)
               + ring(-19, -20, 6.5, LINEN + ' stroke="none"')
               + path("M-10-20h34M-5-25v10M1-25v10M7-24v8",
                      ' stroke="#f3ead3" stroke-width="2.6"')),
    "sconces": (0.45, path("M0 6v7M-9 16q9-7 18 0", ' fill="none" stroke-width="2"')
                + ring(-10, 17, 4, GOLD + _LIGHT) + ring(10, 17, 4, GOLD + _LIGHT)),
    "shields": (0.5, path("M-17 27 17 4M17 27-17 4", ' stroke-width="2"')
                + path("M-10 7h20v10q0 9-10 13q-10-4-10-13z", RED + _LIGHT)
                + path("M0 7h10v10q0 9-10 13z", BLUE + _LIGHT)),
    "lockers": (0.55, "".join(box(x, 6, 16, 11, GOLD + _LIGHT) + path(f"M{x + 8} 12h.1")
                              for x in range(-40, 40, 16))),
    "props": (0.75, box(-32, 6, 64, 7, WOOD + _LIGHT) + box(-36, 2, 14, 16, DARK_WOOD + _LIGHT)
              + box(22, 2, 14, 16, DARK_WOOD + _LIGHT)),
    "dripstone": (0.55, "".join(ring(x, y, r, DARK_STONE + _LIGHT) + ring(x, y, r / 3, HAIR)
                                for x, y, r in ((-12, 16, 9), (6, 13, 6), (3, 27, 4)))),
    "weed": (0.5, moved(_FROND, -10, 4, 0.9, 20) + moved(_FROND, 0, 4)
             + moved(_FROND, 10, 4, 0.8, -25)),
    "ferns": (0.45, "".join(moved(_BLADE, 0, 5, 1, turn) for turn in (-62, 62, -28, 28, 0))),
}
# fmt: on


def litter(outline: WallOutline, placer: Placer, palette: Palette, stock: Stock) -> str:
    chart, drawn = outline.chart, []
    kinds = chart.look.litter
    for x, y in sorted(outline.owner.keys() - {*chart.water, *chart.chasm}) if kinds else ():
        if noise(x, y, 30) < 0.06 * len(kinds):
            at = x + 0.3 + 0.4 * noise(x, y, 31), y + 0.3 + 0.4 * noise(x, y, 32)
            if placer.is_clear(Box.about(at, 0.45, 0.45)):
                kind = kinds[int(noise(x, y, 33) * len(kinds))]
                turn = int(noise(x, y, 34) * 12) * 30
                drawn.append(stock.use(f"{kind}-litter", palette.paint(_LITTER[kind]), at, turn))
    return "".join(drawn)


def trim(outline: WallOutline, placer: Placer, palette: Palette, stock: Stock) -> str:
    kinds, drawn = outline.chart.look.trim, []
    for (x, y), turn in _wall_spots(outline) if kinds else ():
        kind = kinds[int(noise(x, y, 36) * len(kinds))]
        share, drawing = _TRIM[kind]
        sin, cos = math.sin(math.radians(turn)), math.cos(math.radians(turn))
        before = Box.about(
            (x - 0.2 * sin, y + 0.2 * cos), 0.25 + 0.4 * abs(cos), 0.25 + 0.4 * abs(sin)
        )
        if noise(x, y, 35) < share and (kind == "graves" or placer.is_clear(before)):
            drawn.append(stock.use(f"{kind}-trim", palette.paint(drawing), (x, y), turn))
    return "".join(drawn)


def _wall_spots(outline: WallOutline) -> Iterator[tuple[Point, int]]:
    """The middle of each straight side of a cell that is wall, and the turn that backs on to it."""
    floor, wet = outline.floor, {*outline.chart.water, *outline.chart.chasm}
    for cell, n in outline.owner.items():
        walled = [side for side in SIDES if beside(cell, side) not in floor]
        region = outline.chart.regions[n]
        corner = len({side[0] == 0 for side in walled}) > 1
        if n in outline.discs or cell in wet or cell in outline.curved:
            continue
        for side in () if corner and region.shape == "cave" else walled:
            if (edge := Edge(cell, side)) not in outline.plain_ways and not (corner and side[0]):
                yield edge.middle, 90 * SIDES.index(side)
    for disc in outline.discs.values():
        for turn in range(0, 360, 30 if disc.rx > 2 else 45):
            sin, cos = math.sin(math.radians(turn)), math.cos(math.radians(turn))
            x, y = disc.x + disc.rx * sin, disc.y - disc.ry * cos
            if all(math.dist((x, y), way.middle) > 1 for way in outline.ways_from(disc)):
                yield (x, y), turn
