"""What the browser adds to a map: the party's marker, and shapes to click on."""

from collections.abc import Iterable

from undercroft.render.map.labels import Box, Placer
from undercroft.render.map.outline import WallOutline, door_centre
from undercroft.render.map.pen import CELL, WHITE, lines, placed, safe, stroke
from undercroft.render.map.symbols import Symbol
from undercroft.render.map.terrain import blocks
from undercroft.render.map.tracing import centre

PARTY_COLOUR = "#b3311f"
_UNSEEN = 'fill="#000" fill-opacity="0" stroke="none" pointer-events="all"'
_QUERY = stroke(
    "M-12-11c0-17 25-17 25-2 0 10-13 9-13 20m0 14v.5", 7, PARTY_COLOUR, ' class="map-unexplored"'
)
_FIGURE = "M0-19a8 8 0 1 0 .1 0zM-14 16q0-17 14-17t14 17z"


def overlay(outline: WallOutline, placer: Placer, shown: Iterable[Symbol]) -> str:
    marks = _unexplored(outline) + _party_markers(outline, placer)
    return marks + _no_footing(outline, shown) + _targets(outline)


def _no_footing(outline: WallOutline, shown: Iterable[Symbol]) -> str:
    """Where the browser should not stand a fighter's counter: on furniture, or over a drop."""
    boxes = (Box.about(one.at, one.size[0] + 0.2, one.size[1] + 0.2) for one in shown if one.name)
    data = lines([(a, b), (c, b), (c, d), (a, d), (a, b)] for a, b, c, d in boxes)
    data += blocks({*outline.chart.chasm, *outline.curved})
    return f'<path d="{data}" class="map-taken" fill="none" stroke="none"/>' if data else ""


def _unexplored(outline: WallOutline) -> str:
    """A question mark beyond each way that has not been taken."""
    mouths = {mouth.cell for mouth in outline.chart.mouths}
    beyond = {edge.beyond for edge in outline.open_ends if edge.cell not in mouths}
    return "".join(placed(_QUERY, centre(cell)) for cell in sorted(beyond))


def _party_markers(outline: WallOutline, placer: Placer) -> str:
    places = {region.id: n for n, region in enumerate(outline.chart.regions)}
    markers = []
    for n, area in enumerate(dict.fromkeys(outline.chart.party)):
        x, y = (round(axis * CELL) for axis in placer.marker(places[area]))
        ground, figure = (WHITE, PARTY_COLOUR) if n else (PARTY_COLOUR, WHITE)
        markers.append(
            f'<g class="map-party" data-party="{safe(area)}" data-x="{x}" data-y="{y}"'
            f' pointer-events="none"><g transform="translate({x} {y})">'
            f'<circle r="31" fill="{ground}" stroke="{figure}" stroke-width="4"/>'
            f'<path d="{_FIGURE}" fill="{figure}" stroke="none"/></g></g>'
        )
    return "".join(markers)


def _targets(outline: WallOutline) -> str:
    shapes = []
    for n, region in enumerate(outline.chart.regions):
        if region.id:
            shape = f'path d="{blocks(region.cells)}"'
            if disc := outline.discs.get(n):
                x, y, rx, ry = (round(size * CELL) for size in (disc.x, disc.y, disc.rx, disc.ry))
                shape = f'ellipse cx="{x}" cy="{y}" rx="{rx}" ry="{ry}"'
            shapes.append(f'<{shape} class="map-area" data-area="{safe(region.id)}" {_UNSEEN}/>')
    for door in outline.chart.doorways:
        if door.exit:
            x, y = (round(axis * CELL) for axis in outline.settle(door_centre(door), 0))
            shapes.append(
                f'<circle cx="{x}" cy="{y}" r="62" class="map-exit"'
                f' data-exit="{safe(door.exit)}" {_UNSEEN}/>'
            )
    return "".join(shapes)
