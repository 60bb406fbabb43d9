"""What floors are made of, and what is laid into them: borders and rosettes."""

from collections import defaultdict

from undercroft.adventure.chart import Region
from undercroft.adventure.looks import Look, Paving
from undercroft.adventure.vocabulary import Cell
from undercroft.render.map.glyphs import ring, spokes, star
from undercroft.render.map.outline import WallOutline, straightened
from undercroft.render.map.pen import Palette, Stock, fill, lines, noise, stroke
from undercroft.render.map.terrain import blocks
from undercroft.render.map.tracks import tracks

_SHADE = "#4a3a22"


def _joints(data: str, opacity: float = 0.26, width: float = 1.5) -> str:
    return stroke(data, width, _SHADE, f' stroke-opacity="{opacity}"')


def _tint(data: str, opacity: float, colour: str = _SHADE) -> str:
    return fill(data, colour, f' fill-opacity="{opacity}"')


def _specks(count: int, side: int, mark: str) -> str:
    room = side - 24
    return "".join(
        f"M{round(n * 0.7549 % 1 * room + 10)} {round(noise(n, side) * room + 14)}{mark}"
        for n in range(count)
    )


def _tile(paving: Paving, coloured: bool) -> tuple[int, str]:
    """The side of a square that repeats, and what is drawn in it."""
    timber = _tint("M0 0h200v200h-200z", 0.3, "#c08a48") if coloured else ""
    match paving:
        case "flags":
            ends = "".join(
                f"M{x + row * 23 % 50} {row * 33.3:.0f}v33"
                for row in range(6)
                for x in (2, 52, 102, 148)
            )
            courses = "".join(f"M0 {row * 33.3:.0f}h200" for row in range(7))
            return 200, _joints(ends + courses) + _tint("M75 33h50v33h-50zM94 133h50v33h-50z", 0.07)
        case "slabs":
            stones = "".join(
                f"M{x + 5} {y + 5}h40v90h-40z" for x, y in ((0, 0), (50, 0), (100, 100), (150, 100))
            ) + "".join(
                f"M{x + 5} {y + 5}h90v40h-90z" for x, y in ((100, 0), (100, 50), (0, 100), (0, 150))
            )
            return 200, _joints(stones, 0.22)
        case "cobbles":
            stones = "".join(
                f"M{x * 20 + y % 2 * 10 - 8} {y * 20 + 10}c0-10 16-10 16 0s-16 10-16 0"
                for x in range(8)
                for y in range(7)
                if noise(x % 7, y, 9) < 0.72
            )
            return 140, _joints(stones)
        case "diamonds":
            tile = "M25 0 50 25 25 50 0 25z"
            return 50, _tint(tile, 0.16, "#b8743f") if coloured else _joints(tile, 0.2)
        case "chequer":
            return 50, _tint("M0 0h25v25h-25zM25 25h25v25h-25z", 0.15, "#22303a")
        case "boards":
            ends = "".join(f"M{(n * 73 + 20) % 200} {n * 12.5}v12.5" for n in range(16))
            return 200, timber + _joints("".join(f"M0 {n * 12.5}h200" for n in range(17)) + ends)
        case "parquet":
            strips = "".join(
                f"M0 {n}h50M{n + 50} 0v50M{n} 50v50M50 {n + 50}h50" for n in (0, 12.5, 25, 37.5, 50)
            )
            return 100, timber + _joints(strips)
        case "plates":
            rivets = "".join(f"M{x} {y}h.1" for x in (8, 42) for y in (8, 42))
            return 50, _joints("M0 0h50v50h-50z", 0.3) + _joints(rivets, 0.45, 3.6)
        case "earth":
            return 230, _joints(_specks(46, 230, "h.1"), 0.4, 2.6) + _joints(
                _specks(9, 230, "m6 4h9")
            )
        case "sand":
            return 100, _joints("".join(f"M0 {y}q25-9 50 0t50 0" for y in range(10, 100, 20)), 0.17)
        case _:
            tufts = _specks(17, 230, "l-4-8m6 8v-11m2 11 5-8")
            return 230, stroke(tufts, 1.7, "#4f7a38" if coloured else "#8b8579")


def _paving_of(region: Region, look: Look) -> Paving:
    if region.shape == "cave" and look.floors[0] not in ("bare", "grass"):
        return "grass" if region.form == "grove" else "earth"
    if region.form == "yard" and look.floors[0] not in ("bare", "grass", "sand"):
        return "cobbles"
    if region.kind == "passage":
        return look.floors[0]
    return look.floors[int(noise(*min(region.cells), 50) * len(look.floors))]


def paving(outline: WallOutline, palette: Palette, stock: Stock) -> str:
    look = outline.chart.look
    laid: dict[Paving, set[Cell]] = defaultdict(set)
    laid[look.floors[0]] = outline.floor - outline.owner.keys()
    for n, region in enumerate(outline.chart.regions):
        laid[_paving_of(region, look)] |= outline.with_fringe([n])
    drawn = []
    for name, cells in laid.items():
        if name != "bare" and cells:
            side, tile = _tile(name, palette.coloured)
            drawn.append(fill(blocks(cells), stock.pattern(f"{name}-floor", side, side, tile)))
    if look.inlay:
        drawn.append(_inlay(outline, palette, stock))
    return "".join(drawn) + tracks(outline, palette)


def _inlay(outline: WallOutline, palette: Palette, stock: Stock) -> str:
    band, line = ("#e2bf7c", "#a5733a") if palette.coloured else ("#ebe7df", "#8b8579")
    walls = lines(map(straightened, outline.walls()))
    mitred = ' stroke-linecap="butt" stroke-linejoin="miter"'
    drawn = stroke(walls, 45, line, mitred) + stroke(walls, 41, band, mitred)
    rosette = (
        f'<g stroke="{line}" stroke-width="2" fill="{palette.floor}">'
        f"{ring(0, 0, 84)}{ring(0, 0, 72)}"
        f'<path d="{star(70, 30, 52, 30, repeat=8)}" fill="{band}"/>'
        f'<path d="{spokes(72, 84, 32)}"/>{ring(0, 0, 22)}</g>'
    )
    wet = {*outline.chart.water, *outline.chart.chasm}
    for n, region in enumerate(outline.chart.regions):
        xs, ys = zip(*(body := outline.bodies[n]) or region.cells, strict=True)
        x, y = (min(xs) + max(xs) + 1) / 2, (min(ys) + max(ys) + 1) / 2
        ground = {((x + dx) // 1, (y + dy) // 1) for dx in (-1.2, 0, 1.2) for dy in (-1.2, 0, 1.2)}
        bare = region.shape != "cave" and region.form not in ("crypt", "cell-block", "stair")
        if len(body) >= 16 and ground <= body - wet and bare and not region.apse:
            drawn += stock.use("rosette", rosette, (x, y))
    return drawn
