"""Puts the layers of a map together, from the rock up."""

from typing import Literal, get_args

from undercroft import english
from undercroft.adventure.chart import Chart
from undercroft.adventure.looks import Look
from undercroft.errors import OptionError
from undercroft.render.map import details, marks, terrain
from undercroft.render.map.bounds import Extent, enclosing
from undercroft.render.map.doors import ENTRANCE_ARROW, KIND_NAMES, STYLE_NAMES
from undercroft.render.map.forest import verge
from undercroft.render.map.frame import frame
from undercroft.render.map.labels import Placer, draw_label
from undercroft.render.map.outline import Line, WallOutline, straightened
from undercroft.render.map.paving import paving
from undercroft.render.map.pen import (
    CELL,
    FONT,
    INK,
    WHITE,
    Palette,
    Stock,
    Style,
    fill,
    lines,
    noise,
    palette_for,
    placed,
    safe,
    stroke,
)
from undercroft.render.map.rock import rock
from undercroft.render.map.symbols import Symbol, symbols
from undercroft.render.map.targets import overlay

_TORCHLIGHT = "#ffe9a8"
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
    numbers: int = 0,
) -> str:
    """Draw a chart. Cell (0, 0) is at the origin, and a cell is `CELL` units wide.

    `framed` adds the title, compass, scale and legend. `interactive` adds the party and shapes to
    click on. `window` is the ground to show, and `grid` the side of a square in feet. `prefix`
    starts each id, and must differ between maps in one page. `tabletop` draws what a virtual
    tabletop's walls need: no way leads off the map. `numbers` is the least size for those of rooms,
    where they fit.
    """
    if style not in get_args(Style):
        styles = english.listed(get_args(Style), "or")
        raise OptionError(f"There is no map style {style!r}. Use {styles}.")
    palette, prefix = palette_for(style, chart.look), safe(prefix)
    stock = Stock(prefix)
    outline = WallOutline(chart)
    shown = symbols(outline, chart.doorways)
    if tabletop:
        shown = [symbol for symbol in shown if symbol.drawing != ENTRANCE_ARROW]
    placer = Placer(outline, shown)
    labels = placer.labels(numbers)
    view = window or enclosing(outline.floor, labels)

    walls = outline.loops if tabletop else outline.walls()
    drawn = walls + outline.partitions
    ground = lines(map(straightened, outline.loops))
    notes = marks.marks(outline, placer, palette)
    body = "".join(
        [
            rock(outline, walls, palette, stock, closed=tabletop),
            fill(ground, palette.floor),
            f'<clipPath id="{prefix}-floor"><path d="{ground}"/></clipPath>',
            f'<g clip-path="url(#{prefix}-floor)">',
            paving(outline, palette, stock) if palette.inked else "",
            _tints(outline, palette, interactive),
            _floor(outline, grid, palette),
            details.litter(outline, placer, palette, stock) if palette.inked else "",
            *(_symbol(symbol, palette, stock) for symbol in shown if symbol.name == "flight"),
            _shadow(drawn) if palette.inked else "",
            "</g>",
            details.trim(outline, placer, palette, stock) if palette.inked else "",
            _walls(drawn, palette, chart.look, stock),
            marks.patrols(outline),
            *(_symbol(symbol, palette, stock) for symbol in shown if symbol.name != "flight"),
            *(draw_label(label, palette.floor) for label in labels),
            notes,
            overlay(outline, placer, shown) if interactive else "",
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
            chart, view, _legend(outline, shown, palette), grid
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
        f' stroke-linejoin="round">{stock.definitions()}{body}</g></svg>'
    )


def _symbol(symbol: Symbol, palette: Palette, stock: Stock) -> str:
    drawing = palette.paint(symbol.drawing)
    if symbol.name and drawing:
        return stock.use(symbol.name, drawing, symbol.at, symbol.turn, symbol.scale)
    return placed(drawing, symbol.at, symbol.turn) if drawing else ""


def _tints(outline: WallOutline, palette: Palette, interactive: bool) -> str:
    chart = outline.chart
    tints = [(_hearsay(chart), palette.hearsay)]
    if interactive and chart.party:
        here = next(n for n, region in enumerate(chart.regions) if region.id == chart.party[0])
        tints.append(([here], _TORCHLIGHT))
    return "".join(
        fill(terrain.blocks(outline.with_fringe(regions)), colour, ' fill-opacity=".7"')
        for regions, colour in tints
    )


def _floor(outline: WallOutline, grid: int, palette: Palette) -> str:
    chart, floor = outline.chart, outline.floor
    return (
        terrain.water(floor.intersection(chart.water), floor, palette)
        + terrain.grid(floor | outline.with_fringe(range(len(chart.regions))), grid, palette)
        + terrain.chasm(floor.intersection(chart.chasm), floor, palette)
    )


def _hearsay(chart: Chart) -> list[int]:
    """The regions known only from a map. On a handout no region has an id, and none is such."""
    in_play = any(region.id for region in chart.regions)
    return [
        n for n, region in enumerate(chart.regions) if not region.id and (in_play or region.note)
    ]


def _shadow(walls: list[Line]) -> str:
    more = ' stroke-opacity=".13" transform="translate(7 8)"'
    return stroke(lines(map(straightened, walls)), 17, "#3a2f1e", more)


def _walls(walls: list[Line], palette: Palette, look: Look, stock: Stock) -> str:
    if look.rock == "forest" and palette.inked:
        return stroke(lines(walls), 7) + verge(walls, palette, stock)
    drawn = stroke(lines(map(straightened, walls)), palette.wall_width)
    if not palette.inked:
        return drawn
    # A second, less steady pass makes the line swell and thin as a pen's does.
    shaky = (
        [(x + (noise(x, y, 5) - 0.5) * 0.07, y + (noise(x, y, 6) - 0.5) * 0.07) for x, y in wall]
        for wall in walls
    )
    return drawn + stroke(lines(shaky), palette.wall_width - 2)


def _legend(outline: WallOutline, shown: list[Symbol], palette: Palette) -> dict[str, str]:
    """Ways through first, then the referee's marks, and then all else by name."""
    entries = {name: palette.paint(sample) for one in shown for name, sample in one.legend}
    noted = marks.legend(outline, palette)
    entries |= noted
    if outline.chart.water:
        entries["Water"] = terrain.water_sample(palette)
    if outline.chart.chasm:
        entries["Chasm"] = terrain.chasm_sample(palette)
    ways = [*KIND_NAMES.values(), *STYLE_NAMES.values(), "Way in", "Stairs up", "Stairs down"]
    return {
        name: entries[name] for name in (*ways, *noted, "Trap", *sorted(entries)) if name in entries
    }
