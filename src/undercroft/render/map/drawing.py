"""Puts the layers of a map together, from the rock up."""

from itertools import pairwise
from typing import Literal

from undercroft.adventure.chart import Chart
from undercroft.adventure.vocabulary import Cell
from undercroft.errors import OptionError
from undercroft.render.map import terrain
from undercroft.render.map.bounds import Extent, enclosing
from undercroft.render.map.doors import ENTRANCE_ARROW, KIND_NAMES, STYLE_NAMES
from undercroft.render.map.frame import frame
from undercroft.render.map.hatching import hatching
from undercroft.render.map.labels import Placer, draw_label
from undercroft.render.map.outline import Line, WallOutline, straightened
from undercroft.render.map.pen import (
    CELL,
    FONT,
    INK,
    PALETTES,
    WHITE,
    Palette,
    Style,
    fill,
    lines,
    noise,
    placed,
    safe,
    stroke,
)
from undercroft.render.map.symbols import Symbol, symbols
from undercroft.render.map.targets import overlay
from undercroft.render.map.tracing import SIDES, beside

_TORCHLIGHT = "#fdf1cf"
_BUTT = ' stroke-linecap="butt"'
_PIXELS = 0.4
"""To an SVG unit, where nothing else sets the picture's size."""


def map_svg(
    chart: Chart,
    *,
    style: Style = "ink",
    framed: bool = True,
    interactive: bool = False,
    window: Extent | None = None,
    grid: Literal[10, 5, 0] = 10,
    prefix: str = "map",
    tabletop: bool = False,
) -> str:
    """Draw a chart. Cell (0, 0) is at the origin, and a cell is `CELL` units wide.

    `framed` adds the title, compass, scale and legend. `interactive` adds the party and shapes to
    click on. `window` is the ground to show, and `grid` the side of a square in feet. `prefix`
    starts each id, and must differ between maps in one page. `tabletop` draws what a virtual
    tabletop's walls need: no way leads off the map.
    """
    if style not in PALETTES:
        raise OptionError(f"There is no map style {style!r}. Use {' or '.join(PALETTES)}.")
    palette, prefix = PALETTES[style], safe(prefix)
    outline = WallOutline(chart)
    marks = symbols(outline, chart.doorways)
    if tabletop:
        marks = [mark for mark in marks if mark.drawing != ENTRANCE_ARROW]
    placer = Placer(outline, marks)
    labels = placer.labels()
    view = window or enclosing(outline.floor, labels)

    walls = outline.loops if tabletop else outline.walls()
    drawn = walls + outline.partitions
    ground = lines(map(straightened, outline.loops))
    body = "".join(
        [
            _rock(outline, walls, palette, prefix, tabletop),
            fill(ground, palette.floor),
            f'<clipPath id="{prefix}-floor"><path d="{ground}"/></clipPath>',
            f'<g clip-path="url(#{prefix}-floor)">',
            _tints(outline, palette, interactive),
            _floor(outline, grid, palette, placer.cells_taken()),
            _shadow(drawn) if palette.inked else "",
            "</g>",
            _walls(drawn, palette),
            *(placed(mark.drawing, mark.at, mark.turn) for mark in marks),
            *map(draw_label, labels),
            overlay(outline, placer) if interactive else "",
        ]
    )

    left, top, width, height = (side * CELL for side in view)
    if framed:
        if window:
            cut = f'<path d="M{left} {top}h{width}v{height}h{-width}z"/>'
            body = (
                f'<clipPath id="{prefix}-window">{cut}</clipPath>'
                f'<g clip-path="url(#{prefix}-window)">{body}</g>'
            )
        surround, (left, top, width, height) = frame(
            chart, view, _legend(outline, marks, palette), grid
        )
        body += surround
    name = ", ".join(filter(None, (chart.title, chart.floor_name)))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}"'
        f' width="{round(width * _PIXELS)}" height="{round(height * _PIXELS)}" role="img"'
        f' aria-label="Map: {safe(name)}" font-family="{FONT}">'
        f'<rect class="map-paper" x="{left}" y="{top}" width="{width}" height="{height}"'
        f' fill="{palette.paper}"/>'
        f'<g fill="{WHITE}" stroke="{INK}" stroke-width="3.4" stroke-linecap="round"'
        f' stroke-linejoin="round">{body}</g></svg>'
    )


def _rock(
    outline: WallOutline, walls: list[Line], palette: Palette, prefix: str, closed: bool
) -> str:
    # Rock with floor all round it would pass for a room if it were left blank.
    silhouette = outline.silhouette()
    pockets = fill(lines(silhouette), palette.rock)
    if not palette.inked:
        return pockets + stroke(lines(map(straightened, walls)), 56, palette.rock, _BUTT)
    walls = walls + _seams(silhouette, outline.floor)
    # Where the floor runs on, the hatching is cleared from its path.
    clearings = [
        [edge.start, (x + dx * 0.8, y + dy * 0.8), (u + dx * 0.8, v + dy * 0.8), edge.end]
        for edge in outline.open_ends
        for (x, y), (u, v), (dx, dy) in [(edge.start, edge.end, edge.out)]
        if not closed
    ]
    return pockets + hatching(walls, palette.rock, prefix) + fill(lines(clearings), palette.paper)


def _seams(silhouette: list[Line], floor: set[Cell]) -> list[Line]:
    """Where shaded rock meets bare paper away from any wall. Hatching hides the straight edge."""
    seams = []
    for (ax, ay), (bx, by) in (side for loop in silhouette for side in pairwise(loop)):
        length = round(abs(bx - ax) + abs(by - ay))
        for n in range(length):
            dx, dy = (bx - ax) / length, (by - ay) / length
            x, y = ax + dx * n, ay + dy * n
            if ((x + (dx - dy) / 2) // 1, (y + (dy + dx) / 2) // 1) not in floor:
                seams.append([(x, y), (x + dx, y + dy)])
    return seams


def _tints(outline: WallOutline, palette: Palette, interactive: bool) -> str:
    chart = outline.chart
    tints = [(_hearsay(chart), palette.hearsay)]
    if interactive and chart.party:
        here = next(n for n, region in enumerate(chart.regions) if region.id == chart.party[0])
        tints.append(([here], _TORCHLIGHT))
    return "".join(
        fill(terrain.blocks(_with_fringe(outline, regions)), colour) for regions, colour in tints
    )


def _floor(outline: WallOutline, grid: int, palette: Palette, busy: set[Cell]) -> str:
    chart, floor = outline.chart, outline.floor
    shaped = [n for n, region in enumerate(chart.regions) if region.shape != "square"]
    caves = {cell for region in chart.regions if region.shape == "cave" for cell in region.cells}
    bare = outline.owner.keys() - set(chart.water) - busy
    return (
        terrain.water(floor.intersection(chart.water), floor, palette)
        + terrain.grid(floor | _with_fringe(outline, shaped), grid, palette)
        + (terrain.wear(bare, caves) if palette.inked else "")
        + terrain.chasm(floor.intersection(chart.chasm), floor, palette)
    )


def _hearsay(chart: Chart) -> list[int]:
    """The regions known only from a map. On a handout no region has an id, and none is such."""
    in_play = any(region.id for region in chart.regions)
    return [
        n for n, region in enumerate(chart.regions) if not region.id and (in_play or region.note)
    ]


def _with_fringe(outline: WallOutline, regions: list[int]) -> set[Cell]:
    """The cells of regions, with the rock that their curved walls may bulge into."""
    cells: set[Cell] = set()
    for region in (outline.chart.regions[n] for n in regions):
        cells.update(region.cells)
        if region.shape != "square":
            cells |= {beside(cell, side) for cell in region.cells for side in SIDES} - outline.floor
    return cells


def _shadow(walls: list[Line]) -> str:
    more = ' stroke-opacity=".13" transform="translate(7 8)"'
    return stroke(lines(map(straightened, walls)), 17, "#3a2f1e", more)


def _walls(walls: list[Line], palette: Palette) -> str:
    drawn = stroke(lines(map(straightened, walls)), palette.wall_width)
    if not palette.inked:
        return drawn
    # A second, less steady pass makes the line swell and thin as a pen's does.
    shaky = (
        [(x + (noise(x, y, 5) - 0.5) * 0.07, y + (noise(x, y, 6) - 0.5) * 0.07) for x, y in wall]
        for wall in walls
    )
    return drawn + stroke(lines(shaky), palette.wall_width - 2)


def _legend(outline: WallOutline, marks: list[Symbol], palette: Palette) -> dict[str, str]:
    """Ways through first, and then all else by name."""
    entries = {name: drawing for mark in marks for name, drawing in mark.legend}
    if outline.chart.water:
        entries["Water"] = terrain.water_sample(palette)
    if outline.chart.chasm:
        entries["Chasm"] = terrain.chasm_sample(palette)
    ways = [*KIND_NAMES.values(), *STYLE_NAMES.values(), "Way in", "Stairs up", "Stairs down"]
    return {name: entries[name] for name in (*ways, *sorted(entries)) if name in entries}
