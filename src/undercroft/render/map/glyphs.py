"""Furniture, seen from above.

Each drawing is made about the origin in SVG units and keeps within `RADIUS`, so that it fits a
cell. It inherits a white fill and an ink stroke. Things that stand against a wall have their
backs to the north.
"""

import math
from typing import Literal

from undercroft.adventure.vocabulary import Glyph
from undercroft.render.map.pen import INK

RADIUS = 0.42
"""In cells."""

SOLID = f' fill="{INK}"'
FINE = ' fill="none" stroke-width="2"'
_GREY = ' fill="#d9d4ca"'
_WATER = ' fill="#cfe0e6" stroke-width="2"'


def path(data: str, more: str = "") -> str:
    return f'<path d="{data}"{more}/>'


def box(x: int, y: int, width: int, height: int, more: str = "") -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}"{more}/>'


def ring(x: int, y: int, radius: float, more: str = "") -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}"{more}/>'


def _turned(degrees: int, drawing: str) -> str:
    return f'<g transform="rotate({degrees})">{drawing}</g>'


def _polar(radius: float, turns: float) -> str:
    angle = turns * math.tau
    return f"{round(radius * math.sin(angle))} {round(-radius * math.cos(angle))}"


def star(*radii: float, repeat: int) -> str:
    """Path data for a figure whose corners lie at each of `radii` in turn."""
    count = len(radii) * repeat
    return "M" + " ".join(_polar(radii[n % len(radii)], n / count) for n in range(count)) + "Z"


def _spokes(inner: float, outer: float, count: int) -> str:
    return "".join(f"M{_polar(inner, n / count)} {_polar(outer, n / count)}" for n in range(count))


def _threads(radius: float) -> str:
    sags = (
        f"Q{_polar(radius * 0.72, (n + 0.5) / 7)} {_polar(radius, (n + 1) / 7)}" for n in range(7)
    )
    return f"M{_polar(radius, 0)}{''.join(sags)}"


def _barrel(x: int, y: int) -> str:
    staves = f"M{x - 4} {y - 11}v22m8 0v-22"
    return ring(x, y, 16) + ring(x, y, 12, FINE) + path(staves, ' stroke-width="1.5"')


def _crate(x: int, y: int, side: int) -> str:
    inner = side - 10
    brace = (
        f"M{x + 5} {y + 5}h{inner}v{inner}h{-inner}zl{inner} {inner}m0 {-inner} {-inner} {inner}"
    )
    return box(x, y, side, side) + path(brace, FINE)


def _fern(x: int, y: int, size: float) -> str:
    leaf = path("M0 0Q-9-13 0-23Q9-13 0 0Z", ' stroke-width="2.4"')
    leaves = "".join(_turned(x + n * 60, leaf) for n in range(6))
    return f'<g transform="translate({x} {y}) scale({size})">{leaves}</g>'


_BONE = path(
    "M-20 14a4 4 0 1 0-4 5a4 4 0 1 0 4 5v-2h40v2a4 4 0 1 0 4-5a4 4 0 1 0-4-5v2h-40z",
    ' stroke-width="2.4"',
)
_FLAME = "M0-15C3-7 11-4 10 4A10 10 0 0 1-10 4C-10 0-7-2-6-6L-3-2C-1-6-2-10 0-15Z"

# fmt: off
DRAWINGS: dict[Glyph | Literal["trap"], str] = {
    "altar": box(-37, -24, 74, 44) + box(-31, -18, 62, 32, FINE)
        + path("M-11-24v50l11-5 11 5v-50z", _GREY + ' stroke-width="2"')
        + ring(-21, -2, 2.5, SOLID) + ring(21, -2, 2.5, SOLID) + ring(0, -2, 5, FINE),
    "statue": ring(0, 0, 30) + ring(0, 0, 24, FINE)
        + path(star(21, 8.5, repeat=5), SOLID + ' stroke-width="1"'),
    "fountain": path(star(39, repeat=8)) + ring(0, 0, 29, _WATER)
        + path(_spokes(15, 23, 8), FINE) + ring(0, 0, 9) + ring(0, 0, 2, SOLID),
    "well": ring(0, 0, 33) + path(_spokes(22, 33, 11), FINE) + ring(0, 0, 21, SOLID)
        + path("M-13-2a13 13 0 0 1 11-11M12 4a13 13 0 0 1-8 8", FINE + ' stroke="#cfe0e6"'),
    "pool": box(-39, -30, 78, 60, ' rx="18"') + box(-32, -23, 64, 46, _WATER + ' rx="12"')
        + path("M-21-7q5-6 10 0t10 0 10 0M-9 9q5-6 10 0t10 0 10 0", FINE),
    "pit": box(-32, -32, 64, 64, _GREY) + box(-18, -18, 36, 36, SOLID)
        + path("M-32-32 32 32M32-32-32 32M0-32V32M-32 0H32", FINE),
    "table": "".join(ring(x, y, 8, ' stroke-width="2.4"') for x in (-17, 17) for y in (-27, 27))
        + box(-37, -18, 74, 36, ' rx="3"') + path("M-37-6h74M-37 6h74", ' stroke-width="1.3"')
        + ring(-14, 0, 7, ' stroke-width="2"') + ring(17, -4, 4, ' stroke-width="2"'),
    "bed": box(-22, -38, 44, 76, ' rx="3"') + box(-14, -31, 28, 14, FINE + ' rx="6"')
        + path("M-22-11h44v49h-44z", _GREY) + path("M-22-11h44v10l-44-3z", ' stroke-width="2"'),
    "chest": box(-28, -20, 56, 38, ' rx="4"') + path("M-28-8h56M-28 5h56", ' stroke-width="1.3"')
        + path("M-19-20h6v38h-6zM13-20h6v38h-6z", SOLID + ' stroke-width="1"')
        + box(-5, 12, 10, 11, ' stroke-width="2.4"'),
    "barrels": _barrel(-18, -15) + _barrel(17, -18) + _barrel(2, 15),
    "crates": _crate(-36, -36, 38) + _crate(5, -33, 30) + _turned(14, _crate(-13, 6, 30)),
    "shelves": box(-40, -39, 80, 27)
        + path("M-33-39v19h7v-19m0 16h6v-16m0 20h8v-20m5 0 5 19 6-2-5-17M10-39v18h7v-18"
               "m0 15h7v-15m0 20h8v-20", FINE),
    "throne": box(-32, -34, 64, 64, FINE + ' rx="6"') + box(-16, -18, 32, 36, _GREY)
        + box(-24, -18, 9, 38, ' rx="4"') + box(15, -18, 9, 38, ' rx="4"')
        + path("M-24-14v-17l12 6 12-13 12 13 12-6v17z", SOLID),
    "coffin": path("M-11-39h22l11 21-9 57h-26l-9-57z")
        + path("M-8-33h16l8 16-8 50h-16l-8-50z", ' fill="none" stroke-width="1.4"')
        + path("M0-24V12M-8-13H8"),
    "cage": box(-30, -30, 60, 60, ' stroke-width="2"')
        + path("M-15-30v60M0-30v60M15-30v60M-30 0h60", FINE)
        + "".join(ring(x, y, 2, SOLID) for x in range(-30, 31, 15) for y in range(-30, 31, 15)
                  if 30 in (abs(x), abs(y))),
    "hearth": path("M-36-39h72v46h-72z", _GREY) + path("M-22 7v-20a22 17 0 0 1 44 0v20z", SOLID)
        + path(_FLAME, ' stroke="none" transform="translate(0 -10)"')
        + path("M-36 7v13h72v-13zM-12 7v13M12 7v13M-36-14h14M22-14h14", FINE),
    "brazier": path(_spokes(20, 33, 3), ' stroke-width="7"') + ring(0, 0, 24)
        + ring(0, 0, 18, SOLID) + path(_FLAME, ' stroke="none"'),
    "rubble": path("M-31-12l9-17 18 2 6 16-12 13-15-2zM8-28l14-5 9 11-7 11-14-3z"
                   "M3 5l15-7 15 10-3 17-19 4zM-26 14l12-3 7 10-8 10-12-5z", ' stroke-width="2.8"')
        + path("M-22-29l5 14 19 4M18-2l-1 14 13 13M-36 6h1M-2 35h1M35-8h1M1-35h1M-3 9h1", FINE),
    "bones": _turned(22, _BONE) + _turned(-22, _BONE)
        + path("M-8-3v-6a16 15 0 1 1 16 0v6z", ' stroke-width="2.8"')
        + ring(-6, -20, 2.5, SOLID) + ring(6, -20, 2.5, SOLID) + path("M-3-3v-5M3-3v-5", FINE),
    "anvil": ring(0, 0, 31, FINE)
        + path("M-36-15h66v10q-17 2-18 12l9 12h-38l9-12q0-7-6-9-15-2-22-13z",
               SOLID + ' stroke-width="2"'),
    "machine": f'<g transform="translate(-11 -9)">{path(star(27, 27, 20, 20, repeat=8))}'
        + ring(0, 0, 11, FINE) + ring(0, 0, 3, SOLID) + "</g>"
        + f'<g transform="translate(21 20)">{path(star(17, 17, 11, 11, repeat=6), _GREY)}'
        + ring(0, 0, 2, SOLID) + "</g>",
    "circle": ring(0, 0, 39, FINE) + ring(0, 0, 31, FINE) + path(_spokes(34, 36, 20), FINE)
        + path("M" + " ".join(_polar(31, n * 2 / 5) for n in range(5)) + "Z", FINE),
    "plants": _fern(-15, -14, 1.05) + _fern(20, -6, 0.8) + _fern(-3, 22, 0.75),
    "web": path(_spokes(0, 41, 7) + _threads(14) + _threads(25) + _threads(36),
                ' fill="none" stroke-width="1.7"'),
    "rack": box(-38, -25, 76, 9, _GREY) + box(-38, 4, 76, 9, _GREY)
        + path("M-22-26V26M0-34V18M-7 9H7M22-34V26")
        + path("M-22-39l5 14h-10zM22-33l11-5q4 9 0 17l-11-5z", SOLID + ' stroke-width="1.5"'),
    "dais": path("M-40-39h80v34a40 40 0 0 1-80 0z")
        + path("M-29-39v34a29 29 0 0 0 58 0v-34M-18-39v34a18 18 0 0 0 36 0v-34", FINE),
    "bridge": box(-28, -52, 56, 104)
        + path("".join(f"M-28 {y}h56" for y in range(-39, 40, 13)), FINE)
        + path("M-29-52V52M29-52V52", ' stroke-width="6"'),
    "bench": "".join(box(-36, y, 72, 18, ' rx="2"') + path(f"M-36 {y + 5}h72", FINE)
                     for y in (-27, 8)),
    "trap": path("M0-33 35 28h-70z", ' stroke="#9c2418" stroke-width="5"')
        + path("M0-11V8M0 18v.5", ' stroke="#9c2418" stroke-width="7"'),
}
# fmt: on

AGAINST_A_WALL = frozenset({"altar", "bed", "chest", "shelves", "throne", "hearth", "rack", "dais"})
GULF = path("M-47-4-40-27-22-33 21-31 39-24 47 3 41 26 20 33-23 31-41 22z", SOLID)
"""Goes under a bridge that has no chasm or water on the map to cross."""
COLUMN = ring(4, 4, 18, ' fill="#000" fill-opacity=".16" stroke="none"') + ring(
    0, 0, 16, ' stroke-width="6"'
)
COLUMN_RADIUS = 0.175
"""In cells, to the corners of a hexagon that lies on its ink."""
