"""The shapes and materials that small drawings are made of. Measures are in SVG units."""

import math

from undercroft.render.map.pen import IN_INK, INK, WHITE

RADIUS = 0.42
"""In cells: how far a door or a stair reaches from its middle."""

SOLID = f' fill="{INK}"'
FINE = ' fill="none" stroke-width="2"'
HAIR = ' fill="none" stroke-width="1.3"'
THIN = ' stroke-width="2"'

_GREY, _BLUE = "#d9d4ca", "#cfe0e6"


def _material(colour: str, in_ink: str = WHITE) -> str:
    IN_INK[colour] = in_ink
    return f' fill="{colour}"'


WOOD = _material("#c79a5e")
DARK_WOOD = _material("#8d6238", _GREY)
STONE = _material("#dedbd2")
DARK_STONE = _material("#a5a29b", _GREY)
IRON = _material("#7d858c", _GREY)
GOLD = _material("#ecc04a")
RED = _material("#ad3f38", _GREY)
BLUE = _material("#52709f", _GREY)
LINEN = _material("#f3ead3")
STRAW = _material("#dfc57c")
CLAY = _material("#c8794b")
LEAF = _material("#7aa854")
DARK_LEAF = _material("#47793f", _GREY)
BOUGHS = _material("#6fa04e", "#e6e2d9")
DARK_BOUGHS = _material("#41733c", "#c4bfb4")
WATER = _material("#8cc3d6", _BLUE)
FIRE = _material("#f5a031")
GEM = _material("#b99be0")


def path(data: str, more: str = "") -> str:
    return f'<path d="{data}"{more}/>'


def box(x: int, y: int, width: int, height: int, more: str = "") -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}"{more}/>'


def slab(width: int, height: int, more: str = "", corner: int = 0) -> str:
    """A box about the origin."""
    return box(-width // 2, -height // 2, width, height, more + (f' rx="{corner}"' * bool(corner)))


def ring(x: int, y: int, radius: float, more: str = "") -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}"{more}/>'


def moved(drawing: str, x: int = 0, y: int = 0, size: float = 1, turn: int = 0) -> str:
    moves = [f"translate({x} {y})"] if x or y else []
    moves += [f"rotate({turn})"] if turn else []
    moves += [f"scale({size})"] if size != 1 else []
    return f'<g transform="{" ".join(moves)}">{drawing}</g>'


def polar(radius: float, turns: float) -> str:
    angle = turns * math.tau
    return f"{round(radius * math.sin(angle))} {round(-radius * math.cos(angle))}"


def star(*radii: float, repeat: int) -> str:
    """Path data for a figure whose corners lie at each of `radii` in turn."""
    count = len(radii) * repeat
    return "M" + " ".join(polar(radii[n % len(radii)], n / count) for n in range(count)) + "Z"


def spokes(inner: float, outer: float, count: int) -> str:
    return "".join(f"M{polar(inner, n / count)} {polar(outer, n / count)}" for n in range(count))


def scallops(radius: float, count: int, swell: float) -> str:
    """Path data for a ring of curves, which bulge if `swell` is over 1 and sag if it is under."""
    curves = (
        f"Q{polar(radius * swell, (n + 0.5) / count)} {polar(radius, (n + 1) / count)}"
        for n in range(count)
    )
    return f"M{polar(radius, 0)}{''.join(curves)}"


def bars(first: int, last: int, step: int, top: int, length: int) -> str:
    """Path data for a row of upright lines."""
    return "".join(f"M{x} {top}v{length}" for x in range(first, last + 1, step))


def rungs(first: int, last: int, step: int, left: int, length: int) -> str:
    return "".join(f"M{left} {y}h{length}" for y in range(first, last + 1, step))


FLAME = path(
    "M0-15C3-7 11-4 10 4A10 10 0 0 1-10 4C-10 0-7-2-6-6L-3-2C-1-6-2-10 0-15Z",
    FIRE + ' stroke-width="1.5"',
)
COLUMN = ring(4, 4, 18, ' fill="#000" fill-opacity=".16" stroke="none"') + ring(
    0, 0, 16, ' stroke-width="6"'
)
COLUMN_RADIUS = 0.175
"""In cells, to the corners of a hexagon that lies on its ink."""
