"""The referee's marks: creatures, treasure and the rounds of patrols."""

from undercroft.adventure.marks import Mark
from undercroft.render.map.glyphs import path
from undercroft.render.map.labels import Placer
from undercroft.render.map.outline import WallOutline
from undercroft.render.map.pen import INK, WHITE, Palette, lines, placed, stroke, text
from undercroft.render.map.pieces.built import DANGER, TREASURE
from undercroft.render.map.tracing import centre

_NAMES = {
    "foes": "Hostile",
    "others": "Not hostile",
    "lurkers": "Out of sight",
    "treasure": "Treasure",
}
_HORNED = "M-21-11-25-31-9-22a24 24 0 0 1 18 0L25-31 21-11a24 24 0 1 1-42 0z"
_DASHES = ' stroke-dasharray="18 13"'
_SIZE = 0.56


def patrols(outline: WallOutline) -> str:
    routes = lines([centre(cell) for cell in route] for route in outline.chart.patrols)
    return stroke(routes, 5, DANGER, _DASHES + ' class="map-patrol" stroke-opacity=".8"')


def marks(outline: WallOutline, placer: Placer, palette: Palette) -> str:
    regions = {region.id: n for n, region in enumerate(outline.chart.regions)}
    drawn = "".join(
        placed(
            _drawing(mark, palette),
            placer.marker(regions[mark.area], _SIZE, centre(mark.near) if mark.near else None),
        )
        for mark in outline.chart.marks
    )
    return f'<g class="map-marks" text-anchor="middle">{drawn}</g>' if drawn else ""


def legend(outline: WallOutline, palette: Palette) -> dict[str, str]:
    chart = outline.chart
    kinds = {mark.kind: _drawing(Mark(mark.kind, ""), palette) for mark in chart.marks}
    entries = {_NAMES[kind]: drawing for kind, drawing in kinds.items()}
    return entries | ({"Patrol": stroke("M-40 0h80", 6, DANGER, _DASHES)} if chart.patrols else {})


def _drawing(mark: Mark, palette: Palette) -> str:
    if mark.kind == "treasure":
        return palette.paint(TREASURE)
    paint = {
        "foes": f' fill="{DANGER}" stroke="{WHITE}" stroke-width="3"',
        "others": f' fill="{WHITE}" stroke="{INK}" stroke-width="4"',
        "lurkers": f' fill="{WHITE}" stroke="{DANGER}" stroke-width="4" stroke-dasharray="6 7"',
    }[mark.kind]
    count = str(mark.count) if mark.count else ""
    figure = text(count, 0, 1, 36 if len(count) < 2 else 28, ' font-weight="bold"') if count else ""
    return path(_HORNED, paint) + (figure.replace(INK, WHITE) if mark.kind == "foes" else figure)
