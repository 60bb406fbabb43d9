"""What lies behind the walls: hatched rock, masonry, a forest or the sea."""

from itertools import pairwise

from undercroft.adventure.looks import Rock
from undercroft.adventure.vocabulary import Cell
from undercroft.render.map.forest import undergrowth
from undercroft.render.map.hatching import hatching
from undercroft.render.map.outline import Line, WallOutline, straightened
from undercroft.render.map.pen import INK, Palette, Stock, fill, lines, noise, stroke

_BUTT = ' stroke-linecap="butt"'
_MITRED = _BUTT + ' stroke-linejoin="miter" stroke-miterlimit="2"'
_BLOCK = 55
"""The length of a stone, in SVG units."""


def rock(
    outline: WallOutline, walls: list[Line], palette: Palette, stock: Stock, *, closed: bool
) -> str:
    """Unless it is `closed`, the rock is cleared from wherever the floor runs on."""
    # Rock with floor all round it would pass for a room if it were left blank.
    silhouette = outline.silhouette()
    pockets, along = lines(silhouette), lines(map(straightened, walls))
    drawn = fill(pockets, palette.rock)
    if not palette.inked:
        return drawn + stroke(along, 56, palette.rock, _BUTT)
    kind, seams = outline.chart.look.rock, _seams(silhouette, outline.floor)
    if kind == "hatched":
        drawn += hatching(walls + seams, palette.rock, stock.prefix)
    elif kind == "forest":
        return undergrowth(outline, along, palette, stock)
    else:
        drawn += _textured(kind, along, lines(seams), pockets, palette, stock)
    clearings = [
        [edge.start, (x + dx * 0.97, y + dy * 0.97), (u + dx * 0.97, v + dy * 0.97), edge.end]
        for edge in outline.open_ends
        for (x, y), (u, v), (dx, dy) in [(edge.start, edge.end, edge.out)]
        if not closed
    ]
    return drawn + fill(lines(clearings), palette.paper, ' class="map-clearing"')


def _textured(
    kind: Rock, walls: str, seams: str, pockets: str, palette: Palette, stock: Stock
) -> str:
    colour = palette.rock

    def band(width: int, paint: str = colour, more: str = _MITRED) -> str:
        return stroke(walls, width + 5, INK, more) + stroke(walls, width, paint, more)

    def wash(width: int, paint: str = colour) -> str:
        return stroke(walls, width, paint, _BUTT) + stroke(seams, width, paint)

    def overlay(width: int, pattern: str) -> str:
        return fill(pockets, pattern) + wash(width, pattern)

    match kind:
        case "masonry":
            outer = _course(walls, 94, colour, "110111011011110")
            return outer + _course(walls, 52, colour, "1", 25)
        case "battlements":
            return _course(walls, 88, colour, "10", size=35) + band(50)
        case "brick":
            bricks = stock.pattern("bricks", 50, 25, stroke(_BRICKS, 1.6))
            return band(70) + fill(pockets, bricks) + stroke(walls, 70, bricks, _MITRED)
        case "riveted":
            rivets = stock.pattern("rivets", 25, 25, _RIVETS)
            return band(88, palette.paper) + band(72) + stroke(walls, 66, rivets, _MITRED)
        case "sand":
            fine, coarse = (stock.pattern(f"sand-{n}", 91, 91, _grains(n)) for n in (50, 110))
            return wash(104) + overlay(156, fine) + stroke(walls, 84, coarse, _BUTT)
        case "strata":
            beds = stock.pattern("strata", 180, 120, _strata(palette.coloured))
            return wash(104) + overlay(104, beds)
        case _:
            waves = stock.pattern("waves", 120, 64, stroke(_WAVES, 2.2, palette.ripple))
            sea = stroke(walls + seams, 186, colour) + overlay(176, waves)
            return sea + _course(walls, 44, palette.stone, "1111101111111011", size=40)


def _course(
    walls: str, width: int, colour: str, laid: str, shift: int = 0, size: int = _BLOCK
) -> str:
    """A row of stones along the walls. `laid` has a 1 for each stone and a 0 for each gap.

    A joint at a corner would fill it with ink. With a `size` and a `shift` in fives, none is there.
    """
    outlines = " ".join(f"{size} 0" if stone == "1" else f"0 {size}" for stone in laid)
    faces = " ".join(f"{size - 3} 3" if stone == "1" else f"0 {size}" for stone in laid)
    return "".join(
        stroke(walls, side, paint, f'{_MITRED} stroke-dasharray="{dashes}" stroke-dashoffset="{n}"')
        for side, paint, dashes, n in (
            (width + 5, INK, outlines, shift + 2.5),
            (width, colour, faces, shift + 1),
        )
    )


_BRICKS = "M0 6h50M0 18.5h50M12 6v12.5M37 18.5v7M37 0v6"
_RIVETS = "".join(
    f'<circle cx="{x}" cy="{y}" r="4.5" fill="#fff" stroke="{INK}" stroke-width="1.6"/>'
    for x in (0, 25)
    for y in (0, 25)
)
_WAVES = "M4 14q10 12 20 0q10 12 20 0q10 12 20 0M58 46q10 12 20 0q10 12 20 0q10 12 20 0"


def _scatter(count: int, side: int, salt: int) -> list[tuple[int, int]]:
    return [
        (round(2 + noise(n, salt, 1) * (side - 4)), round(2 + noise(n, salt, 2) * (side - 4)))
        for n in range(count)
    ]


def _grains(count: int) -> str:
    return stroke("".join(f"M{x} {y}h.1" for x, y in _scatter(count, 91, count)), 3)


def _strata(coloured: bool) -> str:
    beds = "".join(f"M-2 {y}l32 -5 30 7 45-9 35 9 42-2" for y in range(8, 120, 15))
    joints = "".join(
        f"M{x} {8 + n % 7 * 15}l-4 13" for n, (x, _) in enumerate(_scatter(21, 176, 3))
    )
    ore = "".join(f"M{x} {y}l7-5 7 5-7 6z" for x, y in ((20, 30), (100, 84), (140, 20)))
    paint = "#ecc04a" if coloured else "#fff"
    return stroke(beds + joints, 2) + f'<path d="{ore}" fill="{paint}" stroke="{INK}"/>'


def _seams(silhouette: list[Line], floor: set[Cell]) -> list[Line]:
    """Where shaded rock meets bare paper away from any wall. Texture hides the straight edge."""
    seams = []
    for (ax, ay), (bx, by) in (side for loop in silhouette for side in pairwise(loop)):
        length = round(abs(bx - ax) + abs(by - ay))
        for n in range(length):
            dx, dy = (bx - ax) / length, (by - ay) / length
            x, y = ax + dx * n, ay + dy * n
            if ((x + (dx - dy) / 2) // 1, (y + (dy + dx) / 2) // 1) not in floor:
                seams.append([(x, y), (x + dx, y + dy)])
    return seams
